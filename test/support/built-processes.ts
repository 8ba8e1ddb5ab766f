// The product forks its model and reader processes from source when it runs from source. Through tsx each takes a
// second to start, so the tests fork the built ones, as users do. vitest.config.ts loads this only if the build is current.
import childProcess from "node:child_process";
import { existsSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join } from "node:path";
import { CLI } from "./cli.ts";

// This runs before each test file, in a process that serves many.
if (childProcess.fork.name !== "forkBuilt") {
  const { fork } = childProcess;
  childProcess.fork = function forkBuilt(script, options, ...rest) {
    const built = join(dirname(CLI), `${basename(String(script), ".ts")}.js`);
    if (!String(script).endsWith("-process.ts") || !existsSync(built)) return fork(script, options, ...rest);
    const execArgv = options.execArgv.filter((flag, at, all) => flag !== "--import" && all[at - 1] !== "--import");
    return fork(built, { ...options, execArgv });
  };
  syncBuiltinESMExports();
}
