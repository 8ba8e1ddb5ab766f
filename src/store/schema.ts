import type { Generated, Kysely } from "kysely";
import type { AnswersTables } from "./answers-tables.ts";
import type { ConnectionsTables } from "./connections-tables.ts";
import type { DistillationTables } from "./distillation-tables.ts";
import type { EmailTables } from "./email-tables.ts";
import type { HistoryTables } from "./history-tables.ts";
import type { HoldTable } from "./hold-table.ts";
import type { LinkTables } from "./link-tables.ts";
import type { MemoryTables } from "./memory-tables.ts";
import type { ProposalTables } from "./proposal-tables.ts";
import type { QualityTables } from "./quality-tables.ts";
import type { SearchIndexTables } from "./search-index/tables.ts";

/** Both databases hold flags as 0 or 1, times as ISO text and structured values as JSON text. */
type Flag = 0 | 1;

export interface Schema
  extends LinkTables,
    HistoryTables,
    ProposalTables,
    MemoryTables,
    DistillationTables,
    AnswersTables,
    EmailTables,
    QualityTables,
    SearchIndexTables,
    ConnectionsTables {
  migrations: { number: number; name: string; applied_at: string };
  holds: HoldTable;
  settings: { name: string; value: string };
  principals: {
    name: string;
    kind: "person" | "agent";
    /** The person whose access an agent shares. */
    owner: string | null;
    /** Comma-separated: those given here, and those that the sign-in provider's claims map to. */
    roles: string;
    provider_roles: string;
    /** The provider's issuer and subject, once the person has signed in. */
    subject: string | null;
    /** When the provider issued the claims last applied. */
    claims_at: string | null;
    created_at: string;
    deactivated_at: string | null;
  };
  memberships: { principal: string; group_name: string; origin: "local" | "provider" };
  tokens: {
    id: string;
    hash: string;
    /** A `code` lives for the moment between a sign-in and its session. */
    kind: "token" | "session" | "code";
    principal: string;
    /** The most that it allows, comma-separated; null for whatever its principal holds. */
    roles: string | null;
    created_by: string;
    created_at: string;
    expires_at: string | null;
    revoked_at: string | null;
  };
  /** `grants` is the sorted list as JSON; equal audiences share a row. */
  audiences: { id: Generated<number>; grants: string; grants_hash: string };
  audience_grants: { audience_id: number; grantee: string };
  sources: {
    id: Generated<number>;
    name: string;
    provider: string;
    /** Where the provider finds it: for a folder, its real path. */
    location: string;
    owner: string;
    /** Stays when the source is handed on. */
    created_by: string;
    audience_id: number;
    created_at: string;
    synced_at: string | null;
    last_error: string | null;
    /** Who may import into it beside its owner: grants, as JSON. */
    writers: Generated<string>;
    sanitize: Generated<Flag>;
    /** Of its webhook's token. */
    token_hash: string | null;
    /** Where it departs from the default answer policy, as JSON. */
    answer_policy: Generated<string>;
    deleted_at: string | null;
  };
  documents: {
    id: Generated<number>;
    source_id: number;
    path: string;
    /** Narrows the source's audience: a reader must belong to both. */
    audience_id: number | null;
    format: string;
    title: string | null;
    date: string;
    date_origin: "document" | "git" | "first_seen";
    outdated: Flag;
    /** Where a person can open the original. */
    url: string | null;
    /** Chat, mail and transcripts, as against curated text. */
    conversation: Generated<Flag>;
    /** A hash of the readers that the document itself names, if it names any. */
    readers_hash: string | null;
    /** The channel or meeting that it comes from. */
    place: string | null;
    /** What a capture's sender said about it, as JSON; null for a file. */
    capture: string | null;
    /** The version of the privacy policy that allowed it. */
    policy: number;
    content_hash: string;
    /** The version of the pipeline that read it. */
    pipeline: string;
    /** The provider's cheap sign of change, such as size and modification time. */
    stamp: string | null;
    passage_count: number;
    term_count: number;
    first_seen_at: string;
    /** A deleted document stays as an empty row, so that what derived from it keeps its audience. */
    deleted_at: string | null;
  };
  /** Written once all of a file's documents are stored. `notes` holds what was skipped or doubtful, as JSON. */
  source_files: { source_id: number; path_hash: string; stamp: string | null; pipeline: string; notes: string };
  document_versions: {
    id: Generated<number>;
    document_id: number;
    started_at: string;
    ended_at: string | null;
    text: string;
  };
  passages: {
    id: Generated<number>;
    document_id: number;
    term_count: number;
    first_line: number;
    last_line: number;
    /** The hash of the text that models read. */
    vector_key: string;
    started_at: string;
    /** See `encodeContent`. */
    content: string;
  };
  passage_names: { name: string; passage_id: number; strength: number };
  /** `vector` is read and written through the dialect's `vectorColumn`. */
  vectors: { id: Generated<number>; model: string; vector_key: string; vector: Buffer };
  jobs: {
    id: Generated<number>;
    kind: string;
    payload: string;
    /** Held only until the job starts, so that work arriving later is not swallowed. */
    dedupe_key: string | null;
    state: "queued" | "running" | "done" | "dead";
    attempts: number;
    /** Queued: when it may start. Running: when its lease ends. Otherwise: when it ended. */
    due_at: string;
    lease: string | null;
    last_error: string | null;
  };
  events: {
    id: string;
    kind: string;
    principal: string;
    created_at: string;
    outcome: string;
    model: string;
    latency_ms: number;
    cost_usd: number | null;
    input_tokens: number;
    output_tokens: number;
    /** See `EventDetails`. */
    details: string;
    verdict: string | null;
    verdict_at: string | null;
    /** Made by `onrecord eval`, and so left out of the metrics and the gaps. */
    evaluation: Generated<Flag>;
    /** The asker lets others see the question. */
    shared: Generated<Flag>;
    input: string;
    /** Emptied when a document that it quotes is purged. */
    output: string | null;
  };
  event_evidence: { event_id: string; document_id: number };
  audit: {
    id: Generated<number>;
    at: string;
    principal: string;
    action: string;
    allowed: Flag;
    /** `ok`, or the error's code. */
    outcome: string;
    via: string;
    request_id: string | null;
    details: string;
  };
}

export type Db = Kysely<Schema>;
export type ReadDb = Pick<Db, "selectFrom" | "withPlugin">;

/** Rows per statement, well inside both databases' limits on parameters. */
export const ROWS_PER_STATEMENT = 1000;
