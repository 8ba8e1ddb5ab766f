import { randomUUID } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Dispatch } from "../action/index.ts";
import { scrubSecrets } from "../privacy/index.ts";
import { ACTIONS } from "../root/index.ts";
import { OnrecordError } from "../text/errors.ts";
import type { Admission } from "./admission.ts";
import type { HttpEnv, ServerParts } from "./context.ts";

const QUEUE_FIGURES = [
  ["depth", "Work that waits or runs now"],
  ["peak", "The greatest depth since the server started"],
  ["limit", "The depth at which more work is refused"],
] as const;
const BUCKETS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60];

export interface Observer {
  registry: Registry;
  /** Times and logs each request. Neither its query string nor its body is ever logged. */
  requests: MiddlewareHandler<HttpEnv>;
  /** The brain's dispatcher, timed. */
  dispatch: Dispatch;
}

/** Labels come from closed sets, so that no caller's text ends up in a metric. */
export function createObserver({ brain, log }: ServerParts, admission: Admission): Observer {
  const registry = new Registry();
  const histogram = (name: string, help: string, labelNames: string[]): Histogram =>
    new Histogram({ name, help, labelNames, buckets: BUCKETS, registers: [registry] });
  const requests = histogram("onrecord_http_request_duration_seconds", "HTTP requests", ["route", "status"]);
  const calls = histogram("onrecord_action_duration_seconds", "Calls of actions", ["action", "via", "outcome"]);
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: "onrecord_jobs",
    help: "Background jobs by state",
    labelNames: ["state"],
    registers: [registry],
    async collect() {
      for (const [state, count] of Object.entries(await brain.jobs.counts())) this.set({ state }, count);
    },
  });
  for (const [figure, help] of QUEUE_FIGURES) {
    new Gauge({
      name: `onrecord_queue_${figure}`,
      help,
      labelNames: ["queue"],
      registers: [registry],
      collect() {
        for (const [name, queue] of Object.entries(admission.queues)) this.set({ queue: name }, queue[figure]);
      },
    });
  }

  return {
    registry,
    async requests(c, next) {
      // The caller chooses the id, and it goes into the log and the audit.
      if (scrubSecrets(c.get("requestId")) !== c.get("requestId")) {
        c.set("requestId", randomUUID());
        c.header("X-Request-Id", c.get("requestId"));
      }
      const stop = requests.startTimer();
      await next();
      const labels = { route: routePath(c, -1), status: c.res.status };
      const ms = Math.round(stop(labels) * 1000);
      const principal = c.get("credential")?.principal.name;
      const line = {
        request_id: c.get("requestId"),
        method: c.req.method,
        ...labels,
        action: c.get("action"),
        principal,
        ms,
      };
      log[labels.route === "/healthz" && c.res.ok ? "debug" : "info"](line, "request");
    },
    async dispatch(caller, name, input, options) {
      const stop = calls.startTimer({ action: knownAction(name) ?? "unknown", via: options?.via ?? "" });
      try {
        const output = await admission.dispatch(caller, name, input, options);
        stop({ outcome: "ok" });
        return output;
      } catch (error) {
        stop({ outcome: error instanceof OnrecordError ? error.code : "internal" });
        throw error;
      }
    },
  };
}

export function knownAction(name: string | undefined): string | undefined {
  return ACTIONS.find((action) => action.name === name)?.name;
}
