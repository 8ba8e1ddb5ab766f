import type { Expression, ExpressionBuilder, OperationNodeSource, SqlBool, WithNode } from "kysely";
import type { ReadDb, Schema } from "../store/index.ts";
import { audiencesOf } from "./audience.ts";
import { type EmailTable, emailRules } from "./email-rules.ts";
import { MEMORY_SOURCE, type MemoryTable, memoryAccess } from "./memory-rules.ts";
import { pastRules } from "./past-rules.ts";
import { actingFor, type Principal, seesEverything } from "./principal.ts";
import { SharedSets } from "./shared-sets.ts";

/** The tables that a view offers. A table that is not listed here cannot be read through one. */
export type VisibleTables = Pick<
  Schema,
  | MemoryTable
  | "sources"
  | "audiences"
  | "documents"
  | "holds"
  | "document_versions"
  | "passages"
  | "passage_names"
  | "nodes"
  | "links"
  | "link_names"
  | "events"
  | "drafts"
  | "draft_evidence"
  | "alerts"
  | EmailTable
  | "distillations"
>;

export type VisibilityRules = Record<keyof VisibleTables, () => OperationNodeSource>;

/** Who sees what, all in one place: for each table, the query for the rows that the principal may read. */
export function visibilityRules(
  db: ReadDb,
  principal: Principal,
  day?: string,
): { rules: VisibilityRules; head: WithNode | undefined } {
  const restricted = !seesEverything(principal);
  const shared = new SharedSets();
  const audiences = shared.define("own_audiences", audiencesOf(db, principal));

  // These include deleted rows, which keep their last audience.
  const permittedSources = db
    .selectFrom("sources")
    .$if(restricted, (query) =>
      query.where((eb) => eb.or([eb("owner", "=", actingFor(principal)), eb("audience_id", "in", audiences)])),
    );
  const permittedSourceIds = shared.define("permitted_sources", permittedSources.select("sources.id"));
  const inOwnAudience = (eb: ExpressionBuilder<Schema, "documents">): Expression<SqlBool> =>
    eb.or([eb("documents.audience_id", "is", null), eb("documents.audience_id", "in", audiences)]);
  const inAudience = (eb: ExpressionBuilder<Schema, "documents">): Expression<SqlBool> =>
    eb.and([eb("documents.source_id", "in", permittedSourceIds), inOwnAudience(eb)]);
  const memory = memoryAccess(db, principal, shared, audiences, inAudience);
  const permitsDocument = (eb: ExpressionBuilder<Schema, "documents">): Expression<SqlBool> =>
    eb.and([inAudience(eb), eb("documents.id", "not in", memory.hiddenDocuments)]);

  const sources = permittedSources.where("sources.deleted_at", "is", null);
  const documents = db
    .selectFrom("documents")
    .where("documents.deleted_at", "is", null)
    .where("documents.source_id", "in", sources.select("sources.id"))
    .$if(restricted, (query) => query.where(inOwnAudience).where("documents.id", "not in", memory.hiddenDocuments));
  const passages = documents.innerJoin("passages", "passages.document_id", "documents.id");
  const forbidden = db.selectFrom("documents").where((eb) => eb.not(permitsDocument(eb)));
  const drafts = db
    .selectFrom("drafts")
    .$if(restricted, (query) =>
      query.where(
        "drafts.id",
        "not in",
        forbidden.innerJoin("draft_evidence", "draft_evidence.document_id", "documents.id").select("draft_id"),
      ),
    );

  const rules: VisibilityRules = {
    ...memory.rules,
    drafts: () => drafts.selectAll(),
    draft_evidence: () =>
      drafts.innerJoin("draft_evidence", "draft_evidence.draft_id", "drafts.id").selectAll("draft_evidence"),
    alerts: () =>
      db
        .selectFrom("alerts")
        .selectAll()
        .where((eb) => eb.or([eb("draft_id", "is", null), eb("draft_id", "in", drafts.select("drafts.id"))]))
        .where(
          "alerts.id",
          "not in",
          db
            .selectFrom("alert_evidence")
            .select("alert_id")
            .where((eb) =>
              eb.not(
                eb.exists(
                  documents.select("documents.id").where("documents.id", "=", eb.ref("alert_evidence.document_id")),
                ),
              ),
            ),
        ),
    // The built-in source appears with the first entry in view, so it does not tell of hidden ones.
    sources: () =>
      sources
        .selectAll()
        .where((eb) =>
          eb.or([
            eb("provider", "!=", MEMORY_SOURCE),
            eb.exists(documents.select("documents.id").where("documents.source_id", "=", eb.ref("sources.id"))),
          ]),
        ),
    audiences: () => db.selectFrom("audiences").selectAll().where("id", "in", sources.select("sources.audience_id")),
    documents: () => documents.selectAll(),
    holds: () =>
      db
        .selectFrom("holds")
        .selectAll()
        .where("holds.source_id", "in", sources.select("sources.id"))
        .$if(restricted, (query) =>
          query
            .where((eb) => eb.or([eb("holds.audience_id", "is", null), eb("holds.audience_id", "in", audiences)]))
            .where(({ not, exists, selectFrom }) =>
              not(
                exists(
                  selectFrom("documents")
                    .select("documents.id")
                    .whereRef("documents.source_id", "=", "holds.source_id")
                    .whereRef("documents.path", "=", "holds.path")
                    .where("documents.deleted_at", "is", null)
                    .where("documents.audience_id", "is not", null)
                    .where("documents.audience_id", "not in", audiences),
                ),
              ),
            ),
        ),
    document_versions: () =>
      documents
        .innerJoin("document_versions", "document_versions.document_id", "documents.id")
        .selectAll("document_versions")
        .$if(restricted, (query) =>
          query.where((eb) =>
            eb.or([eb("ended_at", "is", null), eb("document_versions.id", "not in", memory.hiddenVersions)]),
          ),
        ),
    passages: () => passages.selectAll("passages"),
    passage_names: () =>
      passages.innerJoin("passage_names", "passage_names.passage_id", "passages.id").selectAll("passage_names"),
    distillations: () =>
      documents.innerJoin("distillations", "distillations.document_id", "documents.id").selectAll("distillations"),
    nodes: () => documents.innerJoin("nodes", "nodes.document_id", "documents.id").selectAll("nodes"),
    links: () => documents.innerJoin("links", "links.document_id", "documents.id").selectAll("links"),
    link_names: () =>
      documents.innerJoin("link_names", "link_names.document_id", "documents.id").selectAll("link_names"),
    events: () =>
      db
        .selectFrom("events")
        .selectAll()
        .where("principal", "=", principal.name)
        .where("evaluation", "=", 0)
        .$if(restricted, (query) =>
          query.where(({ not, exists, selectFrom }) =>
            not(
              exists(
                selectFrom("event_evidence")
                  .innerJoin("documents", "documents.id", "event_evidence.document_id")
                  .select("documents.id")
                  .whereRef("event_evidence.event_id", "=", "events.id")
                  .where((eb) => eb.not(permitsDocument(eb))),
              ),
            ),
          ),
        ),
    ...emailRules(db, principal, restricted ? forbidden.select("documents.id") : undefined),
    ...(day && pastRules(documents, day, restricted ? memory.hiddenVersions : undefined)),
  };
  return { rules, head: restricted ? shared.toWithNode() : undefined };
}
