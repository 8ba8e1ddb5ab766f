// The import rules of docs/architecture.md.
const INTERFACES = "cli|mcp|http|demo";
const FEATURES =
  "search|answer|sources|ingest|admin|people|graph|decisions|captures|memory|policy|distillation|email|quality|connections";
const PARTS = "readers|connectors|privacy";
const FOUNDATIONS = "action|access|store|models|jobs|events|settings|net|disk";

const folders = (...names) => `^src/(${names.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("no-unresolved", {}, { couldNotResolve: true }),
    forbid("no-development-packages", {}, { dependencyTypes: ["npm-dev"], dependencyTypesNot: ["type-only"] }),
    forbid(
      "every-folder-has-a-layer",
      { path: "^src/[^/]+/", pathNot: folders(INTERFACES, "root", FEATURES, PARTS, FOUNDATIONS, "text") },
      {},
    ),
    forbid("root-is-below-interfaces", { path: folders("root") }, { path: folders(INTERFACES) }),
    forbid("features-point-down", { path: folders(FEATURES) }, { path: folders(INTERFACES, "root") }),
    forbid("parts-point-down", { path: folders(PARTS) }, { path: folders(INTERFACES, "root", FEATURES, "store") }),
    forbid(
      "foundations-point-down",
      { path: folders(FOUNDATIONS) },
      { path: folders(INTERFACES, "root", FEATURES, "readers", "connectors") },
    ),
    forbid("text-stands-alone", { path: folders("text") }, { path: "^src/", pathNot: folders("text") }),
    forbid(
      "scrubber-stands-on-text",
      { path: folders("privacy") },
      { path: "^src/", pathNot: folders("privacy|text") },
    ),
    forbid(
      "folders-meet-through-index",
      { path: "^src/([^/]+)/" },
      { path: "^src/[^/]+/", pathNot: ["^src/$1/", "^src/text/", "^src/[^/]+/index\\.ts$"] },
    ),
    forbid(
      "search-and-ingest-import-no-feature",
      { path: folders("search|ingest") },
      { path: folders(FEATURES), pathNot: "^src/$1/" },
    ),
    forbid(
      "handlers-never-hold-the-store",
      { path: folders(INTERFACES, FEATURES), pathNot: folders("ingest") },
      { path: [folders("store"), "node_modules/(better-sqlite3|pg)/"] },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.test\\.ts$" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
