import type { Generated } from "kysely";

/** Saved drafts, and alerts about proposals. Each is visible only to those who see all of its evidence. */
export interface ProposalTables {
  drafts: {
    id: Generated<number>;
    /** The id that its author chose. */
    name: string;
    owner: string;
    text: string;
    content_hash: string;
    state: "pending" | "indexed" | "failed";
    error: string | null;
    created_at: string;
  };
  draft_evidence: { draft_id: number; document_id: number; role: "proposes_to_replace" | "collides" };
  alerts: {
    id: Generated<number>;
    /** What raised it: a proposed record or a draft. */
    document_id: number | null;
    draft_id: number | null;
    collisions: string;
    created_at: string;
    delivered_at: string | null;
  };
  alert_evidence: { alert_id: number; document_id: number };
}
