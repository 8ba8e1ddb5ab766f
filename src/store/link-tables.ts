import type { Generated } from "kysely";

/** The one link graph. Each row belongs to the document that is its evidence; see `Node` and `Link`. */
export interface LinkTables {
  nodes: { id: Generated<number>; document_id: number; linker: string; kind: string; name: string; details: string };
  links: {
    id: Generated<number>;
    document_id: number;
    linker: string;
    type: string;
    subject: string;
    object: string;
    origin: "declared" | "extracted" | "inferred";
    confidence: number;
    first_line: number;
    last_line: number;
    quote: string;
    starts: string | null;
    ends: string | null;
    details: string;
  };
  /** Which documents bear a name or have a link to it; see `LinkName`. */
  link_names: { name_hash: number; role: string; document_id: number };
}
