import { type Command, Option } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { search } from "../../search/index.ts";
import { getDocument } from "../../sources/index.ts";
import { formatCitation, parseCitation } from "../../text/citation.ts";
import { OnrecordError } from "../../text/errors.ts";
import { wholeNumber } from "../arguments.ts";
import { explainLanes } from "../model-notice.ts";
import { renderResults } from "../passage-output.ts";
import type { Session } from "../session.ts";
import { printable, styled } from "../terminal.ts";
import { registerAskCommands } from "./ask.ts";

const PREVIEW_CHARACTERS = 400;

export function asOfOption(): Option {
  return new Option("--as-of <date>", "as things stood at the end of this day (YYYY-MM-DD)");
}

export function registerReadCommands(program: Command, session: Session): void {
  program
    .command("search")
    .description("find passages, best first")
    .argument("<query...>")
    .addOption(
      new Option("--mode <mode>", "trade time for quality (default: best)").choices(["keyword", "hybrid", "best"]),
    )
    .option("-n, --limit <count>", "how many results (default: 10)", wholeNumber)
    .option("--source <name>", "only this source")
    .option("--path <path>", "only this folder or file; * matches anything")
    .option("--since <date>", "only documents dated this day (YYYY-MM-DD) or later")
    .option("--until <date>", "only documents dated this day or earlier")
    .option("--type <type>", "memory, document, decision, a format such as markdown, or source")
    .addOption(asOfOption())
    .action(
      async (words: string[], { asOf, ...options }: Omit<InputOf<typeof search>, "query"> & { asOf?: string }) => {
        session.expectOneQuestion();
        const found = await session.run(search, { query: words.join(" "), as_of: asOf, ...options });
        await explainLanes(session, found.lanes, found.results.length === 0);
        if (found.hint) session.notice(found.hint.message);
        session.print(
          found,
          ({ entities, results }) =>
            renderEntities(entities) + (renderResults(results, PREVIEW_CHARACTERS) || "Nothing found."),
        );
      },
    );

  registerAskCommands(program, session, asOfOption());

  program
    .command("show")
    .description("print a document, or the lines of a citation")
    .argument("<citation>", "source:path, or source:path#L10-L20")
    .action(async (citation: string) => {
      const place = parseCitation(citation);
      if (!place) throw new OnrecordError("invalid_input", "Give a citation such as handbook:leave.md#L10-L20.");
      const document = await session.run(getDocument, place);
      for (const notice of document.notices ?? []) session.notice(`Note: ${notice}.`);
      session.print(document, ({ text }) => printable(text));
      const [, last = 0] = document.lines;
      if (!place.lines && last < document.total_lines) {
        session.notice(
          `For the rest: onrecord show ${formatCitation({ ...place, lines: [last + 1, document.total_lines] })}`,
        );
      }
    });
}

function renderEntities(entities: OutputOf<typeof search>["entities"]): string {
  const lines = entities.map(({ name, relation, evidence }) => {
    const citations = evidence.map(({ citation }) => citation).join(", ");
    return `${styled("bold", name)} ${printable(`(${relation})`)}  ${styled("cyan", citations)}\n`;
  });
  return lines.length > 0 ? `${lines.join("")}\n` : "";
}
