import { decodeHTMLStrict } from "entities/decode";
import { parse } from "yaml";
import type { Property } from "../describe.ts";
import { countBreaks } from "../lines.ts";

export interface Entry extends Property {
  line: number;
  /** The entry as written, from its key to its last value. */
  source: string;
}

const FENCED = /^(\s*)(---|\+\+\+)[ \t]*\n/;
const YAML_KEY = /^["']?([\p{L}_$][\p{L}\p{N}_ .$-]{0,60})["']?:(?!\/\/)/u;
const TOML_KEY = /^\s*["']?([\w.-]{1,60})["']?\s*=/;
const TOML_TABLE = /^\[+([\w.-]+)\]+\s*$/;
/** Site generators keep a page's own properties in these tables. */
const PROPERTY_TABLE = /^(?:params|extra|taxonomies)$/;
const MAX_PARSED_CHARS = 5_000;

/** Takes the front matter off a page. The body keeps its line numbers. */
export function splitFrontMatter(text: string): { entries: Entry[]; body: string } {
  const none = { entries: [], body: text };
  const opening = FENCED.exec(text);
  if (!opening) return none;
  const isToml = opening[2] === "+++";
  const rest = text.slice(opening[0].length);
  const closing = (isToml ? /(?<=^|\n)\+\+\+[ \t]*(?=\n|$)/ : /(?<=^|\n)(?:-{3,}|\.\.\.)[ \t]*(?=\n|$)/).exec(rest);
  // An author who forgot the closing fence still ends the keys with an empty line.
  const length = closing?.index ?? rest.indexOf("\n\n");
  if (length < 0) return none;

  const lines = rest.slice(0, length).split("\n");
  const key = isToml ? TOML_KEY : YAML_KEY;
  const opener = lines.find((line) => line.trim() && !line.startsWith("#"));
  const isFrontMatter = opener ? key.test(opener.trimStart()) || TOML_TABLE.test(opener) : !lines.some(Boolean);
  if (!isFrontMatter) return none;

  const margin = /^ */.exec(opener ?? "")?.[0] ?? "";
  const unindented = lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
  const end = opening[0].length + length + (closing?.[0].length ?? 0);
  return {
    entries: readEntries(unindented, countBreaks(opening[0]) + 1, key),
    body: "\n".repeat(countBreaks(text.slice(0, end))) + text.slice(end),
  };
}

/** Each key is parsed alone, so that one broken value costs no other. */
function readEntries(lines: string[], firstLine: number, key: RegExp): Entry[] {
  const written: { name: string; line: number; valueStart: number; lines: string[]; isWanted: boolean }[] = [];
  let isWanted = true;
  for (const [index, text] of lines.entries()) {
    const table = key === TOML_KEY ? TOML_TABLE.exec(text)?.[1] : undefined;
    const match = key.exec(text);
    if (table) isWanted = PROPERTY_TABLE.test(table);
    else if (!match?.[1]) written.at(-1)?.lines.push(text.startsWith("#") ? "" : text);
    else
      written.push({
        name: match[1].trim(),
        line: firstLine + index,
        valueStart: match[0].length,
        lines: [text],
        isWanted,
      });
  }
  return written
    .filter((entry) => entry.isWanted)
    .map(({ name, line, valueStart, lines }) => {
      const source = lines.join("\n").trimEnd();
      const value = source.slice(valueStart);
      const yaml = key === TOML_KEY ? value.replace(/"""|'''/g, '"').replaceAll("\n", "\n ") : value;
      return { name, line, source, values: readValues(yaml).map((item) => decodeHTMLStrict(item)) };
    });
}

function readValues(written: string): string[] {
  const plain = written.trim();
  if (/^[\p{L}\p{N}][^\n#]*$/u.test(plain)) return plain === "null" ? [] : [plain];
  if (written.length > MAX_PARSED_CHARS || (written.match(/[[{]|- /g)?.length ?? 0) > 200) return salvage(plain);
  try {
    const parsed: unknown = parse(`value: ${written.replaceAll("\t", "  ")}`, {
      schema: "failsafe",
      logLevel: "error",
    });
    return scalarsOf(propertyOf(parsed, "value"));
  } catch {
    return salvage(plain);
  }
}

/** A nested map is configuration, unless it names someone or something. */
function scalarsOf(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value.flat(2) : [value];
  return items
    .map((item) => propertyOf(item, "name") ?? item)
    .filter((item) => typeof item === "string")
    .filter((item) => item !== "" && item !== "~");
}

function propertyOf(value: unknown, name: string): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;
}

function salvage(value: string): string[] {
  const items = value.startsWith("[") ? value.replace(/^\[|\]$/g, "").split(",") : value.split(/^[ \t]*- /m);
  return items.map((item) => item.trim().replace(/^["'>|]|["']$/g, "")).filter(Boolean);
}
