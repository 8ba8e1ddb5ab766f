import { readerFor } from "../../readers/index.ts";
import type { Declaration } from "../facts.ts";
import { withoutNumber } from "../log/resolver.ts";
import { declarationsOf } from "../record/declarations.ts";
import { fieldsOf } from "../record/fields.ts";
import { pageOf } from "../record/page.ts";
import { summaryOf } from "../record/sections.ts";

const LONGEST_GIST = 700;

export interface Proposal {
  title: string | undefined;
  /** What it proposes, short enough for the models to read whole. */
  gist: string;
  declarations: Declaration[];
}

/** Reads a few sentences or a whole record, in any markup. */
export async function readProposal(text: string, path = pathByMarkup(text)): Promise<Proposal> {
  const reader = readerFor(path) ?? readerFor(pathByMarkup(text));
  if (!reader) throw new Error(`No reader for ${path}.`);
  const outline = await reader.outline(text);
  const page = pageOf({ path, format: reader.format, text, outline });
  const fields = fieldsOf(page);
  const notes = fields.filter(({ label }) => label === "status").flatMap(({ values }) => values);
  const inFields = new Set(
    [
      ...notes,
      ...fields.flatMap((field) =>
        field.isSection || field.label.split(" ").length > 2 || /^proposal|^idea/.test(field.label) ? [] : field.values,
      ),
    ].map(({ lines }) => lines[0]),
  );
  const prose = outline.blocks.filter(({ kind }) => kind !== "heading" && kind !== "code");
  const body = prose.filter(({ lines }) => !inFields.has(lines[0]));
  const summary = page.sections.length > 0 ? summaryOf(page)?.text : undefined;
  const rest = (body.length > 0 ? body : prose)
    .map((block) => block.text)
    .filter((block) => !summary || !block.startsWith(summary));
  const title = outline.title && withoutNumber(outline.title);
  const gist = [title && `${title}.`, summary, ...rest].filter(Boolean).join(" ") || text;
  return {
    title: outline.title,
    gist: gist.slice(0, LONGEST_GIST),
    declarations: declarationsOf(page, fields, notes, "proposed"),
  };
}

function pathByMarkup(text: string): string {
  if (/^= \S/.test(text)) return "proposal.adoc";
  return /^\.\. \w|^[#*~^]{4,}$|^\w+: .+\n[\w-]+: /m.test(text) && !/^(?:---|#{1,3} )/m.test(text)
    ? "proposal.rst"
    : "proposal.md";
}
