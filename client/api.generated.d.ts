// Generated from the actions by `npm run generate`. Do not edit.

/**
 * The body and the reply of each `POST /api/v1/ACTION`.
 */
export interface Api {
  /**
   * Find passages in the company's documents, best first, each with a citation. Takes plain words, a question, or a name such as a file, function or record number. There is no query syntax.
   */
  search: {
    input: {
      query: string;
      limit?: number;
      /**
       * keyword is fastest; hybrid adds meaning; best also reranks
       */
      mode?: "keyword" | "hybrid" | "best";
      source?: string;
      /**
       * Only this folder or file; * matches anything
       */
      path?: string;
      /**
       * Only documents dated this day (YYYY-MM-DD) or later
       */
      since?: string;
      /**
       * Only documents dated this day or earlier
       */
      until?: string;
    };
    output: {
      results: {
        source: string;
        path: string;
        /**
         * [first, last], counted from 1
         *
         * @minItems 2
         * @maxItems 2
         */
        lines: [number, number];
        citation: string;
        /**
         * The page, slide, row or time in the original
         */
        locator?: string;
        url?: string;
        title: string;
        date: string;
        /**
         * first_seen says nothing about how fresh it is
         */
        date_origin: "document" | "git" | "first_seen";
        /**
         * The page marks itself as outdated
         */
        outdated: boolean;
        /**
         * Reasons for caution, such as: marked outdated
         */
        notices?: string[];
        headings: string[];
        text: string;
        /**
         * Its rank in each lane that found it
         */
        ranks: {
          [k: string]: number;
        };
        /**
         * Other places with the same text
         */
        duplicates?: string[];
      }[];
      /**
       * The answers to a relational question, best first
       */
      entities: {
        name: string;
        source: string | null;
        /**
         * Its own page, if it has one
         */
        path: string | null;
        relation: string;
        evidence: {
          source: string;
          path: string;
          /**
           * [first, last], counted from 1
           *
           * @minItems 2
           * @maxItems 2
           */
          lines: [number, number];
          citation: string;
          quote: string;
        }[];
      }[];
      lanes: {
        [k: string]: {
          /**
           * skipped: not needed for this query or mode; off: turned off; partial and unavailable come with a reason
           */
          status: "ok" | "partial" | "skipped" | "off" | "unavailable";
          model?: string;
          reason?: string;
        };
      };
    };
  };
  /**
   * Answer a question with the company's own words. Each claim cites a quote that was checked against the document. When the record does not answer, the status is declined and leads holds the closest passages.
   */
  ask: {
    input: {
      question: string;
      source?: string;
    };
    output: {
      status: "answered" | "declined";
      answer: string;
      claims: {
        text: string;
        /**
         * What it cites holds most of its words
         */
        grounded: boolean;
        citations: {
          source: string;
          path: string;
          /**
           * [first, last], counted from 1
           *
           * @minItems 2
           * @maxItems 2
           */
          lines: [number, number];
          citation: string;
          /**
           * The page, slide, row or time in the original
           */
          locator?: string;
          url?: string;
          title: string;
          date: string;
          /**
           * first_seen says nothing about how fresh it is
           */
          date_origin: "document" | "git" | "first_seen";
          /**
           * The page marks itself as outdated
           */
          outdated: boolean;
          /**
           * Reasons for caution, such as: marked outdated
           */
          notices?: string[];
          quote: string;
        }[];
      }[];
      /**
       * When declined, the closest passages
       */
      leads: {
        source: string;
        path: string;
        /**
         * [first, last], counted from 1
         *
         * @minItems 2
         * @maxItems 2
         */
        lines: [number, number];
        citation: string;
        /**
         * The page, slide, row or time in the original
         */
        locator?: string;
        url?: string;
        title: string;
        date: string;
        /**
         * first_seen says nothing about how fresh it is
         */
        date_origin: "document" | "git" | "first_seen";
        /**
         * The page marks itself as outdated
         */
        outdated: boolean;
        /**
         * Reasons for caution, such as: marked outdated
         */
        notices?: string[];
        headings: string[];
        text: string;
        /**
         * Its rank in each lane that found it
         */
        ranks: {
          [k: string]: number;
        };
        /**
         * Other places with the same text
         */
        duplicates?: string[];
      }[];
      /**
       * LOCAL: chosen from the record, with no language model
       */
      provenance: "LOCAL";
      lanes: {
        [k: string]: {
          /**
           * skipped: not needed for this query or mode; off: turned off; partial and unavailable come with a reason
           */
          status: "ok" | "partial" | "skipped" | "off" | "unavailable";
          model?: string;
          reason?: string;
        };
      };
      /**
       * This answer's id in the event log
       */
      event: string;
    };
  };
  /**
   * Read a document, or some of its lines, verbatim and with line numbers. Use it for the context of a citation. When total_lines is past the lines returned, ask for the rest.
   */
  get_document: {
    input: {
      source: string;
      path: string;
      /**
       * [first, last], counted from 1
       *
       * @minItems 2
       * @maxItems 2
       */
      lines?: [number, number];
    };
    output: {
      source: string;
      path: string;
      /**
       * [first, last], counted from 1
       *
       * @minItems 2
       * @maxItems 2
       */
      lines: [number, number];
      title: string;
      date: string;
      /**
       * first_seen says nothing about how fresh it is
       */
      date_origin: "document" | "git" | "first_seen";
      /**
       * The page marks itself as outdated
       */
      outdated: boolean;
      total_lines: number;
      text: string;
    };
  };
  /**
   * List the sources that you can see, with their size and when each was last synced.
   */
  list_sources: {
    input: {};
    output: {
      sources: {
        name: string;
        provider: string;
        /**
         * Shown to admins
         */
        location?: string;
        owner: string;
        added_by: {
          name: string;
          departed: boolean;
        };
        visibility: "private" | "listed" | "organisation";
        /**
         * When listed: who sees it, beside its owner
         */
        audience: string[];
        documents: number;
        passages: number;
        synced_at: string | null;
        /**
         * Why the last sync failed
         */
        error: string | null;
      }[];
    };
  };
  /**
   * Your identity, roles and tools in this brain, and its guidance for agents.
   */
  access_summary: {
    input: {};
    output: {
      principal: string;
      kind: "person" | "agent";
      /**
       * The person whose access you share
       */
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      groups: string[];
      tools: string[];
      guidance: string;
    };
  };
  /**
   * Index a folder or file on the brain's own machine. Adding it again reads only what changed.
   */
  add_folder: {
    input: {
      path: string;
      /**
       * By default, the folder's name
       */
      name?: string;
      /**
       * Principals and group:NAME entries who may see it, beside you. By default, the organisation
       *
       * @maxItems 1000
       */
      audience?: string[];
      /**
       * Wait until vectors are stored too
       */
      embed?: boolean;
    };
    output: {
      source: string;
      added: number;
      updated: number;
      removed: number;
      unchanged: number;
      skipped: {
        path: string;
        reason: string;
      }[];
      held: {
        path: string;
        category: string;
      }[];
      vectors: {
        status: "ok" | "off" | "unavailable" | "not_requested";
        model?: string;
        reason?: string;
      };
    };
  };
  /**
   * Bring one source up to date: new and changed documents come in, deleted ones leave.
   */
  source_sync: {
    input: {
      source: string;
      /**
       * Wait until vectors are stored too
       */
      embed?: boolean;
    };
    output: {
      source: string;
      added: number;
      updated: number;
      removed: number;
      unchanged: number;
      skipped: {
        path: string;
        reason: string;
      }[];
      held: {
        path: string;
        category: string;
      }[];
      vectors: {
        status: "ok" | "off" | "unavailable" | "not_requested";
        model?: string;
        reason?: string;
      };
    };
  };
  /**
   * Remove a source and erase its documents from the brain. The original files are not touched.
   */
  source_delete: {
    input: {
      source: string;
    };
    output: {
      source: string;
      removed: number;
    };
  };
  /**
   * Let more people and groups see a source, or set its visibility. For its owner, or an admin, who can name a source they do not yet see.
   */
  source_share: {
    input: {
      source: string;
      /**
       * Principals and group:NAME entries to add
       *
       * @maxItems 1000
       */
      grants?: string[];
      /**
       * listed makes grants the whole audience
       */
      visibility?: "private" | "listed" | "organisation";
    };
    output: {
      source: string;
      visibility: "private" | "listed" | "organisation";
      /**
       * When listed: who sees it, beside its owner
       */
      audience: string[];
    };
  };
  /**
   * Take people and groups out of a source's audience. For its owner or an admin.
   */
  source_unshare: {
    input: {
      source: string;
      /**
       * @minItems 1
       * @maxItems 1000
       */
      grants: [string, ...string[]];
    };
    output: {
      source: string;
      visibility: "private" | "listed" | "organisation";
      /**
       * When listed: who sees it, beside its owner
       */
      audience: string[];
    };
  };
  /**
   * Narrow one document: a reader must be among these grants and also see its source. Null lifts it. For the source's owner or an admin.
   */
  document_restrict: {
    input: {
      source: string;
      path: string;
      grants: [string, ...string[]] | null;
    };
    output: {
      restricted: boolean;
    };
  };
  /**
   * Your name, roles and groups as they stand now.
   */
  whoami: {
    input: {};
    output: {
      principal: string;
      kind: "person" | "agent";
      /**
       * The person whose access an agent shares
       */
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      groups: string[];
    };
  };
  /**
   * Create a bearer token, and its principal if that is new. The token is shown once. People make tokens for their own agents; admins for anyone.
   */
  token_create: {
    input: {
      name: string;
      /**
       * The most that this token will ever allow
       *
       * @minItems 1
       * @maxItems 20
       */
      roles: [
        "reader" | "writer" | "reviewer" | "email" | "admin",
        ...("reader" | "writer" | "reviewer" | "email" | "admin")[]
      ];
      /**
       * Groups to join; not for a person's agent, which has the person's
       *
       * @maxItems 1000
       */
      groups?: string[];
      /**
       * The principal is a person, not an agent
       */
      person?: boolean;
      /**
       * The person whose access the agent shares
       */
      for?: string;
      /**
       * A lifetime such as 90d, 12h or 30m, or the last day (UTC) as YYYY-MM-DD
       */
      expires?: string;
    };
    output: {
      token: string;
      id: string;
      principal: string;
      kind: "person" | "agent";
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      expires_at: string | null;
    };
  };
  /**
   * List your own tokens and sessions and those of your agents; admins see everyone's. Never the secrets.
   */
  token_list: {
    input: {};
    output: {
      tokens: {
        id: string;
        kind: "token" | "session";
        principal: string;
        owner: string | null;
        /**
         * The most that it allows; null for a session
         */
        roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[] | null;
        status: "active" | "expired" | "revoked";
        created_by: string;
        created_at: string;
        expires_at: string | null;
      }[];
    };
  };
  /**
   * End a token or session by its id, or all of a principal's by its name, from the next call on every server.
   */
  token_revoke: {
    input: {
      /**
       * A token's id, or a principal's name
       */
      id: string;
    };
    output: {
      revoked: string[];
    };
  };
  /**
   * Bring a token's end forward, for example to let a rotation overlap. It can never be put off.
   */
  token_expire: {
    input: {
      id: string;
      /**
       * A lifetime such as 90d, 12h or 30m, or the last day (UTC) as YYYY-MM-DD
       */
      expires: string;
    };
    output: {
      id: string;
      expires_at: string;
    };
  };
  /**
   * List every person and agent with their roles and groups, those who have left included.
   */
  principal_list: {
    input: {};
    output: {
      principals: {
        name: string;
        kind: "person" | "agent";
        /**
         * The person whose access an agent shares
         */
        owner: string | null;
        roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
        groups: string[];
        /**
         * Through the company's provider
         */
        signs_in: boolean;
        departed: boolean;
      }[];
    };
  };
  /**
   * Add a person without a token. Named by email address, they have these roles and groups when they first sign in.
   */
  person_create: {
    input: {
      name: string;
      /**
       * @maxItems 20
       */
      roles?: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      /**
       * @maxItems 1000
       */
      groups?: string[];
    };
    output: {
      name: string;
      kind: "person" | "agent";
      /**
       * The person whose access an agent shares
       */
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      groups: string[];
      /**
       * Through the company's provider
       */
      signs_in: boolean;
      departed: boolean;
    };
  };
  /**
   * Set a principal's roles, or have it join or leave groups, from the next call on every server.
   */
  principal_update: {
    input: {
      name: string;
      /**
       * Replaces the roles given here; those from the sign-in provider stay
       *
       * @maxItems 20
       */
      roles?: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      /**
       * @maxItems 1000
       */
      add_groups?: string[];
      /**
       * @maxItems 1000
       */
      remove_groups?: string[];
    };
    output: {
      name: string;
      kind: "person" | "agent";
      /**
       * The person whose access an agent shares
       */
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      groups: string[];
      /**
       * Through the company's provider
       */
      signs_in: boolean;
      departed: boolean;
    };
  };
  /**
   * End a principal's sessions, tokens and agents at once, and hand on its sources. What it wrote keeps its name.
   */
  principal_deactivate: {
    input: {
      name: string;
      /**
       * The person who will own, and so see, its sources
       */
      successor?: string;
    };
    output: {
      name: string;
      kind: "person" | "agent";
      /**
       * The person whose access an agent shares
       */
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      groups: string[];
      /**
       * Through the company's provider
       */
      signs_in: boolean;
      departed: boolean;
    };
  };
  /**
   * Let a deactivated principal back in. Its old tokens stay revoked and its sources with their successor.
   */
  principal_reactivate: {
    input: {
      name: string;
    };
    output: {
      name: string;
      kind: "person" | "agent";
      /**
       * The person whose access an agent shares
       */
      owner: string | null;
      roles: ("reader" | "writer" | "reviewer" | "email" | "admin")[];
      groups: string[];
      /**
       * Through the company's provider
       */
      signs_in: boolean;
      departed: boolean;
    };
  };
  /**
   * Read the audit log, newest first: every call, allowed or refused. It never holds questions or content.
   */
  audit_tail: {
    input: {
      limit?: number;
      /**
       * The previous page's next
       */
      before?: number;
      principal?: string;
      action?: string;
      allowed?: boolean;
      since?: string;
    };
    output: {
      entries: {
        id: number;
        at: string;
        principal: string;
        action: string;
        allowed: boolean;
        /**
         * ok, or the error's code
         */
        outcome: string;
        via: string;
        request_id: string | null;
        details: {
          [k: string]: unknown;
        };
      }[];
      /**
       * Pass it as before for the next page
       */
      next: number | null;
    };
  };
  /**
   * Read the brain's settings, defaults included.
   */
  settings_get: {
    input: {};
    output: {
      /**
       * Finds passages by meaning; provider:model or none
       */
      embedder: string;
      /**
       * Orders the best passages; provider:model or none
       */
      reranker: string;
      /**
       * Tells whether a passage holds the answer; provider:model or none
       */
      extractor: string;
      /**
       * What agents are told about using this brain
       */
      guidance: string;
      /**
       * How long audit entries are kept
       */
      audit_retention_days: number;
      /**
       * Requests for each token, on each server
       */
      rate_limit_per_minute: number;
      /**
       * How long a sign-in lasts
       */
      session_hours: number;
    };
  };
  /**
   * Change the settings given and leave the rest. Those named in reset return to their defaults.
   */
  settings_update: {
    input: {
      /**
       * Finds passages by meaning; provider:model or none
       */
      embedder?: string;
      /**
       * Orders the best passages; provider:model or none
       */
      reranker?: string;
      /**
       * Tells whether a passage holds the answer; provider:model or none
       */
      extractor?: string;
      /**
       * What agents are told about using this brain
       */
      guidance?: string;
      /**
       * How long audit entries are kept
       */
      audit_retention_days?: number;
      /**
       * Requests for each token, on each server
       */
      rate_limit_per_minute?: number;
      /**
       * How long a sign-in lasts
       */
      session_hours?: number;
      /**
       * @maxItems 100
       */
      reset?: (
        | "embedder"
        | "reranker"
        | "extractor"
        | "guidance"
        | "audit_retention_days"
        | "rate_limit_per_minute"
        | "session_hours"
      )[];
    };
    output: {
      /**
       * Finds passages by meaning; provider:model or none
       */
      embedder: string;
      /**
       * Orders the best passages; provider:model or none
       */
      reranker: string;
      /**
       * Tells whether a passage holds the answer; provider:model or none
       */
      extractor: string;
      /**
       * What agents are told about using this brain
       */
      guidance: string;
      /**
       * How long audit entries are kept
       */
      audit_retention_days: number;
      /**
       * Requests for each token, on each server
       */
      rate_limit_per_minute: number;
      /**
       * How long a sign-in lasts
       */
      session_hours: number;
    };
  };
  /**
   * Check the database, the models, the sources and the job queue, and say what to do about each fault.
   */
  doctor: {
    input: {
      /**
       * Queue the jobs that gave up again
       */
      retry_jobs?: boolean;
    };
    output: {
      ok: boolean;
      checks: {
        name: string;
        status: "ok" | "warning" | "failed";
        detail: string;
      }[];
    };
  };
}
