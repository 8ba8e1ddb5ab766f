import { defineConfig } from "tsdown";
import { licenceNotices } from "./scripts/licence-notices.ts";

export default defineConfig({
  entry: {
    cli: "src/cli.ts",
    index: "src/index.ts",
    "model-process": "src/models/model-process.ts",
    "reader-process": "src/readers/isolation/reader-process.ts",
  },
  // Every command needs these two, and loading their 360 files one by one took a third of its start.
  deps: { alwaysBundle: ["kysely", "zod"], neverBundle: [/api\.generated/] },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  // The library's types are all written out, so they need no run of the compiler.
  dts: { entry: "src/index.ts", oxc: true },
  // Vite's notices for the web app cover its code, but not its font.
  plugins: [licenceNotices({ also: ["@fontsource-variable/inter"] })],
  // Leaves the web app, which Vite builds into dist/web.
  clean: ["dist/*.js"],
  logLevel: "warn",
});
