/** Tags that steer the template, or whose arguments name a thing that is drawn rather than read. */
const SILENT_TAG =
  /^(?:if|els?e?if|else|unless|case|when|for|assign|set|let|capture|cycle|block|macro|with|load|extends|layout|liquid|(?:rel)?ref|param|youtube|vimeo|gist|tweet)$|icon/i;
const INCLUDE_TAG = /^(?:include|render|import|partial|embed|readfile)/i;
const VISIBLE_NAME =
  /(?:^|[-_])(?:alt|title|subtitle|heading|header|caption|label|text|summary|description|content|body|message|question|answer|quote|author|term)$/i;
const PLUMBING_NAME = /class|style|src|href|url|link|path|file|icon|size|color|^(?:id|key|rel|on\w+|viewbox|d|allow)$/i;
const ARGUMENT =
  /(?:(?<![\w-])([\w-]{1,40})\s{0,3}[=:]\s{0,3}\{?)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|“([^”]*)”|`([^`]*)`)/gs;
const ADDRESS =
  /^(?:[a-z]+:\/\/|mailto:|\.{0,2}\/)|^[^\s/]*\/\S*$|\.(?:md|mdx|html?|njk|liquid|png|jpe?g|gif|svg|webp|pdf|docx?|xlsx?|pptx?|csv|ya?ml|json)(?:#\S*)?$/i;

export interface Argument {
  /** Where its text starts in the tag. */
  offset: number;
  text: string;
}

/** The quoted arguments of a template tag or component that a reader of the built page would see. */
export function visibleArguments(tagName: string, tag: string): Argument[] {
  if (SILENT_TAG.test(tagName)) return [];
  const all = [...tag.matchAll(ARGUMENT)].map((match) => {
    const text = match[2] ?? match[3] ?? match[4] ?? match[5] ?? "";
    return { name: match[1], text, offset: match.index + match[0].length - text.length - 1 };
  });
  const unnamed = all.filter((argument) => !argument.name);
  const showsFile = ADDRESS.test(unnamed[0]?.text ?? "");
  return all
    .filter((argument) => {
      const { name, text } = argument;
      if (!text.trim() || /\{[{%]/.test(text)) return false;
      if (name && VISIBLE_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, "-"))) return true;
      if (ADDRESS.test(text) || INCLUDE_TAG.test(tagName)) return false;
      if (name) return !PLUMBING_NAME.test(name) && (/^\p{Lu}/u.test(text) || text.includes(" ")) && !isClassList(text);
      // After a file come its display options, and last its caption.
      if (showsFile && argument !== unnamed.at(-1)) return /^\p{Lu}/u.test(text);
      return argument === unnamed[0] || !isClassList(text);
    })
    .map(({ offset, text }) => ({ offset, text: text.replace(/\\(["'])/g, "$1") }));
}

function isClassList(text: string): boolean {
  const words = text.split(" ");
  return /^[a-z\d_: -]+$/.test(text) && 2 * words.filter((word) => /[-_]/.test(word)).length >= words.length;
}
