import type { Dialect } from "../dialect.ts";
import type { Db } from "../schema.ts";
import { IdSet } from "./id-set.ts";
import { findIndexDamage } from "./integrity.ts";
import { rankByBm25 } from "./keywords/bm25.ts";
import { Compaction } from "./keywords/compaction.ts";
import { OpenSegments, type Selection } from "./keywords/open-segments.ts";
import { SegmentWriter } from "./keywords/segment-writer.ts";
import { type ScopeQuery, Scopes } from "./scopes.ts";
import { findNearest } from "./vectors/nearest.ts";
import { OpenVectors } from "./vectors/open-vectors.ts";
import { StoredVectors } from "./vectors/stored-vectors.ts";

export interface Match {
  /** A passage. */
  id: number;
  score: number;
}

export interface Indexed {
  readonly keywords: Pick<SegmentWriter, "add" | "remove">;
  readonly vectors: Pick<StoredVectors, "add" | "dropUnused">;
  readonly lookups: Lookups;
  /** Makes the vector index again and empties the keyword index, to which the caller then adds every passage. */
  resetIndex(tx: Db): Promise<void>;
}

/** Adds the search index, which is the same on both databases. docs/performance.md explains it. */
export function withSearchIndex<Base extends Dialect>(base: Base): Base & Indexed {
  const segments = new OpenSegments(base.db);
  const compaction = new Compaction(base, segments);
  const keywords = new SegmentWriter(base, compaction);
  const vectors = new StoredVectors(base);
  return {
    ...base,
    keywords,
    vectors,
    lookups: new Lookups(base, segments),
    write: (work) => keywords.write(work),
    async resetIndex(tx) {
      await base.excludeWriters(tx);
      for (const table of ["index_segments", "index_postings", "index_removals"] as const)
        await tx.deleteFrom(table).execute();
      await vectors.rebuildBlocks(tx);
    },
    async eraseRemnants() {
      await compaction.dropRemoved();
      await base.eraseRemnants();
    },
    async checkIntegrity() {
      const findings = await base.checkIntegrity();
      return findings.length > 0 ? findings : findIndexDamage(base.db, segments);
    },
  };
}

/** Reads the index. Each scope applies before any cut. */
class Lookups {
  readonly #dialect: Dialect;
  readonly #segments: OpenSegments;
  readonly #scopes: Scopes;
  #open: { model: string; vectors: OpenVectors } | undefined;

  constructor(dialect: Dialect, segments: OpenSegments) {
    this.#dialect = dialect;
    this.#segments = segments;
    this.#scopes = new Scopes(dialect.db);
  }

  async byKeywords(terms: readonly string[], scope: ScopeQuery, limit: number): Promise<Match[]> {
    const owners = await this.#scopes.ownersIn(scope);
    return this.#segments.selected(owners, (selections) => rankByBm25(this.#dialect.db, selections, terms, limit));
  }

  async nearest(model: string, query: Float32Array, scope: ScopeQuery, limit: number): Promise<Match[]> {
    const [owners, vectors] = await Promise.all([this.#scopes.ownersIn(scope), this.#vectorsOf(model)]);
    return this.#segments.selected(owners, (selections) =>
      findNearest(this.#dialect, vectors, selections, { model, query, limit }),
    );
  }

  async lacksVectors(model: string, scope: ScopeQuery): Promise<boolean> {
    const [owners, vectors] = await Promise.all([this.#scopes.ownersIn(scope), this.#vectorsOf(model)]);
    return this.#segments.selected(owners, async (selections) => !withoutVectors(vectors, selections).next().done);
  }

  /** The passages of these documents that have no vector of the model. Equal texts have an equal `text`. */
  async withoutVectors(model: string, documentIds: readonly number[]): Promise<Iterable<Unembedded>> {
    const vectors = await this.#vectorsOf(model);
    const present = new IdSet(documentIds);
    return this.#segments.selected({ present }, async (selections) => withoutVectors(vectors, selections));
  }

  /** Only the model in use stays in memory. */
  async #vectorsOf(model: string): Promise<OpenVectors> {
    if (this.#open?.model !== model) this.#open = { model, vectors: new OpenVectors(this.#dialect.db, model) };
    const { vectors } = this.#open;
    await vectors.refresh();
    return vectors;
  }
}

interface Unembedded {
  id: number;
  documentId: number;
  text: number;
}

function* withoutVectors(vectors: OpenVectors, selections: readonly Selection[]): Generator<Unembedded> {
  for (const { header, owners, scope } of selections) {
    const slots = vectors.slotsOf(header);
    for (let position = slots.indexOf(-1); position >= 0; position = slots.indexOf(-1, position + 1)) {
      const [documentId = 0, text = 0] = [owners[position], header.vectorKeys[position]];
      if (scope.has(documentId) && !vectors.loose.has(text)) yield { id: header.ids[position] ?? 0, documentId, text };
    }
  }
}
