import type { Block, Outline } from "../../text/outline.ts";
import { codeBlocks } from "../line-windows.ts";
import { countBreaks } from "../lines.ts";
import { refusal } from "../refusal.ts";
import type { Definition } from "./definitions.ts";

const MAX_PARSED_CHARS = 1_000_000;
const MINIFIED = { chars: 2000, charsPerLine: 400 };
/** A class this small is one passage, methods and all. */
const SMALL_CLASS_CHARS = 700;

export async function readCode(text: string, grammar: string | null, mayBeMinified: boolean): Promise<Outline> {
  if (mayBeMinified && text.length > MINIFIED.chars && text.length / (countBreaks(text) + 1) > MINIFIED.charsPerLine) {
    throw refusal("minified code");
  }
  const parses = grammar && text.length <= MAX_PARSED_CHARS;
  const definitions = parses ? await (await import("./definitions.ts")).findDefinitions(text, grammar) : [];
  const lines = text.split("\n");
  return { keywords: [], outdated: false, blocks: blocksOf(lines, 0, lines.length, definitions, []) };
}

/** Covers the lines from `from` up to `to`, starting a passage at each function or class and after it. */
function blocksOf(lines: string[], from: number, to: number, definitions: Definition[], scope: string[]): Block[] {
  const parts: Block[][] = [];
  let at = from;
  let followsDefinition = false;
  const addPlain = (end: number): Block[] => {
    const blocks = codeBlocks(lines, at, end).map((block) => ({ ...block, scope }));
    const [first] = blocks;
    // A closing brace stays with what it closes.
    if (first && followsDefinition && /[\p{L}\p{N}]{4}/u.test(blocks.map((block) => block.text).join())) {
      Object.assign(first, { startsPassage: true });
      followsDefinition = false;
    }
    if (first) parts.push(blocks);
    at = Math.max(at, end);
    return blocks;
  };

  for (const definition of definitions) {
    const end = Math.min(definition.last + 1, to);
    if (end <= at) {
      define(parts.at(-1)?.at(-1), definition.name);
      continue;
    }
    addPlain(definition.first);
    if (definition.isValue) {
      define(addPlain(end)[0], definition.name);
      continue;
    }
    const blocks = definitionBlocks(lines, at, end, definition, [...scope, definition.name]);
    if (blocks[0]) blocks[0].startsPassage = true;
    define(blocks.find((block) => block.text.includes(definition.name)) ?? blocks[0], definition.name);
    parts.push(blocks);
    at = end;
    followsDefinition = true;
  }
  addPlain(to);
  return parts.flat();
}

function definitionBlocks(
  lines: string[],
  from: number,
  to: number,
  { members }: Definition,
  scope: string[],
): Block[] {
  const blocks = blocksOf(lines, from, to, members, scope);
  const isSmall = blocks.reduce((chars, block) => chars + block.text.length, 0) <= SMALL_CLASS_CHARS;
  return isSmall ? blocks.map((block) => ({ ...block, scope, startsPassage: false })) : blocks;
}

function define(block: Block | undefined, name: string): void {
  if (!block) return;
  block.defines ??= [];
  block.defines.push(name);
}
