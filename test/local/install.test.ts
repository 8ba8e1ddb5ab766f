import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { brainEnv, scratchFolder, writeFiles } from "../support/brain.ts";
import { runCli, startCli } from "../support/cli.ts";
import { EVERYTHING } from "../support/everything.ts";
import { gitUrlOfCheckout, ROOT, usersNpm } from "../support/install.ts";
import { PATIENTLY } from "../support/jobs.ts";
import { docx } from "../support/office-files.ts";
import { post } from "../support/server.ts";

/** A first run fills npm's cache. */
const PATIENCE_MS = 900_000;
const LEAVE = "# Leave\n\nParental leave is 20 weeks long, on full pay.\n";

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const withInstallScripts = ({ packages }) =>
  Object.keys(packages).filter((path) => packages[path].hasInstallScript && !packages[path].dev);

let folder: string;
let project: string;
let installed: string;
let npm: (cwd: string, ...args: string[]) => Promise<string>;

beforeAll(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "onrecord-install-")));
  const tools = await usersNpm(join(folder, "prebuilds"));
  npm = tools.npm;
  // A newer driver would not match the binary at hand.
  const manifest = { private: true, type: "module", overrides: { "better-sqlite3": tools.driverVersion } };
  project = writeFiles({ "package.json": JSON.stringify(manifest) }, join(folder, "a user's project"));
  installed = join(project, "node_modules", "onrecord");
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function packedFile() {
  // The other tests are running this build, so it must not be made again.
  const packed = await npm(ROOT, "pack", "--ignore-scripts", "--json", "--pack-destination", folder);
  return join(folder, JSON.parse(packed)[0].filename);
}

/** npm installs the development packages and builds for this one, which takes a slow machine over a minute. */
const FROM_GIT = ["a git URL", () => gitUrlOfCheckout(join(folder, "repository")), /^git\+file:/];

describe.each([...(EVERYTHING ? [FROM_GIT] : []), ["npm pack", packedFile, /\.tgz$/]])(
  "installed from %s",
  (_origin, locate, resolved) => {
    // The second install replaces the first, and finds the dependencies in place.
    beforeAll(async () => void (await npm(project, "install", await locate())), PATIENCE_MS);

    const installedCli = () => ({ script: join(installed, readJson(installed, "package.json").bin.onrecord) });

    test("add, ask, demo and serve work", async () => {
      expect(readJson(project, "package-lock.json").packages["node_modules/onrecord"].resolved).toMatch(resolved);
      expect((await npm(project, "exec", "--no", "--", "onrecord", "--version")).trim()).toBe(
        readJson(ROOT, "package.json").version,
      );
      const env = await brainEnv();
      const options = { ...installedCli(), cwd: project };
      const onrecord = async (...args) => {
        const { status, stdout, stderr } = await runCli(env, ["--json", ...args], options);
        expect(status, stderr).toBe(0);
        return JSON.parse(stdout);
      };

      // These two are read by a second process and by a WebAssembly grammar, which must be found from the package.
      const docs = writeFiles({
        "leave.md": LEAVE,
        "a.docx": docx(["Herons nest here."]),
        "a.py": "def heron(): pass",
      });
      expect(await onrecord("add", docs)).toMatchObject({ added: 3, skipped: [] });
      const question = "How long is parental leave?";
      expect((await onrecord("ask", question)).answer).toContain("20 weeks");
      const demo = await onrecord("demo", "--dir", scratchFolder(), "--mails", "0");
      expect(demo.exchanges[0].answer).toContain("carry over up to 5 days");

      const { token } = await onrecord("token", "create", "helper", "--roles", "reader");
      const server = startCli(env, ["serve", "--port", "0"], options);
      await expect.poll(() => server.output.stdout, PATIENTLY).toContain("listening");
      const [url] = /http:\S+/.exec(server.output.stdout);
      expect((await post(url, token, "ask", { question })).body.answer).toContain("20 weeks");
      const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(url)).text());
      expect((await fetch(url + script)).status).toBe(200);
      server.child.kill();
      await server.ended;
    });

    test("the package holds only what users need, and a notice for the code that it bundles", () => {
      const files = readdirSync(installed, { recursive: true })
        .filter((path) => statSync(join(installed, path)).isFile())
        .map((path) => path.replaceAll(sep, "/"))
        .filter((path) => !path.startsWith("node_modules/"));
      const expected = /^(?:dist\/[^/]+\.js|dist\/web\/assets\/[^/]+\.(?:js|css|svg|woff2)|demo\/tarnwick\/.+)$/;
      expect(files.filter((path) => !expected.test(path)).sort()).toEqual([
        "LICENSE",
        "README.md",
        "client/api.generated.d.ts",
        "dist/index.d.ts",
        "dist/licenses.md",
        "dist/web/index.html",
        "dist/web/licenses.md",
        "package.json",
        "skills/onrecord/SKILL.md",
      ]);

      const code = files
        .filter((path) => /^dist\/[^/]+\.js$/.test(path))
        .map((path) => readFileSync(join(installed, path), "utf8"))
        .join("\n");
      const named = (pattern) => [...new Set([...code.matchAll(pattern)].map(([, name]) => name))];
      const bundled = named(/^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
      expect(bundled).toEqual(expect.arrayContaining(["kysely", "zod"]));
      const notices = readFileSync(join(installed, "dist", "licenses.md"), "utf8");
      expect(bundled.filter((name) => !notices.includes(`\n## ${name} - `))).toEqual([]);
      expect(notices).toMatch(/SIL OPEN FONT LICENSE.*Permission is hereby granted/s);

      // Most are loaded only when a format or a service needs them, so running commands would not find one missing.
      const imported = named(/(?:^import .*|\bimport\()"((?:@[\w-]+\/)?\w[\w:.-]*)[^"]*"/gm);
      const { dependencies } = readJson(installed, "package.json");
      expect(imported).toContain("better-sqlite3");
      expect(imported.filter((name) => !isBuiltin(name) && !(name in dependencies))).toEqual([]);
    });
  },
);

