import { z } from "zod";
import { type View, visibleSources } from "../../access/index.ts";
import { defineAction } from "../../action/index.ts";
import { isPushProvider } from "../../ingest/index.ts";
import type { JobRunner } from "../../jobs/index.ts";
import type { Classifier } from "../../privacy/index.ts";
import type { ModelSource, Settings } from "../../settings/index.ts";
import { messageOf } from "../../text/errors.ts";
import type { ConnectionServices } from "../services.ts";
import { healthOf, type SourceHealth, STATUSES, sourceHealthSchema } from "./source-health.ts";

interface Services extends ConnectionServices {
  jobs: JobRunner;
  models: ModelSource;
  settings: Settings;
  classifier(): Promise<Classifier | undefined>;
}

const healthSchema = z.object({
  status: z.enum(["empty", "attention", "healthy"]),
  next_step: z.string().nullable().describe("The first of steps"),
  steps: z.array(z.string()).describe("Most urgent first"),
  sources: z.array(sourceHealthSchema),
  freshness: z.object({
    last_sync: z.string().nullable(),
    oldest_sync: z.string().nullable().describe("Of the sources that are synced rather than sent to"),
    newest_document: z.string().nullable(),
  }),
  queues: z.object({
    jobs_queued: z.int(),
    jobs_running: z.int(),
    jobs_dead: z.int(),
    syncs: z.int().describe("Queued or running"),
    quarantined: z.int(),
    vectors_missing: z.boolean(),
  }),
  pending_proposals: z
    .int()
    .describe("Changes to memory: all that you can see if you are a reviewer, or else your own"),
  classifier: z.object({
    name: z.string(),
    status: z.enum(["ok", "floor_only", "unavailable"]),
    detail: z.string().optional(),
  }),
});
type Health = z.infer<typeof healthSchema>;

export const brainHealth = defineAction({
  name: "brain_health",
  title: "Check the brain's health",
  description:
    "Show each source's status, freshness, queues, pending proposals and the classifier, with the next step.",
  role: "admin",
  effect: "read",
  input: z.strictObject({}),
  output: healthSchema,
  async handler(_input, { view, signal }, services: Services) {
    const connected = await services.connections.all();
    const sources: SourceHealth[] = [];
    for (const source of await visibleSources(view)) {
      const connection = connected.find(({ id }) => id === source.id);
      sources.push(await healthOf(source, connection, view, services));
    }
    const jobs = await services.jobs.counts();
    const { embedder } = await services.models.current();
    const facts = {
      sources,
      freshness: await freshnessOf(sources, view),
      queues: {
        jobs_queued: jobs.queued,
        jobs_running: jobs.running,
        jobs_dead: jobs.dead,
        syncs: sources.filter(({ sync }) => sync.state !== "idle").length,
        quarantined: sources.reduce((sum, { held }) => sum + held, 0),
        vectors_missing: embedder ? await view.lacksVectors(embedder.id) : false,
      },
      pending_proposals: await countPending(view),
      classifier: await classifierOf(services, signal),
    };
    const faults = faultsIn(facts);
    const steps = [...faults, ...choresIn(facts)];
    const status: Health["status"] = faults.length > 0 ? "attention" : sources.length === 0 ? "empty" : "healthy";
    return { ...facts, status, steps, next_step: steps[0] ?? null };
  },
});

type Facts = Omit<Health, "status" | "steps" | "next_step">;

function faultsIn({ sources, queues, classifier }: Facts): string[] {
  const ailing = sources
    .filter(({ status, next_step }) => status !== "paused" && next_step)
    .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  return [
    classifier.status === "unavailable" && `The privacy classifier cannot run. ${classifier.detail}`,
    ...ailing.map(({ source, next_step }) => `${source}: ${next_step}`),
    queues.jobs_dead > 0 && "Some jobs gave up. Mend the cause, then run `onrecord doctor --retry-jobs`.",
  ].filter((step) => step !== false);
}

function choresIn({ sources, queues, pending_proposals }: Facts): string[] {
  return [
    sources.length === 0 && "Add a folder with `onrecord add`, or a service with `onrecord connect`.",
    queues.quarantined > 0 && "Review what the privacy screen holds, with `onrecord quarantine`.",
    pending_proposals > 0 && "Review the pending proposals.",
    queues.vectors_missing && queues.jobs_running === 0 && "Some text has no vectors yet. Run `onrecord worker`.",
    ...sources.map(({ source, status, next_step }) => status === "paused" && `${source} is paused. ${next_step}`),
  ].filter((step) => step !== false);
}

async function freshnessOf(sources: SourceHealth[], view: View): Promise<Health["freshness"]> {
  const times = (of: SourceHealth[]): string[] => of.flatMap(({ synced_at }) => synced_at ?? []).sort();
  const { newest } = await view.db
    .selectFrom("documents")
    .select((eb) => eb.fn.max<string | null>("date").as("newest"))
    .where("date_origin", "!=", "first_seen")
    .executeTakeFirstOrThrow();
  return {
    last_sync: times(sources).at(-1) ?? null,
    oldest_sync: times(sources.filter(({ provider }) => !isPushProvider(provider)))[0] ?? null,
    newest_document: newest,
  };
}

async function countPending(view: View): Promise<number> {
  const { count } = await view.db
    .selectFrom("memory_changes")
    .where("status", "=", "pending")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  return count;
}

/** It is not run, since a hosted one charges for that. `doctor` does run it. */
async function classifierOf({ settings, classifier }: Services, signal: AbortSignal): Promise<Health["classifier"]> {
  const { privacy_classifier: name } = await settings.read();
  try {
    return { name, status: (await classifier()) ? "ok" : "floor_only" };
  } catch (error) {
    signal.throwIfAborted();
    return { name, status: "unavailable", detail: messageOf(error) };
  }
}
