import { readFile } from "node:fs/promises";
import { z } from "zod";
import { decodeText } from "../../../src/readers/index.ts";
import { messageOf } from "../../../src/text/errors.ts";
import { goldLinks, type World } from "../world/world.ts";

export const TIERS = ["canonical", "fuzzy", "outsider"] as const;

const PLACEHOLDER = "FILL IN";
const TEMPORAL =
  /\b(?:when (?:did|was|were)|as of|currently|now|today|yesterday|still|latest|recent(?:ly)?|used to|former(?:ly)?|previously|ago|at the time|(?:last|this|next) (?:week|month|quarter|year)|(?:in|since|before|after|until|during) (?:\w+ )?(?:19|20)\d\d)\b/i;

const filled = z
  .string()
  .trim()
  .min(1)
  .refine((text) => !text.includes(PLACEHOLDER), "fill this in");

const querySchema = z.strictObject({
  id: filled,
  tier: z.enum(TIERS),
  author: filled,
  question: filled,
  gold: z.array(filled).min(1),
  as_of_date: z.iso.date("a real date written as YYYY-MM-DD").optional(),
});

export type Query = z.infer<typeof querySchema>;

const CANONICAL: Record<string, string> = {
  attended: "Who attended",
  works_at: "Who works at",
  invested_in: "Who invested in",
  advises: "Who advises",
  member_of: "Who is a member of",
  owns: "Who owns",
  reports_to: "Who reports to",
  depends_on: "What depends on",
};

/** One question for each page and relation in the answer key. */
export function canonicalQueries(world: World): Query[] {
  const titles = new Map(world.pages.map(({ slug, title }) => [slug, title]));
  const queries = new Map<string, Query>();
  for (const { subject, type, object } of goldLinks(world)) {
    if (!CANONICAL[type]) continue;
    const id = `${type} ${object}`;
    const question = `${CANONICAL[type]} ${titles.get(object)}?`;
    const query = queries.get(id) ?? { id, tier: "canonical", author: "the answer key", question, gold: [] };
    query.gold.push(subject);
    queries.set(id, query);
  }
  return [...queries.values()];
}

/** Reads files of one JSON query a line, and rejects with every fault that they hold. */
export async function readQueries(files: readonly string[], world: World): Promise<Query[]> {
  const slugs = new Set(world.pages.map(({ slug }) => slug));
  const queries = new Map<string, Query>();
  const faults: string[] = [];
  for (const file of files) {
    const lines = (await textOf(file)).split(/\r\n|\r|\n/).map((line) => line.trim());
    if (!lines.some(Boolean)) faults.push(`${file}: it holds no queries; add one with the new-query command`);
    for (const [at, line] of lines.entries()) {
      if (!line) continue;
      const { query, problems } = checkLine(line, slugs);
      if (query && queries.has(query.id)) problems.push(`the id ${query.id} is taken; choose another`);
      if (query) queries.set(query.id, query);
      faults.push(...problems.map((problem) => `${file}:${at + 1}: ${problem}`));
    }
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return [...queries.values()];
}

async function textOf(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Error(`Cannot read ${file}: ${messageOf(error)}. Give the path of a query file.`);
  });
  return decodeText(bytes);
}

function checkLine(line: string, slugs: ReadonlySet<string>): { query?: Query; problems: string[] } {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    return { problems: [`not JSON (${messageOf(error)}); write one whole query a line`] };
  }
  const { data: query, error } = querySchema.safeParse(value);
  if (!query) return { problems: error.issues.map(({ path, message }) => `${path.join(".") || "query"}: ${message}`) };
  const problems = query.gold
    .filter((slug) => !slugs.has(slug))
    .map((slug) => `the gold page ${slug} is not in this world; check the slug and --world`);
  if (new Set(query.gold).size < query.gold.length) problems.push("a gold page is listed twice; remove one");
  const temporal = TEMPORAL.exec(query.question)?.[0];
  if (temporal && !query.as_of_date) problems.push(`"${temporal}" makes the answer depend on the day; add as_of_date`);
  return { query, problems };
}

/** A line that fails validation until its author has filled it in. */
export function scaffoldQuery(tier: Query["tier"], author: string = PLACEHOLDER): string {
  const id = `${tier}-${crypto.randomUUID().slice(0, 8)}`;
  return JSON.stringify({ id, tier, author, question: PLACEHOLDER, gold: [PLACEHOLDER] } satisfies Query);
}
