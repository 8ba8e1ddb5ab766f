import type { Expression, ExpressionBuilder, OperationNodeSource, SqlBool } from "kysely";
import type { ReadDb, Schema } from "../store/index.ts";
import { actingFor, type Principal, seesEverything } from "./principal.ts";
import type { SharedSets } from "./shared-sets.ts";

/** The name and the provider of the built-in source that holds published memory. */
export const MEMORY_SOURCE = "memory";

export type MemoryTable = "memory_changes" | "memory_evidence" | "memory_grounds";

interface MemoryAccess {
  /** The documents, deleted ones included, whose present text rests on something that the principal cannot see. */
  hiddenDocuments: Expression<number>;
  /** The same for earlier versions, which may rest on other evidence than their document does now. */
  hiddenVersions: Expression<number>;
  rules: Record<MemoryTable, () => OperationNodeSource>;
}

/** Memory is seen by those in its tier who can see, now, every document that it rests on. */
export function memoryAccess(
  db: ReadDb,
  principal: Principal,
  shared: SharedSets,
  audiences: Expression<number>,
  inAudience: (eb: ExpressionBuilder<Schema, "documents">) => Expression<SqlBool>,
): MemoryAccess {
  const restricted = !seesEverything(principal);
  const hiddenGrounds = db
    .selectFrom("memory_grounds")
    .select("change_id")
    .where((outer) =>
      outer.exists(
        db
          .selectFrom("documents")
          .select("documents.id")
          .where("documents.id", "=", outer.ref("memory_grounds.document_id"))
          .where((eb) => eb.not(inAudience(eb))),
      ),
    );
  const restingOnHidden = shared.define("resting_on_hidden", hiddenGrounds);
  const hidden = db.selectFrom("memory_changes").where("memory_changes.id", "in", restingOnHidden);
  const permitted = db
    .selectFrom("memory_changes")
    .$if(restricted, (query) =>
      query
        .where("memory_changes.id", "not in", restingOnHidden)
        .where((eb) => eb.or([eb("audience_id", "is", null), eb("audience_id", "in", audiences)])),
    );
  // A proposal is read beside the text that it would replace, so its readers must see that too.
  const changes = permitted.$if(restricted, (query) =>
    query.where((eb) =>
      eb.or([
        eb("status", "=", "published"),
        eb.and([
          ...(principal.roles.includes("reviewer") ? [] : [eb("acting_for", "=", actingFor(principal))]),
          eb.or([eb("base_id", "is", null), eb("base_id", "in", permitted.select("memory_changes.id"))]),
        ]),
      ]),
    ),
  );
  const ids = changes.select("memory_changes.id");

  return {
    hiddenDocuments: shared.define(
      "hidden_documents",
      hidden.where("is_indexed", "=", 1).select((eb) => eb.ref("document_id").$notNull().as("id")),
    ),
    hiddenVersions: hidden
      .where("document_version_id", "is not", null)
      .select((eb) => eb.ref("document_version_id").$notNull().as("id"))
      .$asScalar(),
    rules: {
      memory_changes: () => changes.selectAll(),
      memory_evidence: () => db.selectFrom("memory_evidence").selectAll().where("change_id", "in", ids),
      memory_grounds: () => db.selectFrom("memory_grounds").selectAll().where("change_id", "in", ids),
    },
  };
}
