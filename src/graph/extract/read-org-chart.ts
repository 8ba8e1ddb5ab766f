import type { Block } from "../../text/outline.ts";
import { isOrgChart } from "../language/kinds.ts";
import type { Lexicon } from "../language/lexicon.ts";
import { linksIn } from "./find-names.ts";
import type { Finding } from "./read-blocks.ts";
import { valuesIn } from "./read-field.ts";
import type { Party } from "./statement.ts";

const CONFIDENCE = 0.8;

/** In a nested list under a heading such as "Org chart", each person reports to the one whom they are nested under. */
export function readOrgChart(
  title: string,
  blocks: readonly Block[],
  lines: readonly string[],
  lexicon: Lexicon,
): Finding[] {
  let isChart = isOrgChart(title);
  let above: { indent: number; party: Party | undefined }[] = [];
  return blocks.flatMap((block): Finding[] => {
    if (block.kind === "heading") isChart = isOrgChart(title) || isOrgChart(block.text);
    if (block.kind !== "item") above = [];
    if (block.kind !== "item" || !isChart) return [];
    const line = lines[block.lines[0] - 1] ?? "";
    const indent = line.search(/\S/);
    const party = valuesIn(block.text, linksIn(line), lexicon)[0]?.party;
    above = above.filter((one) => one.indent < indent);
    const manager = above.at(-1)?.party;
    above.push({ indent, party });
    if (!party || !manager) return [];
    // Charts nest people under departments too, so both ends must be known as people.
    const terms = { standing: "current", needs: "kinds", confidence: CONFIDENCE, declared: true } as const;
    return [
      { block, text: block.text, statements: [{ type: "reports_to", subject: party, object: manager, ...terms }] },
    ];
  });
}
