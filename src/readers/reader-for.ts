import type { Outline } from "../text/outline.ts";

export interface Reader {
  format: string;
  /** Takes text with LF line ends, as `decodeText` gives it. Any text has an outline. */
  outline(text: string): Promise<Outline>;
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

/** Files that are prose by convention. Other names without an extension are mostly programs and settings. */
const PROSE_NAME =
  /^(?:read_?me|notes?|todo|changelog|changes|history|news|authors|contributors|contributing|maintainers|install|faq|roadmap|notice|licen[cs]e|copying)(?:[-_ ].*)?$/;

const EXTENSIONS: [Reader, string[]][] = [
  [markdown, ["md", "markdown", "mdx", "mdown", "mkd", "mkdn", "mdwn", "mdoc", "qmd", "rmd"]],
  [rst, ["rst", "rest"]],
  [asciidoc, ["adoc", "asciidoc"]],
  [plainText, ["txt", "text"]],
];

export function readerFor(path: string): Reader | undefined {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase();
  if (name === "codeowners") return codeowners;
  const dot = name.lastIndexOf(".");
  if (dot < 0) return PROSE_NAME.test(name) ? plainText : undefined;
  return EXTENSIONS.find(([, extensions]) => extensions.includes(name.slice(dot + 1)))?.[0];
}
