import type { MiddlewareHandler } from "hono";
import type { Dispatch } from "../action/index.ts";
import { ACTIONS } from "../root/index.ts";
import { Busy, type Queue, WorkLimit } from "../text/work-limit.ts";
import type { HttpEnv, ServerParts } from "./context.ts";

const PROBES = new Set(["/healthz", "/metrics"]);
const MOST_PROBES = 16;
/** Writes take turns, so they get only this share of the places and cannot crowd out reads. */
const SHARE_FOR_WRITES = 1 / 4;
const WRITES = new Set<string>(ACTIONS.filter(({ effect }) => effect !== "read").map(({ name }) => name));

export interface Admission {
  /** Holds a place until the reply begins. It comes before authentication, which already needs the database. */
  requests: MiddlewareHandler<HttpEnv>;
  /** Holds a place until the action ends, which is later when the reply streams or the client has gone. */
  dispatch: Dispatch;
  queues: Readonly<Record<string, Queue>>;
}

/** Work beyond a bound is refused at once. Made to wait, a keyword search would stand behind calls that need a model. */
export function createAdmission({ brain, config: { maxRequests } }: ServerParts): Admission {
  const requests = new WorkLimit(maxRequests, "requests are in flight");
  const probes = new WorkLimit(MOST_PROBES, "health checks are in flight");
  const calls = new WorkLimit(maxRequests, "calls are in progress");
  const writes = new WorkLimit(Math.ceil(maxRequests * SHARE_FOR_WRITES), "writes are waiting");
  return {
    requests: (c, next) => (PROBES.has(c.req.path) ? probes : requests).run(next),
    async dispatch(caller, name, input, options) {
      if (brain.audit.depth >= brain.audit.limit) throw new Busy("audit entries are waiting for the database");
      const call = (): ReturnType<Dispatch> => calls.run(() => brain.dispatch(caller, name, input, options));
      return WRITES.has(name) ? writes.run(call) : call();
    },
    queues: { requests, calls, writes, audit: brain.audit, models: brain.modelWork },
  };
}
