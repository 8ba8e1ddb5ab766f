import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { openDialect } from "../../src/store/open-dialect.ts";
import { findDamage } from "../../src/store/sqlite/upkeep.ts";
import { messageOf, OnrecordError } from "../../src/text/errors.ts";
import { drawsFrom } from "../support/generated-text.ts";
import { letLeasesLapse, newPlace, type Opened, type Place, withOpened } from "./brains.ts";
import { derivedFacts, type Facts, storedFacts, without } from "./facts.ts";
import type { Phase, Plan } from "./phases.ts";
import { runVictim } from "./run-victim.ts";

/** If the machine slowed after a single timing, every kill would come early in the work. */
const ROUNDS_PER_TIMING = 4;

export interface Setting {
  rounds: number;
  seed: number;
  /** For scratch files. */
  folder: string;
  /** A PostgreSQL server's URL, for a user who may create databases. Without one, SQLite. */
  server?: string;
}

export interface Tally {
  /** Kills that came after the work began and before its last step returned. */
  midWork: number;
  /** Of those, the ones that left a step's writes stored and the step unacknowledged. */
  midStep: number;
  acknowledgedSteps: number;
  failures: string[];
}

interface CleanRun {
  /** Before the first step, and after each. */
  stages: Facts[];
  end: Facts;
}

/** Kills a process at seeded moments of the phase's work, each time on a new copy of one brain. */
export async function killRounds(phase: Phase, { rounds, seed, folder, server }: Setting): Promise<Tally> {
  const original = await newPlace(folder, server);
  const plan = await phase(original, mkdtempSync(join(folder, "files-")));
  async function onCopy<T>(work: (place: Place) => Promise<T>): Promise<T> {
    const place = await newPlace(folder, server, original);
    return work(place).finally(place.remove);
  }
  try {
    const clean = await onCopy((place) => withOpened(place, (opened) => runCleanly(opened, plan)));
    let workMs = 0;
    const draw = drawsFrom(seed);
    const tally: Tally = { midWork: 0, midStep: 0, acknowledgedSteps: 0, failures: [] };
    for (let round = 0; round < rounds; round++) {
      if (round % ROUNDS_PER_TIMING === 0) ({ workMs = 0 } = await onCopy(({ env }) => runVictim(env, plan.steps)));
      // Each round has its own slice of the work, so that a few of them cover all of it.
      const share = (round + draw()) / rounds;
      await onCopy(async (place) => {
        const outcome = await runVictim(place.env, plan.steps, share * workMs);
        workMs = Math.min(workMs, outcome.workMs ?? Infinity);
        if (outcome.workMs === undefined) tally.midWork += 1;
        tally.acknowledgedSteps += outcome.acknowledged;
        await requireSoundCopy(place);
        if (await withOpened(place, (opened) => recover(opened, plan, clean, outcome.acknowledged))) tally.midStep += 1;
      }).catch((error: unknown) => tally.failures.push(`at ${(100 * share).toFixed(0)}%: ${messageOf(error)}`));
    }
    return tally;
  } finally {
    plan.close?.();
    await original.remove();
  }
}

async function runCleanly(opened: Opened, plan: Plan): Promise<CleanRun> {
  const stages = [await storedFacts(opened)];
  for (const { action, input } of plan.steps) {
    await opened.call(action, input);
    stages.push(await storedFacts(opened));
  }
  return { stages, end: await finalFacts(opened, plan) };
}

/** Rejects unless all three promises hold. Returns whether the kill left writes that nobody was told of. */
async function recover(opened: Opened, plan: Plan, { stages, end }: CleanRun, acknowledged: number): Promise<boolean> {
  requireNone("The database is damaged", await opened.store.checkIntegrity());

  const [told = new Set<string>(), next = told] = stages.slice(acknowledged);
  const found = await storedFacts(opened);
  // The step in flight may have made any of its own changes.
  requireNone(
    "Acknowledged, then lost",
    without(told, found).filter((fact) => next.has(fact)),
  );
  requireNone("Never asked for", without(without(found, told), next));

  await letLeasesLapse(opened);
  for (const [at, { action, input }] of plan.steps.slice(acknowledged).entries()) {
    await opened.call(action, input).catch((error: unknown) => {
      const wasDone = plan.needsWorker && at === 0 && error instanceof OnrecordError && error.code === "conflict";
      if (!wasDone) throw error;
    });
  }
  const rerun = await finalFacts(opened, plan);
  requireNone("The re-run lacks", without(end, rerun));
  requireNone("The re-run adds", without(rerun, end));
  requireNone("The re-run left damage", await opened.store.checkIntegrity());
  return without(found, told).length + without(told, found).length > 0;
}

async function finalFacts(opened: Opened, { needsWorker, queries }: Plan): Promise<Facts> {
  if (needsWorker) {
    const context = { signal: new AbortController().signal, advance() {} };
    for (const chore of opened.brain.chores) await chore.run(context.signal);
    while (await opened.brain.jobs.runNext(context));
  }
  return new Set([...(await storedFacts(opened)), ...(await derivedFacts(opened, queries))]);
}

/** Before the brain is opened again, since that could replace it. */
async function requireSoundCopy(place: Place): Promise<void> {
  const dialect = await openDialect(place);
  const copy = dialect.findUpgradeCopy();
  await dialect.close();
  if (copy) requireNone("The copy from before the upgrade is damaged", findDamage(copy));
}

function requireNone(complaint: string, found: readonly string[]): void {
  if (found.length > 0) throw new Error(`${complaint} (${found.length}): ${found.slice(0, 3).join("; ")}`);
}
