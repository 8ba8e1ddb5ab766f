import { plainText, withoutSpeaker } from "./floor/floor.ts";
import { anyOf, RULES } from "./floor/rules.ts";

const NOTHING_LEFT = "Nothing about the company's work was left after sanitising.";

const RECRUITING = anyOf([
  ...RULES.recruiting.topics,
  "(?<!release )candidates?(?! (?:build|release|solution|key)s?)|(?<!(?:customer|user|press|research) )interview(?:s|ed|ing|ers?)?",
  "recruit(?:er|ers|ing|ment)|hir(?:e|es|ed|ing)|résumés?|(?:his|her|their) (?:resume|references)|cvs?|job offer",
]);
const PERSONAL_LIFE = anyOf([
  "wife|husband|spouse|girlfriend|boyfriend|fianc[eé]e?|kids?|daughters?|toddler|newborn|in-laws|grand(?:ma|pa|mother|father|parents)",
  "(?:my|his|her|your) (?:sons?|children|baby|mum|mom|dad|mother|father|parents|sister|brother|family|partner|dog|cat|puppy|house|weekend|holidays?|vacation|birthday)",
  "wedding|honeymoon|funeral|daycare|nursery|school run|dentist|gym|hiking|camping|skiing|barbecue|(?:good|nice|great|lovely) (?:weekend|holiday|vacation)|how was the (?:weekend|holiday|trip)",
]);

export function isOffTopic(line: string): boolean {
  const lower = withoutSpeaker(plainText(line)).toLowerCase();
  return RECRUITING.test(lower) || PERSONAL_LIFE.test(lower);
}

/** Empties the lines about recruiting and personal life. The others keep their numbers. */
export function sanitize(text: string): string {
  const kept = text.split("\n").map((line) => (isOffTopic(line) ? "" : line));
  const hasContent = kept.some((line) => /[\p{L}\d]/u.test(line) && !/^(?:Participants:|#+ )/.test(line));
  return hasContent ? kept.join("\n") : NOTHING_LEFT;
}
