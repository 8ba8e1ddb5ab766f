import type { Selectable } from "kysely";
import type { LinkTables } from "./link-tables.ts";

/** Its id is negative, so that a view of the past can mix it with present rows. */
type Past<Row> = Row & { version_id: number };

/** Earlier versions as they were indexed. Only a view of a past day reads them. */
export interface HistoryTables {
  past_versions: {
    version_id: number;
    document_id: number;
    /** It stood at the end of every day from `starts` up to, but not including, `ends`. */
    starts: string;
    ends: string;
    title: string | null;
    date: string;
    date_origin: "document" | "git" | "first_seen";
    outdated: 0 | 1;
    passage_count: number;
    term_count: number;
  };
  past_passages: Past<{
    id: number;
    document_id: number;
    term_count: number;
    first_line: number;
    last_line: number;
    vector_key: string;
    started_at: string;
    content: string;
  }>;
  past_nodes: Past<Selectable<LinkTables["nodes"]>>;
  past_links: Past<Selectable<LinkTables["links"]>>;
  past_link_names: Omit<LinkTables["link_names"], "document_id"> & { version_id: number };
}
