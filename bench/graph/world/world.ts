import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../../src/text/errors.ts";
import type { FoundLink, RawPage } from "../adapters/adapter.ts";

const slugs = z.array(z.string()).optional();
const prose = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join("\n"))]);

/** A page in BrainBench's format. `_facts` is the answer key. */
const pageSchema = z.object({
  slug: z.string().regex(/^[\w-][\w.-]*(?:\/[\w-][\w.-]*)*$/, "letters, digits and dashes, with / between folders"),
  type: z.string(),
  title: z.string(),
  compiled_truth: prose,
  timeline: prose.default(""),
  _facts: z
    .object({
      founders: slugs,
      employees: slugs,
      investors: slugs,
      advisors: slugs,
      attendees: slugs,
      members: slugs,
      owners: slugs,
      reports: slugs,
      dependents: slugs,
    })
    .default({}),
});

export type WorldPage = z.output<typeof pageSchema>;
export type FactName = keyof WorldPage["_facts"];

export interface World {
  name: string;
  pages: WorldPage[];
}

/** Each fact lists the subjects of a relation whose object is the page. Founders count as staff. */
const RELATIONS: [FactName, string[]][] = [
  ["founders", ["founded", "works_at"]],
  ["employees", ["works_at"]],
  ["investors", ["invested_in"]],
  ["advisors", ["advises"]],
  ["attendees", ["attended"]],
  ["members", ["member_of"]],
  ["owners", ["owns"]],
  ["reports", ["reports_to"]],
  ["dependents", ["depends_on"]],
];

export async function loadWorld(folder: string): Promise<World> {
  const names = await readdir(folder).catch(() => []);
  const files = names.filter((name) => name.endsWith(".json") && !name.startsWith("_")).sort();
  if (files.length === 0) throw new Error(`${folder} holds no pages. Give --world a folder with one JSON file a page.`);
  const pages: WorldPage[] = [];
  for (const file of files) {
    try {
      pages.push(pageSchema.parse(JSON.parse(await readFile(join(folder, file), "utf8"))));
    } catch (error) {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      throw new Error(`${join(folder, file)} is not a page. Mend or remove it.\n${cause}`);
    }
  }
  return { name: folder.split(/[\\/]/).findLast(Boolean) ?? folder, pages };
}

/** The boundary: new objects made of strings, so that nothing else on a page can reach an adapter. */
export function rawPages({ pages }: World): RawPage[] {
  return pages.map(({ slug, type, title, compiled_truth, timeline }) => {
    const header = `---\ntitle: ${JSON.stringify(title)}\ntype: ${JSON.stringify(type)}\n---\n\n`;
    return { slug, markdown: `${header}${compiled_truth}\n${timeline && `\n## Timeline\n\n${timeline}\n`}` };
  });
}

/** The answer key's links between entities that have pages. */
export function goldLinks({ pages }: World): FoundLink[] {
  const known = new Set(pages.map(({ slug }) => slug));
  const links = pages.flatMap(({ slug: object, _facts }) =>
    RELATIONS.flatMap(([fact, types]) =>
      (_facts[fact] ?? [])
        .filter((subject) => known.has(subject))
        .flatMap((subject) => types.map((type) => ({ subject, type, object }))),
    ),
  );
  return [...new Map(links.map((link) => [JSON.stringify(link), link])).values()];
}
