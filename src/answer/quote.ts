import { fold } from "../text/fold.ts";
import type { LineRange } from "../text/outline.ts";

const MOST_CITED_LINES = 80;
const HEADER_REACH = 500;
const LONGEST_HEADER = 1000;
/** How far past the last matched word the next may stand: room for a link's address or a tag's attributes. */
const LONGEST_GAP = 60;
const TOKEN =
  /\p{sc=Han}|\p{sc=Hiragana}|\p{sc=Katakana}|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+/gu;

export interface Quote {
  lines: LineRange;
  quote: string;
}

interface Token {
  word: string;
  start: number;
  end: number;
}

/** Readable words matched in order, between two of the source's tokens. */
interface Chain {
  matched: number;
  first: number;
  last: number;
}

/** The verbatim text behind some readable text, markup and all, found within the lines that it was read from. */
export function findQuote(
  documentLines: readonly string[],
  [first, last]: LineRange,
  readable: string,
): Quote | undefined {
  const source = documentLines.slice(first - 1, last).join("\n");
  const exact = source.indexOf(readable);
  const span = exact >= 0 ? { start: exact, end: exact + readable.length } : alignWords(source, readable);
  if (!span) return undefined;

  const quoted = source.slice(span.start, span.end).split("\n").slice(0, MOST_CITED_LINES);
  const firstLine = first + source.slice(0, span.start).split("\n").length - 1;
  return { lines: [firstLine, firstLine + quoted.length - 1], quote: quoted.join("\n") };
}

/** A table row is read with its column names, which stand on another line: the one above that holds most of them. */
export function findHeader(documentLines: readonly string[], row: Quote, readable: string): Quote | undefined {
  const inRow = new Set(tokensOf(row.quote).map((token) => token.word));
  const names = tokensOf(readable).flatMap(({ word }) => (inRow.has(word) ? [] : [word]));
  let best: { support: number; header?: Quote } = { support: 0.5 };
  for (let line = row.lines[0] - 1; line >= 1 && best.support < 1; line--) {
    const quote = documentLines[line - 1]?.trim() ?? "";
    const support = quote.length <= LONGEST_HEADER ? supportFor(names.join(" "), [quote]) : 0;
    if (support > best.support) best = { support, header: { lines: [line, line], quote } };
    // The header of a long sheet is at its top.
    if (row.lines[0] - line === HEADER_REACH) line = Math.min(line, HEADER_REACH);
  }
  return best.header;
}

/** The check that every citation passes, however its quote was found. */
export function quoteHolds(documentLines: readonly string[], { lines: [first, last], quote }: Quote): boolean {
  const cited = documentLines.slice(first - 1, last).join("\n");
  const saysSomething = quote.replace(/\[redacted[^\]]*\]/g, "").trim() !== "";
  return saysSomething && last - first < MOST_CITED_LINES && cited.includes(quote);
}

/** The share of a claim's words that stand in its quotes. */
export function supportFor(claim: string, quotes: readonly string[]): number {
  const quoted = new Set(quotes.flatMap(tokensOf).map((token) => token.word));
  const words = tokensOf(claim);
  return words.length === 0 ? 0 : words.filter((token) => quoted.has(token.word)).length / words.length;
}

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: word, index }) => ({
    word: fold(word),
    start: index,
    end: index + word.length,
  }));
}

/**
 * The tightest stretch of the source that holds the most of the readable words in order. Readable text can have
 * words that its lines lack (a row's column names), and the lines have words that it lacks (markup).
 */
function alignWords(source: string, readable: string): { start: number; end: number } | undefined {
  const tokens = tokensOf(source);
  const words = tokensOf(readable).map((token) => token.word);
  // For each readable word, the best chain so far that ends on it.
  const chains: (Chain | undefined)[] = words.map(() => undefined);
  const worth = (chain: Chain): number => chain.matched - (chain.last - chain.first) / (4 * LONGEST_GAP);
  let best: Chain | undefined;

  for (const [index, { word }] of tokens.entries()) {
    let before: Chain | undefined;
    for (const [position, previous] of chains.entries()) {
      if (words[position] === word) {
        const chain = { matched: (before?.matched ?? 0) + 1, first: before?.first ?? index, last: index };
        if (!previous || worth(chain) >= worth({ ...previous, last: index })) chains[position] = chain;
        if (!best || worth(chain) > worth(best)) best = chain;
      }
      const reachable = previous && index - previous.last <= LONGEST_GAP;
      if (reachable && (!before || worth({ ...previous, last: index }) > worth({ ...before, last: index })))
        before = previous;
    }
  }
  const [from, to] = [tokens[best?.first ?? -1], tokens[best?.last ?? -1]];
  return from && to ? widenOverMarkup(source, from.start, to.end) : undefined;
}

/** Takes in the punctuation and markup that touch the span, so that a quote does not end inside a link. */
function widenOverMarkup(source: string, start: number, end: number): { start: number; end: number } {
  const before = /(?:\[redacted:)?[*_`"'“‘([$€£#@]*$/u.exec(source.slice(Math.max(0, start - 20), start))?.[0] ?? "";
  const after = /^(?:\]\([^)\n]*\)|[*_`"'”’)\].,:;!?%。！？])*/u.exec(source.slice(end))?.[0] ?? "";
  return { start: start - before.length, end: end + after.length };
}
