import { access, constants } from "node:fs/promises";
import { z } from "zod";
import { MEMORY_SOURCE, type View, visibleSources } from "../access/index.ts";
import { defineAction } from "../action/index.ts";
import { isPushProvider } from "../ingest/index.ts";
import type { JobRunner } from "../jobs/index.ts";
import type { Models } from "../models/index.ts";
import { type Classifier, POLICY_VERSION } from "../privacy/index.ts";
import type { ModelSource } from "../settings/index.ts";
import { messageOf } from "../text/errors.ts";
import { type Check, checkSchema } from "./check.ts";
import { checkDatabase, type Database } from "./check-database.ts";
import { checkVectors } from "./check-vectors.ts";

interface Services {
  database: Database;
  models: ModelSource;
  jobs: JobRunner;
  classifier(): Promise<Classifier | undefined>;
}

export const doctor = defineAction({
  name: "doctor",
  title: "Check the brain",
  description: "Check the database, the models, the sources and the job queue, and say what to do about each fault.",
  role: "admin",
  effect: "write",
  audited: ["retry_jobs", "rebuild"],
  input: z.strictObject({
    retry_jobs: z.boolean().default(false).describe("Queue the jobs that gave up again"),
    rebuild: z.boolean().default(false).describe("Build the indexes again from the stored text and vectors"),
  }),
  output: z.object({ ok: z.boolean(), checks: z.array(checkSchema) }),
  async handler({ retry_jobs, rebuild }, { view, signal }, { database, models, jobs, classifier }: Services) {
    if (rebuild) await database.rebuildIndexes();
    const storage = await checkDatabase(database);
    // The other checks would only trip over the same fault.
    if (storage.some(({ status }) => status === "failed")) return { ok: false, checks: storage };
    if (retry_jobs) await jobs.revive();
    const current = await models.current();
    const checks = [
      ...storage,
      ...(await checkModels(current, signal)),
      ...(await checkLanguageModel(models, signal)),
      await checkScreen(classifier, signal),
      ...(await checkSources(view)),
      ...(await checkVectors(view, current.embedder, signal)),
      await checkJobs(jobs),
    ];
    return { ok: checks.every((check) => check.status !== "failed"), checks };
  },
});

/** Each model is really run, which downloads it if need be. */
async function checkModels({ embedder, reranker, extractor }: Models, signal: AbortSignal): Promise<Check[]> {
  const check = async (
    name: string,
    id: string | undefined,
    run: () => Promise<unknown> | undefined,
  ): Promise<Check> => {
    if (id === undefined) return { name, status: "ok", detail: "turned off" };
    try {
      await run();
      return { name, status: "ok", detail: id };
    } catch (error) {
      signal.throwIfAborted();
      return { name, status: "warning", detail: messageOf(error) };
    }
  };
  const [question, text] = ["Does it run?", "It runs."];
  return [
    await check("embedder", embedder?.id, () => embedder?.embed([question], "query", signal)),
    await check("reranker", reranker?.id, () => reranker?.score(question, [text], signal)),
    await check("extractor", extractor?.id, () => extractor?.extract(question, [text], signal)),
  ];
}

async function checkLanguageModel(models: Services["models"], signal: AbortSignal): Promise<Check[]> {
  const name = "language model";
  try {
    const model = await models.languageModel();
    await model?.converse(
      { system: "Reply with one word.", messages: [{ role: "user", content: "Ready?" }], tools: [] },
      signal,
    );
    return model ? [{ name, status: "ok", detail: model.id }] : [];
  } catch (error) {
    signal.throwIfAborted();
    return [{ name, status: "warning", detail: messageOf(error) }];
  }
}

async function checkScreen(choose: Services["classifier"], signal: AbortSignal): Promise<Check> {
  const name = "privacy screen";
  try {
    const classifier = await choose();
    await classifier?.classify({ paragraphs: ["It runs."], kind: "message" }, signal);
    if (classifier)
      return { name, status: "ok", detail: `policy ${POLICY_VERSION}, with the ${classifier.name} classifier` };
    const detail =
      "Only the floor is screening: it misses indirect remarks, and holds conversations that it doubts. Set privacy_classifier to jev or model, or to local with a local embedder.";
    return { name, status: "warning", detail };
  } catch (error) {
    signal.throwIfAborted();
    return { name, status: "warning", detail: messageOf(error) };
  }
}

async function checkSources(view: View): Promise<Check[]> {
  const sources = await visibleSources(view);
  if (sources.length === 0)
    return [{ name: "sources", status: "warning", detail: "None yet. Run `onrecord add FOLDER`." }];
  return Promise.all(
    sources.map(async ({ name: sourceName, provider, location, synced_at, last_error }): Promise<Check> => {
      const name = `source ${sourceName}`;
      if (isPushProvider(provider) || provider === MEMORY_SOURCE)
        return { name, status: last_error ? "warning" : "ok", detail: last_error ?? location };
      try {
        if (provider === "folder") await access(location, constants.R_OK);
      } catch {
        return { name, status: "failed", detail: `Cannot read ${location}. Bring it back, or remove the source.` };
      }
      if (synced_at && !last_error) return { name, status: "ok", detail: `${location}, synced ${synced_at}` };
      return { name, status: "warning", detail: last_error ?? "Its last sync did not finish. Run `onrecord sync`." };
    }),
  );
}

async function checkJobs(jobs: JobRunner): Promise<Check> {
  const name = "jobs";
  const { queued, running, dead } = await jobs.counts();
  if (dead === 0) return { name, status: "ok", detail: `${queued} queued, ${running} running` };
  return {
    name,
    status: "warning",
    detail: `${dead} gave up. Mend the cause, then run \`onrecord doctor --retry-jobs\`.`,
  };
}
