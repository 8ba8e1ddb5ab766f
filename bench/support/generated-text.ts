import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const PASSAGES_PER_DOCUMENT = 20;

const VOCABULARY = 2_000_000;
const TOPICS = 2000;
const WORDS_PER_TOPIC = 300;
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const SMALL_WORDS = "the of and to a in is that for it with as on be by this are or at from".split(" ");

type Draw = () => number;

/** Numbers from 0 up to 1. `Random` hashes for each one, which is too slow for a hundred million words. */
export function drawsFrom(seed: number): Draw {
  let counter = Math.imul(seed + 1, 0x2c1b3c6d);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    const mixed = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    const remixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((remixed ^ (remixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** By Zipf's law, flattened at the top: the commonest word is in about a third of all passages. */
function zipfRank(draw: Draw, size: number): number {
  const flatness = 8;
  return Math.floor(flatness * (size / flatness + 1) ** draw()) - flatness;
}

function wordAt(rank: number): string {
  let word = "";
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return `${word}k`;
}

function contentWord(draw: Draw, topic: number): string {
  if (draw() < 0.65) return wordAt(zipfRank(draw, VOCABULARY));
  return wordAt(500 + ((topic * 7919 + zipfRank(draw, WORDS_PER_TOPIC) * 104_729) % 50_000));
}

function sentence(draw: Draw, topic: number, length: number): string {
  const words = Array.from({ length }, () =>
    draw() < 0.38 ? SMALL_WORDS[zipfRank(draw, SMALL_WORDS.length)] : contentWord(draw, topic),
  ).join(" ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Markdown in invented words, on one of 2,000 topics. Each section is one passage. */
export function generatedDocument(number: number): string {
  const draw = drawsFrom(number);
  const topic = zipfRank(draw, TOPICS);
  const sections = Array.from({ length: PASSAGES_PER_DOCUMENT }, (_, index) => {
    const sentences = Array.from({ length: 4 + Math.floor(draw() * 3) }, () =>
      sentence(draw, topic, 9 + Math.floor(draw() * 10)),
    );
    if (draw() < 0.1) sentences.push(`See OPS-${Math.floor(draw() * (number + 10))}`);
    return `## ${sentence(draw, topic, 3)} ${index + 1}\n\n${sentences.join(". ")}.\n`;
  });
  return `# ${sentence(draw, topic, 4)}\n\n${sections.join("\n")}`;
}

/** Writes the documents with these numbers, a thousand to a folder. */
export function writeGeneratedDocuments(folder: string, numbers: Iterable<number>): void {
  for (const number of numbers) {
    const shelf = join(folder, `shelf-${Math.floor(number / 1000)}`);
    mkdirSync(shelf, { recursive: true });
    writeFileSync(join(shelf, `page-${number}.md`), generatedDocument(number));
  }
}

/** Four to nine words in a row from a document, so common and rare ones in their natural mix. */
export function generatedQuery(documentNumber: number): string {
  const draw = drawsFrom(-documentNumber - 2);
  const paragraphs = generatedDocument(documentNumber)
    .split("\n")
    .filter((line) => /^\w/.test(line));
  const words = paragraphs[Math.floor(draw() * paragraphs.length)]?.toLowerCase().match(/[a-z]+/g) ?? [];
  const start = Math.floor(draw() * 20);
  return words.slice(start, start + 4 + Math.floor(draw() * 6)).join(" ");
}
