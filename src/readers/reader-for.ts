import type { Outline } from "../text/outline.ts";
import { CODE_EXTENSIONS, CODE_NAME } from "./code/languages.ts";
import { nameAndExtension } from "./file-kinds.ts";

/** Reads a format that has lines of its own. */
export interface Reader {
  format: string;
  /** Takes text with LF line ends, as `decodeText` gives it. Rejects only with an `OnrecordError`. */
  outline(text: string): Promise<Outline>;
  /** Redacts the secrets that only this format's structure gives away. Keeps every line in its place. */
  conceal?(text: string): Promise<string>;
  /** Its text can hold escapes, behind which the scrubber sees nothing. */
  hasEscapes?: true;
  isConversation?: true;
}

/** Every markup gives square brackets a meaning, so the scrubber's marks wear other ones while a parser runs. */
function lazyReader(format: string, load: () => Promise<(text: string) => Outline>): Reader {
  const restore = (text: string): string =>
    text.includes("⟦") ? text.replace(/⟦(redacted[\w:. -]{0,60})⟧/g, "[$1]") : text;
  return {
    format,
    async outline(text) {
      const read = await load();
      const outline = read(text.replace(/\[(redacted(?::[\w:. -]{1,59})?)\]/g, "⟦$1⟧"));
      for (const block of outline.blocks) block.text = restore(block.text);
      if (outline.title) outline.title = restore(outline.title);
      return { ...outline, keywords: outline.keywords.map(restore) };
    },
  };
}

const markdown = lazyReader("markdown", async () => (await import("./markdown/read-markdown.ts")).readMarkdown);
const rst = lazyReader("rst", async () => (await import("./rst/read-rst.ts")).readRst);
const asciidoc = lazyReader("asciidoc", async () => (await import("./asciidoc/read-asciidoc.ts")).readAsciidoc);
const plainText = lazyReader("text", async () => (await import("./read-plain-text.ts")).readPlainText);
const codeowners = lazyReader("codeowners", async () => (await import("./read-codeowners.ts")).readCodeowners);

const csv: Reader = {
  format: "csv",
  outline: async (text) => (await import("./tabular/read-csv.ts")).readCsv(text),
  conceal: async (text) => (await import("./tabular/read-csv.ts")).concealCsv(text),
};
const html: Reader = {
  format: "html",
  hasEscapes: true,
  outline: async (text) => (await import("./html/read-html.ts")).readHtml(text),
  conceal: async (text) => (await import("./html/read-html.ts")).concealHtml(text),
};
const json: Reader = {
  format: "json",
  hasEscapes: true,
  outline: async (text) => (await import("./data/read-json.ts")).readJson(text),
};
const jsonLines: Reader = {
  format: "jsonl",
  hasEscapes: true,
  outline: async (text) => (await import("./data/read-json.ts")).readJsonLines(text),
};
const yaml: Reader = {
  format: "yaml",
  hasEscapes: true,
  outline: async (text) => (await import("./data/read-yaml.ts")).readYaml(text),
};
const transcript: Reader = {
  format: "transcript",
  isConversation: true,
  outline: async (text) => (await import("./read-captions.ts")).readCaptions(text),
};

function codeReader(extension: string): Reader {
  const grammar = CODE_EXTENSIONS.get(extension) ?? null;
  const mayBeMinified = /^(?:[cm]?js|css)$/.test(extension);
  return {
    format: "code",
    outline: async (text) => (await import("./code/read-code.ts")).readCode(text, grammar, mayBeMinified),
  };
}

/** Files that are prose by convention. Other names without an extension are mostly programs and settings. */
const PROSE_NAME =
  /^(?:read_?me|notes?|todo|changelog|changes|history|news|authors|contributors|contributing|maintainers|install|faq|roadmap|notice|licen[cs]e|copying)(?:[-_ ].*)?$/;

const EXTENSIONS: [Reader, string[]][] = [
  [markdown, ["md", "markdown", "mdx", "mdown", "mkd", "mkdn", "mdwn", "mdoc", "qmd", "rmd"]],
  [rst, ["rst", "rest"]],
  [asciidoc, ["adoc", "asciidoc"]],
  [plainText, ["txt", "text"]],
  [csv, ["csv", "tsv", "tab", "psv"]],
  [html, ["html", "htm", "xhtml"]],
  [json, ["json", "jsonc"]],
  [jsonLines, ["jsonl", "ndjson"]],
  [yaml, ["yaml", "yml"]],
  [transcript, ["vtt", "srt"]],
];

export function readerFor(path: string): Reader | undefined {
  const { name, extension } = nameAndExtension(path);
  if (name === "codeowners") return codeowners;
  if (CODE_NAME.test(name) || CODE_EXTENSIONS.has(extension)) return codeReader(extension);
  if (!name.includes(".")) return PROSE_NAME.test(name) ? plainText : undefined;
  return EXTENSIONS.find(([, extensions]) => extensions.includes(extension))?.[0];
}
