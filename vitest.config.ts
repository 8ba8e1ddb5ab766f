import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { isBuildStale } from "./scripts/checkout.mjs";
import { EVERYTHING } from "./test/support/everything.ts";
import { findPostgresBin, POSTGRES_FOLDER } from "./test/support/postgres-server.ts";

const shared = {
  include: ["src/**/*.test.ts", "test/**/*.test.ts"],
  // Loading the product afresh for every file would cost more than many of the files do.
  isolate: false,
  setupFiles: isBuildStale() ? [] : ["test/support/built-processes.ts"],
  unstubEnvs: true,
  restoreMocks: true,
  // These only stop a hang: no test asserts on speed.
  testTimeout: 120_000,
  hookTimeout: 300_000,
};
const POSTGRES_ONLY = ["src/store/postgres/**", "test/workers.test.ts"];
/** What these test does not depend on the database. */
const SQLITE_ONLY = [
  "src/{answer,readers,models,privacy,text}/**",
  "test/local/**",
  "test/{following,formats,graph-benchmark,model-answers}.test.ts",
];
/** On PostgreSQL these would take the run past ten minutes. The leak test still calls each of their actions there. */
const SQLITE_UNLESS_ASKED = [
  "test/{answer-policy,ask,browser-sessions,captures,cli,decision-proposals,decision-records,distillation}.test.ts",
  "test/{email,email-gates,email-mailbox,eval,folders,graph,http,language-model,large-graph,load}.test.ts",
  "test/{memory,memory-upkeep,metrics,people,privacy,sign-in,verify}.test.ts",
  "test/connectors/**",
];

const sqlite = { ...shared, name: "sqlite", exclude: POSTGRES_ONLY, provide: { database: "sqlite" } };
const postgres = {
  ...shared,
  name: "postgres",
  exclude: [...SQLITE_ONLY, ...(EVERYTHING ? [] : SQLITE_UNLESS_ASKED)],
  provide: { database: "postgres" },
  globalSetup: "test/support/postgres-setup.ts",
};

const hasPostgres = Boolean(process.env.ONRECORD_TEST_DATABASE_URL || findPostgresBin());
if (!hasPostgres) {
  const advice = `Install it with \`micromamba create -y -p ${POSTGRES_FOLDER} -c conda-forge postgresql pgvector\`, or set ONRECORD_TEST_POSTGRES_BIN or ONRECORD_TEST_DATABASE_URL (docs/postgresql.md).`;
  if (/^(true|1)$/i.test(process.env.CI ?? ""))
    throw new Error(`CI must test on PostgreSQL, and found none. ${advice}`);
  console.warn(`Skipping the tests on PostgreSQL, since none was found. ${advice}`);
}

export default defineConfig({
  test: {
    silent: "passed-only",
    // One more than the cores, since a test often waits for a lease, a poll or another process.
    maxWorkers: availableParallelism() + 1,
    projects: (hasPostgres ? [sqlite, postgres] : [sqlite]).map((test) => ({ test })),
  },
});
