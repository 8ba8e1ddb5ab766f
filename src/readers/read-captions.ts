import { decodeHTML } from "entities/decode";
import type { Block, Outline } from "../text/outline.ts";
import { BlockList, tidy } from "./block-list.ts";
import { joinRuns, type Run } from "./lines.ts";
import { refusal } from "./refusal.ts";
import { asParticipant, clockTime, secondsOf } from "./turns.ts";

interface Cue {
  seconds: number;
  speaker: string | undefined;
  runs: Run[];
}

const TIMING = /^\s*((?:\d{1,3}:)?\d{1,2}:\d{1,2})(?:[.,:]\d{1,3})?\s*-->/;
const VOICE = /<v(?:\.[\w.-]{1,60})?\s([^<>]{1,100})>/;
const TAG = /<\/?(?:[a-z]|\d+:)[^<>]{0,200}>|\{\\[^{}]{0,100}\}/gi;
const NAMED = /^(?:- |>> )?(?:\[([\p{Lu}][^[\]]{0,50})\]:|([\p{L}][^:.!?"<>]{0,60}(?:\.[^:.!?]{0,30})?):) +(?=\S)/u;
const NAME_WORDS = 4;
/** A longer turn is cut, so that the time cited is near the words. */
const TURN = { chars: 500, lines: 60, pauseSeconds: 60 };

/** WebVTT and SubRip. Scanned here because the caption parsers give no line numbers. */
export function readCaptions(text: string): Outline {
  const cues = cuesOf(text.split("\n"));
  if (cues.length === 0 && !/^\s*(?:WEBVTT|$)/.test(text)) {
    throw refusal("no timed captions found; export the transcript again, or name it .txt");
  }
  const list = new BlockList();
  for (const { seconds, speaker, runs } of turnsOf(cues)) {
    const { line, text: words } = joinRuns(runs, " ");
    list.add("paragraph", { line, text: speaker ? `${speaker}: ${words}` : words });
    const block = list.blocks.at(-1);
    if (block) block.locator ??= clockTime(seconds);
  }
  const speakers = [...new Set(cues.flatMap(({ speaker }) => speaker ?? []))];
  const line = list.blocks[0]?.lines[0] ?? 1;
  const field: Block = {
    kind: "field",
    depth: 0,
    lines: [line, line],
    text: `Participants: ${speakers.join(", ")}`,
    locator: list.blocks[0]?.locator,
  };
  return { keywords: [], outdated: false, blocks: speakers.length > 0 ? [field, ...list.blocks] : list.blocks };
}

function cuesOf(lines: string[]): Cue[] {
  const cues: Cue[] = [];
  let cue: Cue | undefined;
  let isInNote = false;
  for (const [index, written] of lines.entries()) {
    const time = TIMING.exec(written)?.[1];
    const followsGap = !lines[index - 1]?.trim();
    if (followsGap || time) isInNote = !time && /^(?:NOTE|STYLE|REGION)(?:\s|$)/.test(written);
    const isLabel = TIMING.test(lines[index + 1] ?? "") && (followsGap || /^\s*\d+\s*$/.test(written));
    if (time) cue = { seconds: secondsOf(time), speaker: undefined, runs: [] };
    if (time || !cue || isInNote || isLabel) continue;

    const { speaker, words } = speechOf(written, cue.runs.length === 0);
    if (speaker && cue.runs.length > 0) cue = { seconds: cue.seconds, speaker, runs: [] };
    cue.speaker = speaker ?? cue.speaker;
    if (words && cue.runs.push({ line: index + 1, text: words }) === 1) cues.push(cue);
  }
  return cues;
}

function speechOf(written: string, opensCue: boolean): { speaker?: string; words: string } {
  const words = tidy(decodeHTML(written.replace(TAG, "")));
  const voice = VOICE.exec(written)?.[1];
  if (voice) return { speaker: asParticipant(decodeHTML(voice)), words };
  const [prefix = "", bracketed, plain] = ((opensCue || /^[->]/.test(words)) && NAMED.exec(words)) || [];
  const name = bracketed ?? plain;
  return name && isName(name) ? { speaker: asParticipant(name), words: words.slice(prefix.length) } : { words };
}

/** "Ada Lovelace (she/her)" and "ada" are names; "The plan is" is not. */
function isName(label: string): boolean {
  const words = label
    .replace(/\(.*\)| [|–-] .*/, "")
    .trim()
    .split(" ");
  const isCapitalised = (word = ""): boolean => !/^\p{Ll}/u.test(word);
  return words.length === 1 || (words.length <= NAME_WORDS && isCapitalised(words[0]) && isCapitalised(words.at(-1)));
}

function turnsOf(cues: Cue[]): Cue[] {
  const turns: Cue[] = [];
  let chars = 0;
  let previous: Cue | undefined;
  for (const cue of cues) {
    const turn = turns.at(-1);
    const length = cue.runs.reduce((sum, run) => sum + run.text.length, 0);
    const lines = (cue.runs.at(-1)?.line ?? 0) - (turn?.runs[0]?.line ?? 0);
    const pause = cue.seconds - (previous?.seconds ?? 0);
    if (
      turn &&
      turn.speaker === cue.speaker &&
      chars + length <= TURN.chars &&
      lines < TURN.lines &&
      pause < TURN.pauseSeconds
    ) {
      turn.runs.push(...cue.runs);
      chars += length;
    } else {
      turns.push({ ...cue, runs: [...cue.runs] });
      chars = length;
    }
    previous = cue;
  }
  return turns;
}
