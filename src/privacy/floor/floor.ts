import { branching } from "../../text/alternatives.ts";
import { splitSentences } from "../../text/sentences.ts";
import { CATEGORIES, type Category } from "../policy.ts";
import { markPeople } from "./mark-people.ts";
import { anyOf, GENERAL, RULES, TECHNICAL } from "./rules.ts";

/** `personal` text is someone speaking, so "I" and "you" are people. In a `published` page they are any reader. */
export type Voice = "personal" | "published";

export interface Finding {
  /** Matters that the text states. No later stage can clear these. */
  certain: Category[];
  /** Matters that it may be about. */
  doubted: Category[];
  /** The sentences that raised a doubt. */
  doubtful: string[];
}

const COMPILED = CATEGORIES.map((category) => {
  const { topics, hints, facts } = RULES[category];
  return {
    category,
    topic: anyOf(topics),
    hint: anyOf(hints),
    fact: anyOf(facts),
    befalls: anyOf([
      `§ (?:is being|was|has been|will be|got) (?:${hints.join("|")})`,
      `§'s (?:${hints.join("|")}) (?:has|was)`,
    ]),
  };
});
const ANY_CUE = new RegExp(
  `\\b${branching(Object.values(RULES).flatMap(({ topics, hints }) => [...topics, ...hints]))}\\b`,
);
const IS_GENERAL = anyOf([GENERAL]);
const IS_TECHNICAL = anyOf([TECHNICAL]);
const HE_OR_SHE = /\b(?:he|she|him|his|her)\b/i;
/** Only a supposition that governs the statement excuses it; "policy" elsewhere in the sentence does not. */
const SUPPOSES = /(?:\b(?:if|when|whether|suppose|imagine|unless)|§ or|§\/) ?$/;
/** Who is speaking is not whom the line is about. */
const SPEAKER =
  /^\W{0,3}(?:[\d:]{4,8}\W{1,3})?(?!Name:|Employee:|Subject:)\p{Lu}[\p{L}.'-]*(?: \p{Lu}[\p{L}.'-]*){0,2}: /u;

/** A capitalised word that owns or does something. Headings and the names of offices seldom do. */
const SOMEONE_ACTS = /§(?:'s| (?:is|was|has|had|will|got|[a-z]+ed)) |(?:about|against|with|for) §[.,]/;

interface Reading {
  sentence: string;
  lower: string;
  marked: string;
  paragraph: string;
}

/** Whether a sentence on a category's subject may be about a person. Pages name far more things than people. */
const DOUBTS: Record<Voice, (rules: (typeof COMPILED)[number], reading: Reading) => boolean> = {
  personal: ({ topic }, { sentence, lower, marked, paragraph }) =>
    topic.test(lower)
      ? HE_OR_SHE.test(paragraph) || /[§¶]/.test(markPeople(withoutSpeaker(sentence)))
      : (HE_OR_SHE.test(sentence) || marked.includes("§'s")) && !IS_TECHNICAL.test(lower),
  published: ({ topic, befalls }, { sentence, lower, marked }) =>
    topic.test(lower)
      ? HE_OR_SHE.test(sentence) || SOMEONE_ACTS.test(marked)
      : befalls.test(marked) && !IS_TECHNICAL.test(lower),
};

/** Undoes what would hide a word from a pattern: invisible characters, width variants, emphasis, curly quotes. */
export function plainText(text: string): string {
  if (!/[^ -~]|\*| {2}/.test(text)) return text;
  const visible = /^[ -~\n]*$/.test(text)
    ? text
    : text
        .normalize("NFKC")
        .replace(/\p{Cf}/gu, "")
        .replace(/[‘’ʼ]/g, "'")
        .replace(/[‐‑]/g, "-");
  return visible.replace(/\s{2,}|[^\S ]/g, " ").replaceAll("*", "");
}

export function withoutSpeaker(line: string): string {
  return line.replace(SPEAKER, "");
}

/** The deterministic screen, over the paragraphs or turns of one text. */
export function applyFloor(paragraphs: readonly string[], voice: Voice): Finding {
  const certain = new Set<Category>();
  const doubted = new Set<Category>();
  const doubtful = new Set<string>();
  for (const paragraph of paragraphs) {
    const text = plainText(paragraph);
    if (!ANY_CUE.test(text.toLowerCase())) continue;
    for (const sentence of splitSentences(text)) {
      const lower = sentence.toLowerCase();
      if (!ANY_CUE.test(lower)) continue;
      const marked = markPeople(sentence);
      const stated = voice === "personal" ? marked : marked.replace(/[¶¤]/g, "one");
      for (const rules of COMPILED) {
        const { category, topic, hint, fact } = rules;
        if (!topic.test(lower) && !hint.test(lower)) continue;
        const statement = fact.exec(stated);
        if (statement && !SUPPOSES.test(stated.slice(0, statement.index))) certain.add(category);
        else if (!IS_GENERAL.test(lower) && DOUBTS[voice](rules, { sentence, lower, marked, paragraph: text })) {
          doubted.add(category);
          doubtful.add(sentence);
        }
      }
    }
  }
  return { certain: [...certain], doubted: [...doubted], doubtful: [...doubtful] };
}
