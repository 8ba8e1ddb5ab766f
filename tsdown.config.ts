import { defineConfig, type UserConfig } from "tsdown";
import { licenceNotices } from "./scripts/licence-notices.ts";

const shared = {
  // Every command needs these, and loading their 400 files one by one took a third of its start.
  deps: {
    alwaysBundle: ["commander", "env-paths", "fastest-levenshtein", "kysely", "stemmer", "zod"],
    neverBundle: [/api\.generated/],
  },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: false,
  // No module is imported for its effects, so an `index.ts` brings in only what is used of it.
  treeshake: { moduleSideEffects: [{ test: /\.ts$/, sideEffects: false }] },
  // Leaves the web app, which Vite builds into dist/web.
  clean: ["dist/*.js"],
  logLevel: "warn",
} satisfies UserConfig;

export default defineConfig([
  {
    ...shared,
    entry: { program: "src/cli/program.ts", index: "src/index.ts" },
    // The library's types are all written out, so they need no run of the compiler.
    dts: { entry: "src/index.ts", oxc: true },
    // Vite's notices for the web app cover its code, but not its font.
    plugins: [licenceNotices({ also: ["@fontsource-variable/inter"] })],
    outputOptions: {
      // What every command loads is one file: Node takes about a millisecond for each.
      codeSplitting: {
        groups: [{ name: "core", tags: ["$initial"], test: (id) => !/src[\\/]index\.ts$|\.d\.ts$/.test(id) }],
      },
    },
  },
  // Built apart, so that they do not load that file.
  {
    ...shared,
    entry: {
      cli: "src/cli.ts",
      "model-process": "src/models/model-process.ts",
      "reader-process": "src/readers/isolation/reader-process.ts",
      "reading-thread": "src/root/reading-thread.ts",
    },
    deps: { ...shared.deps, neverBundle: [...shared.deps.neverBundle, /cli[\\/]program\.ts$/] },
    outputOptions: { paths: (id) => (id.endsWith("program.ts") ? "./program.js" : id) },
  },
]);
