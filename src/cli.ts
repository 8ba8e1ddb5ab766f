#!/usr/bin/env node
import module from "node:module";
import { join } from "node:path";
import envPaths from "env-paths";

// Node 22 can keep compiled code, but only of what is loaded afterwards. Its default folder is one that others can write to.
if ("enableCompileCache" in module && typeof module.enableCompileCache === "function")
  module.enableCompileCache(join(envPaths("onrecord", { suffix: "" }).cache, "compiled"));

const { runCli } = await import("./cli/program.ts");
process.exitCode = await runCli(process.argv.slice(2));
