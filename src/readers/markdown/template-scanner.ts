import { HIDDEN_ELEMENTS, isElement } from "../html/elements.ts";

/** A stretch of a page that is not Markdown prose. */
export interface Construct {
  /** `literal` is code; `hidden` is a comment or other content that nobody sees; `element` is an HTML tag. */
  kind: "literal" | "hidden" | "tag" | "element";
  end: number;
  name?: string;
  /** Set for tags that come in pairs. */
  side?: "open" | "close";
}

const CLOSING_TAG = /\{%-?\s*(?:end_?|\/)([\w-]+)|\{\{[<%]\s*\/\s*([\w./-]+)|<\/([A-Za-z][\w.:-]*)\s*>/g;
const TEMPLATE_TAG_NAME = /^\{(?:%|\{[<%])[-+~]?\s*(end_?|\/\s*)?([\w./-]*)/;
const ANGLE_TAG = /<(\/?)([A-Za-z][\w.-]*(?::[a-z][\w-]*)?)(?=[\s/>])/y;
const ATTRIBUTE_LIST = /\{(?::[ \t]*[#.a-z:/]|[ \t]*(?:#[^\s{}]|\.[A-Za-z_]))[^{}\n]{0,200}\}/y;
const MODULE_LINE =
  /import\s+(?:[\w$*{},\s]{1,2000}?\sfrom\s+)?["'][^"'\n]{1,300}["'];?|export\s+(?:(?:const|let)\s+[\w$]+\s*=|default\s+(?:function\b|\(|[A-Z][\w$]*;?\n)|function\s+[\w$]+\(|\{)/y;
const MAX_TAG_CHARS = 5_000;

/** Finds where the construct that starts at an offset ends, in time linear in the page over all calls. */
export class TemplateScanner {
  readonly #text: string;
  /** For each tag name, the offset of its last closing tag. */
  readonly #lastClosing = new Map<string, number>();
  readonly #found = new Map<string, number>();
  /** Characters that may still be spent on searches that fail. */
  #budget: number;

  constructor(text: string) {
    this.#text = text;
    this.#budget = 4 * text.length + 100_000;
    for (const match of text.matchAll(CLOSING_TAG)) {
      this.#lastClosing.set(match[1] ?? match[2] ?? match[3] ?? "", match.index);
    }
  }

  /** `opener` is the few characters at `at` that may start a construct. */
  scan(opener: string, at: number): Construct | undefined {
    if (opener.startsWith("`")) return this.#codeSpan(opener, at);
    if (opener === "<!--") return this.#hidden(at + 2, "-->");
    if (opener === "{/*") return this.#hidden(at + 3, "*/}");
    if (opener === "%%") return this.#obsidianComment(at);
    if (opener === "<") return this.#angleTag(at);
    if (opener === "{%" || opener === "{{") return this.#templateTag(opener, at);
    if (opener === "{") return this.#braces(at);
    return this.#moduleStatement(at);
  }

  /** The offset of the next `needle`, or -1. Calls for one needle must move forwards. */
  #find(needle: string, from: number): number {
    const known = this.#found.get(needle);
    if (known !== undefined && (known < 0 || known >= from)) return known;
    const index = this.#text.indexOf(needle, from);
    this.#found.set(needle, index);
    return index;
  }

  #matchAt(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#text);
  }

  #hidden(from: number, closer: string): Construct | undefined {
    const index = this.#find(closer, from);
    return index < 0 ? undefined : { kind: "hidden", end: index + closer.length };
  }

  #paragraphEnd(at: number): number {
    const index = this.#find("\n\n", at);
    return index < 0 ? this.#text.length : index;
  }

  #codeSpan(ticks: string, at: number): Construct | undefined {
    if (this.#budget < 0) return undefined;
    const paragraph = this.#text.slice(at + ticks.length, this.#paragraphEnd(at));
    for (const match of paragraph.matchAll(/`+|\n[ \t]{0,40}(?:[-*+] |#|\||```|\n)/g)) {
      if (match[0] === ticks) return { kind: "literal", end: at + match.index + 2 * ticks.length };
      if (match[0].startsWith("\n")) break;
    }
    this.#budget -= paragraph.length;
    return undefined;
  }

  #obsidianComment(at: number): Construct | undefined {
    if (at > 0 && /\S/.test(this.#text.charAt(at - 1))) return undefined;
    const comment = this.#hidden(at + 2, "%%");
    const standsAlone = this.#text[at + 2] === "\n";
    return comment && (standsAlone || comment.end <= this.#paragraphEnd(at)) ? comment : undefined;
  }

  #braces(at: number): Construct | undefined {
    if (this.#matchAt(/\{#[-\s]/y, at)) return this.#hidden(at + 2, "#}");
    if (this.#text.startsWith("{::comment}", at)) return this.#hidden(at, "{:/comment}") ?? this.#hidden(at, "{:/}");
    const match = this.#matchAt(ATTRIBUTE_LIST, at) ?? this.#matchAt(/\{(?:" "|' ')\}/y, at);
    return match ? { kind: "hidden", end: at + match[0].length } : undefined;
  }

  #moduleStatement(at: number): Construct | undefined {
    const statement = this.#matchAt(MODULE_LINE, at)?.[0];
    if (!statement) return undefined;
    return { kind: "hidden", end: statement.startsWith("import") ? at + statement.length : this.#paragraphEnd(at) };
  }

  #templateTag(opener: string, at: number): Construct | undefined {
    // `${{ … }}` belongs to a CI workflow that the text is talking about.
    if (opener === "{{" && this.#text[at - 1] === "$") return undefined;
    if (this.#text.startsWith("{{!--", at)) return this.#hidden(at, "--}}");
    const index = this.#find(opener === "{%" ? "%}" : "}}", at + 2);
    const nextOpener = opener === "{%" ? this.#find(opener, at + 2) : -1;
    if (index < 0 || index - at > MAX_TAG_CHARS || (nextOpener >= 0 && nextOpener < index)) return undefined;
    const end = index + (this.#text.startsWith("{{{", at) && this.#text[index + 2] === "}" ? 3 : 2);
    const start = this.#text.slice(at, Math.min(end, at + 100));
    if (/^\{\{-?\s*(?:\/\*|!)|^\{%-?\s*#/.test(start)) return { kind: "hidden", end };

    const [, closes, name] = TEMPLATE_TAG_NAME.exec(start) ?? [];
    if (name === undefined) return index < this.#paragraphEnd(at) ? { kind: "tag", end } : undefined;
    if (closes) return { kind: "tag", end, name, side: "close" };
    if (!this.#isClosedLater(name, at)) return { kind: "tag", end, name };
    if (name !== "comment") return { kind: "tag", end, name, side: "open" };
    const closing = this.closingTag(name, end);
    return closing && { kind: "hidden", end: closing.end };
  }

  /** The next template tag that closes `name`, which must be a plain word. */
  closingTag(name: string, from: number): { start: number; end: number } | undefined {
    if (this.#budget < 0) return undefined;
    const match = this.#matchAt(new RegExp(`\\{(?:%-?|\\{[<%])\\s*(?:end_?|/\\s*)${name}\\s*[-%>]*\\}\\}?`, "g"), from);
    if (!match) this.#budget -= this.#text.length - from;
    return match ? { start: match.index, end: match.index + match[0].length } : undefined;
  }

  #isClosedLater(name: string, at: number): boolean {
    return (this.#lastClosing.get(name) ?? -1) > at;
  }

  #angleTag(at: number): Construct | undefined {
    const [start, slash, name] = this.#matchAt(ANGLE_TAG, at) ?? [];
    const end = start && this.#endOfAngleTag(at + start.length);
    if (!name || !end) return undefined;
    const isEmpty = this.#text[end - 2] === "/";
    const isPaired = !isEmpty && this.#isClosedLater(name, at);
    const side = slash ? "close" : isPaired ? "open" : undefined;
    // JSX components are capitalised; old HTML is all in capitals.
    const element = name === name.toUpperCase() ? name.toLowerCase() : name;
    if (!isElement(element)) return side || isEmpty ? { kind: "tag", end, name, side } : undefined;
    if (side === "open" && (HIDDEN_ELEMENTS.has(element) || element === "pre" || element === "code")) {
      const content = this.#hidden(end, `</${name}>`);
      return content && { kind: HIDDEN_ELEMENTS.has(element) ? "hidden" : "literal", end: content.end };
    }
    return { kind: "element", end, name: element, side };
  }

  /** Steps over quoted values and JSX expressions, either of which may hold a `>`. */
  #endOfAngleTag(from: number): number | undefined {
    if (this.#budget < 0) return undefined;
    const text = this.#text;
    const limit = Math.min(text.length, from + MAX_TAG_CHARS);
    let quote = "";
    let braces = 0;
    let at = from;
    for (; at < limit; at++) {
      const char = text.charAt(at);
      if (char === "{") braces++;
      else if (char === "}") braces = Math.max(0, braces - 1);
      else if (braces > 0) continue;
      else if (quote) quote = char === quote ? "" : quote;
      else if ((char === '"' || char === "'") && text[at - 1] === "=") quote = char;
      else if (char === ">") return at + 1;
      else if (char === "<" || (char === "\n" && text[at + 1] === "\n")) break;
    }
    this.#budget -= at - from;
    return undefined;
  }
}
