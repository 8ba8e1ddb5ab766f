import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { LOCAL_USER } from "../../src/access/index.ts";
import { composeBrain } from "../../src/root/index.ts";
import { databaseEnv } from "./database.ts";

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "onrecord-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes `{path: content}` into a folder, by default a new one called `docs`. */
export function writeFiles(files, folder = join(scratchFolder(), "docs")) {
  mkdirSync(folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const REAL_MODELS = { ONRECORD_EMBEDDER: "", ONRECORD_RERANKER: "" };

/** The environment of a new, empty brain on the database under test, with models that need no download. */
export async function brainEnv(overrides = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith("ONRECORD_") || name === "ONRECORD_MODEL_CACHE",
  );
  // Reading extra certificates can treble the time that Node takes to start, and only a download needs them.
  const downloads = Object.keys(REAL_MODELS).some((name) => name in overrides);
  return {
    ...Object.fromEntries(inherited.filter(([name]) => downloads || name !== "NODE_EXTRA_CA_CERTS")),
    ONRECORD_HOME: scratchFolder(),
    ONRECORD_EMBEDDER: "hash",
    ONRECORD_RERANKER: "none",
    ...(await databaseEnv()),
    ...overrides,
  };
}

/** Opens the brain of `env` in this process until the test ends. */
export async function openBrainAt(env) {
  const brain = await composeBrain({ env });
  onTestFinished(() => brain.close());
  const as = (principal) => (name, input, options) => brain.dispatch(principal, name, input, options);
  const call = as(LOCAL_USER);
  const add = (files, options = {}) => call("add_folder", { path: writeFiles(files), ...options });
  return { ...brain, env, as, call, add };
}

export async function newBrain(overrides) {
  return openBrainAt(await brainEnv(overrides));
}

/** A person who is not the local user. */
export function person(name, { groups = [], roles = ["reader"] } = {}) {
  return { name, kind: "person", owner: null, roles, groups };
}
