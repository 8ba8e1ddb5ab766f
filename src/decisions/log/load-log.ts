import { z } from "zod";
import type { View } from "../../access/index.ts";
import { DECISION, declarationSchema, factsSchema, RELATIONS } from "../facts.ts";
import { stemOf } from "../record/identity.ts";
import { buildLog, type StoredDeclaration } from "./build-log.ts";
import type { DecisionLog, DecisionRecord } from "./model.ts";

/** Compiled, since the first search of a process reads every record. */
const storedFacts = z.compile(factsSchema);

export async function loadLog(view: View, pairs: readonly string[]): Promise<DecisionLog> {
  const records = await recordsIn(view);
  const declarations = await declarationsIn(view);
  const later: DecisionRecord[] = [];
  if (view.day) {
    const known = new Set(records.map(({ documentId }) => documentId));
    later.push(...(await recordsIn(view.on(undefined))).filter(({ documentId }) => !known.has(documentId)));
  }
  const paired = (a: string, b: string): boolean => pairs.includes(`${a}:${b}`) || pairs.includes(`${b}:${a}`);
  const laterDeclarations = later.length > 0 ? await declarationsIn(view.on(undefined)) : [];
  return buildLog({ records, later, declarations, laterDeclarations, paired, day: view.day });
}

async function recordsIn(view: View): Promise<DecisionRecord[]> {
  const rows = await view.db
    .selectFrom("nodes")
    .innerJoin("documents", "documents.id", "nodes.document_id")
    .innerJoin("sources", "sources.id", "documents.source_id")
    .select(["documents.id as documentId", "sources.name as source", "path", "date", "details"])
    .where("linker", "=", DECISION)
    .orderBy("sources.name")
    .orderBy("path")
    .execute();
  const laterTexts = view.day
    ? await view.db
        .selectFrom("document_versions")
        .select("document_id")
        .where("started_at", ">", `${view.day}U`)
        .execute()
    : [];
  const isLater = new Set(laterTexts.map((row) => row.document_id));
  return rows.map(({ details, ...document }) => {
    const facts = storedFacts.parse(JSON.parse(details));
    const { series, number } = facts;
    const id =
      number === undefined
        ? stemOf(document.path)
        : series
          ? `${series.toUpperCase()} ${number}`
          : String(number).padStart(4, "0");
    const textIsLater = isLater.has(document.documentId);
    const unlinked = { standing: facts.status, inForce: false, newer: [], older: [], gaps: [] };
    // Several times faster than spreading them.
    return Object.assign(facts, document, { id, textIsLater }, unlinked);
  });
}

async function declarationsIn(view: View): Promise<StoredDeclaration[]> {
  const rows = await view.db
    .selectFrom("links")
    .select(["document_id", "type", "first_line", "last_line", "quote", "details"])
    .where("linker", "=", DECISION)
    .where("type", "in", RELATIONS)
    .orderBy("first_line")
    .orderBy("subject")
    .orderBy("object")
    .execute();
  const relation = z.enum(RELATIONS);
  return rows.map((row) => ({
    ...declarationSchema.parse(JSON.parse(row.details)),
    documentId: row.document_id,
    type: relation.parse(row.type),
    lines: [row.first_line, row.last_line],
    quote: row.quote,
  }));
}
