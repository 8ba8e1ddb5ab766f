import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { search } from "../../src/search/index.ts";
import { hashText } from "../../src/text/hash.ts";
import type { Opened } from "./brains.ts";

/** One line for each thing that a brain holds, without the ids and times that differ between runs. */
export type Facts = Set<string>;

export async function storedFacts({ store: { db } }: Opened): Promise<Facts> {
  const documents = db
    .selectFrom("documents")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["sources.name as source", "documents.path"]);
  return factsOf({
    document: await documents
      .select(["title", "content_hash", "passage_count"])
      .where("documents.deleted_at", "is", null)
      .execute(),
    version: await documents.innerJoin("document_versions", "document_id", "documents.id").select("text").execute(),
    passage: await documents
      .innerJoin("passages", "document_id", "documents.id")
      .select(["first_line", "vector_key"])
      .execute(),
    node: await documents.innerJoin("nodes", "document_id", "documents.id").select(["kind", "nodes.name"]).execute(),
    link: await documents
      .innerJoin("links", "document_id", "documents.id")
      .select(["type", "subject", "object"])
      .execute(),
    vector: await db.selectFrom("vectors").select(["model", "vector_key"]).execute(),
    hold: await db.selectFrom("holds").select(["path", "category", "first_line"]).execute(),
    memory: await db
      .selectFrom("memory_changes")
      .select(["key", "status", "version", "is_current", "reviewer", "body"])
      .execute(),
    setting: await db.selectFrom("settings").selectAll().execute(),
    audit: await db.selectFrom("audit").select("details").where("via", "=", "seed").execute(),
    migration: await db.selectFrom("migrations").select(["number", "name"]).execute(),
  });
}

/** What follows from the stored facts: the results of searches, in order, and the history in git. */
export async function derivedFacts({ call, home }: Opened, queries: readonly string[]): Promise<Facts> {
  const results: object[] = [];
  for (const query of queries) {
    for (const mode of ["keyword", "hybrid"]) {
      const found = search.output.parse(await call(search.name, { query, mode })).results;
      if (found.length === 0) throw new Error(`A ${mode} search for "${query}" found nothing.`);
      results.push(...found.map(({ citation }, rank) => ({ query, mode, rank, citation })));
    }
  }
  const cwd = join(home, "memory");
  const git = (...args: string[]): object[] =>
    (existsSync(cwd) ? execFileSync("git", args, { cwd, encoding: "utf8" }).split("\n") : []).map((line, at) => ({
      at,
      line,
    }));
  return factsOf({
    result: results,
    commit: git("log", "--format=%s %an", "--numstat"),
    uncommitted: git("status", "--porcelain"),
  });
}

function factsOf(rowsByKind: Record<string, object[]>): Facts {
  const facts: Facts = new Set();
  const shorten = (value: unknown): unknown =>
    typeof value === "string" && value.length > 100 ? hashText(value) : value;
  for (const [kind, rows] of Object.entries(rowsByKind)) {
    for (const row of rows) {
      let fact = `${kind} ${JSON.stringify(Object.values(row).map(shorten))}`;
      while (facts.has(fact)) fact += " again";
      facts.add(fact);
    }
  }
  return facts;
}

export function without(facts: Iterable<string>, others: Facts): string[] {
  return [...facts].filter((fact) => !others.has(fact));
}