test("only the SQLite driver has an install script, in the locked tree and in the one that a user gets", () => {
  for (const owner of [ROOT, project])
    expect(withInstallScripts(readJson(owner, "package-lock.json"))).toEqual(["node_modules/better-sqlite3"]);
});

test("a driver without a usable binary is explained, and the advice mends it", async () => {
  const env = await brainEnv();
  const listSources = () => runCli(env, ["sources"], { script: join(installed, "dist", "cli.js") });
  const advised = { status: 1, stderr: expect.stringContaining("Run `npm rebuild better-sqlite3`") };
  const build = join(project, "node_modules", "better-sqlite3", "build");

  writeFiles({ "Release/better_sqlite3.node": "Not a binary that this Node can load." }, build);
  expect(await listSources()).toMatchObject(advised);
  rmSync(build, { recursive: true });
  expect(await listSources()).toMatchObject(advised);
  await npm(project, "rebuild", "better-sqlite3");
  expect(await listSources()).toMatchObject({ status: 0 });
});

test(
  "the library's documented example compiles against the installed types, and runs with the real embedder",
  async () => {
    const [, example] = /```ts\r?\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs", "library.md"), "utf8"));
    const types = `
    import type { ActionInput, ActionName, ActionOutput, BrainOptions, CallOptions, ErrorCode, LocalBrain } from "onrecord";
    import type { Api } from "onrecord/api";
    declare const brain: LocalBrain;
    export const name: ActionName = "search";
    export const input: ActionInput<"search"> & Api["search"]["input"] = { query: "leave", mode: "keyword" };
    export const options: CallOptions = { signal: AbortSignal.abort(), progress: ({ done, total }) => done / total };
    export const output: ActionOutput<"search"> = await brain.call("search", input, options);
    export const opening: BrainOptions = { env: {}, onDownload: ({ model }) => model.length, onWarning: console.log };
    export const code: ErrorCode = "not_found";
    // @ts-expect-error
    brain.call("serach", input);
    // @ts-expect-error
    brain.call("search", { query: 1 });
    // @ts-expect-error
    output.results[0].path.toFixed();
    // @ts-expect-error
    import("onrecord/dist/index.js");`;
    const compilerOptions = {
      strict: true,
      module: "nodenext",
      target: "es2022",
      types: [],
      skipDefaultLibCheck: true,
    };
    const tsconfig = JSON.stringify({ compilerOptions, include: ["*.ts"] });
    writeFiles(
      { "example.ts": example, "types.ts": types, "tsconfig.json": tsconfig, "handbook/a.md": LEAVE },
      project,
    );

    const env = await brainEnv({ ONRECORD_EMBEDDER: "" });
    const node = (script) => runCli(env, [], { script, cwd: project });
    expect(await node(createRequire(import.meta.url).resolve("typescript/bin/tsc"))).toMatchObject({
      status: 0,
      stdout: "",
    });
    const ran = await node("example.js");
    expect(ran).toMatchObject({ status: 0, stdout: expect.stringMatching(/^answered .*20 weeks.*a\.md \[ 3, 3 \]/s) });
    const hybrid = ["search", "maternity", "--mode", "hybrid", "--json"];
    const found = await runCli(env, hybrid, { script: join(installed, "dist", "cli.js") });
    expect(JSON.parse(found.stdout).results).toMatchObject([{ path: "a.md", ranks: { vector: 1 } }]);
  },
  PATIENCE_MS,
);
