import { execFileSync } from "node:child_process";
import { renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { newBrain, scratchFolder, writeFiles } from "./support/brain.ts";
import { startFakeEmbeddingsApi } from "./support/fake-embeddings-api.ts";
import { storedText } from "./support/stored-text.ts";

const pathsFor = async (brain, query) =>
  (await brain.call("search", { query, mode: "keyword", limit: 50 })).results.map(({ path }) => path).sort();

async function brainWithEndpoint() {
  const api = await startFakeEmbeddingsApi();
  const brain = await newBrain({ ONRECORD_EMBEDDER: "openai-compatible:m", ONRECORD_EMBEDDER_BASE_URL: api.baseUrl });
  return { brain, takeEmbedded: () => api.requests.splice(0).flatMap(({ body }) => body.input) };
}

describe("adding a folder again", () => {
  test("touches only what changed, and deleted files leave", async () => {
    const brain = await newBrain();
    const path = writeFiles({ "a.md": "Otters swim.", "b.md": "Badgers dig.", "c.md": "Herons wade." });
    expect(await brain.call("add_folder", { path })).toMatchObject({ source: "docs", added: 3, skipped: [], held: [] });

    writeFiles({ "a.md": "Otters dive.", "d.md": "Wrens sing." }, path);
    rmSync(join(path, "b.md"));
    utimesSync(join(path, "c.md"), 1, 1);
    expect(await brain.call("add_folder", { path })).toMatchObject({ added: 1, updated: 1, removed: 1, unchanged: 1 });
    expect(await pathsFor(brain, "swim badgers")).toEqual([]);
    expect(await pathsFor(brain, "dive herons wrens")).toEqual(["a.md", "c.md", "d.md"]);
  });

  test("embeds only new text, and cites a moved passage at its new lines", async () => {
    const { brain, takeEmbedded } = await brainWithEndpoint();
    const path = writeFiles({ "a.md": "# Animals\n\n## Otters\n\nOtters swim.\n" });
    await brain.call("add_folder", { path });
    takeEmbedded();

    writeFiles({ "a.md": "# Animals\n\n## Wrens\n\nWrens sing.\n\n## Otters\n\nOtters swim.\n" }, path);
    await brain.call("add_folder", { path });
    expect(takeEmbedded()).toEqual(["Animals > Wrens\nWrens sing."]);
    const { results } = await brain.call("search", { query: "otters", mode: "keyword" });
    expect(results.map(({ citation }) => citation)).toEqual(["docs:a.md#L7-L9"]);

    renameSync(join(path, "a.md"), join(path, "b.md"));
    await brain.call("add_folder", { path });
    expect(takeEmbedded()).toEqual([]);
  });

  test("after an interruption, finishes what was left", async () => {
    const brain = await newBrain();
    const files = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`${n}.md`, `Page number ${n}.`]));
    const path = writeFiles(files);
    const stop = new AbortController();
    const progress = ({ done }) => done > 450 && stop.abort();
    await expect(brain.call("add_folder", { path }, { signal: stop.signal, progress })).rejects.toThrow(/abort/);

    const resumed = await brain.call("add_folder", { path });
    expect(resumed.unchanged).toBeGreaterThan(0);
    expect(resumed.added + resumed.unchanged).toBe(500);
    expect((await brain.call("search", { query: "page" })).lanes.vector.status).toBe("ok");
  });

  test("when the folder has gone, is an error that deletes nothing", async () => {
    const brain = await newBrain();
    const path = writeFiles({ "a.md": "Otters swim." });
    await brain.call("add_folder", { path });
    rmSync(path, { recursive: true });
    await expect(brain.call("add_folder", { path })).rejects.toThrow(/does not exist/);
    await expect(brain.call("source_sync", { source: "docs" })).rejects.toThrow(/does not exist/);
    expect(await pathsFor(brain, "otters")).toEqual(["a.md"]);
    expect((await brain.call("list_sources", {})).sources[0].error).toMatch(/does not exist/);
    expect(await brain.call("doctor", {})).toMatchObject({ ok: false });
  });

  test("when a file has turned unreadable, keeps its last good version", async () => {
    const brain = await newBrain();
    const path = writeFiles({ "a.md": "Otters swim." });
    await brain.call("add_folder", { path });
    writeFiles({ "a.md": Buffer.from([0x89, 0, 1, 2, 0, 0, 0, 3, 0xff, 0, 0, 0, 0, 7]) }, path);
    expect(await brain.call("add_folder", { path })).toMatchObject({ removed: 0, skipped: [{ path: "a.md" }] });
    expect(await pathsFor(brain, "otters")).toEqual(["a.md"]);
  });
});

test("paths are identities, and a second folder of the same name is a second source", async () => {
  const brain = await newBrain();
  const names = ["README.md", "a/README.md", "b/README.md", "résumé.md", "resume.md", "日本語.md", "中文.md"];
  const first = await brain.add(Object.fromEntries(names.map((name, n) => [name, `Otter number ${n}.`])));
  const second = await brain.add({ "README.md": "Otter of the second folder." });
  expect(second.source).not.toBe(first.source);
  expect(await pathsFor(brain, "otter")).toEqual([...names, "README.md"].sort());
  const decomposed = await brain.call("get_document", { source: "docs", path: "résumé.md".normalize("NFD") });
  expect(decomposed.text).toBe("1: Otter number 3.");
  await expect(brain.add({ "x.md": "Other." }, { name: "docs" })).rejects.toMatchObject({ code: "conflict" });
});

test("ignore files are honoured at every level, also above the folder", async () => {
  const brain = await newBrain();
  const pages = ["keep", "drafts/a", "sub/local", "sub/keep", "scratch.tmp", "wanted.tmp", "outer", "node_modules/x"];
  const repository = writeFiles({
    ".git/HEAD": "",
    ".gitignore": "outer.md\n",
    "docs/.gitignore": "drafts/\r\n*.tmp.md\r\n",
    "docs/.onrecordignore": "\ufeff!wanted.tmp.md\n",
    "docs/sub/.onrecordignore": "/local.md\n",
    ...Object.fromEntries(pages.map((page) => [`docs/${page}.md`, `Otter in ${page}.`])),
  });
  await brain.call("add_folder", { path: join(repository, "docs") });
  expect(await pathsFor(brain, "otter")).toEqual(["keep.md", "sub/keep.md", "wanted.tmp.md"]);
});

test("links are reported and never followed out of the folder", async () => {
  const brain = await newBrain();
  const outside = writeFiles({ "private.md": "Otter outside." });
  const path = writeFiles({ "a.md": "Otter inside." });
  symlinkSync(outside, join(path, "folder"));
  symlinkSync(join(outside, "private.md"), join(path, "file.md"));
  symlinkSync(path, join(path, "loop"));
  const { skipped } = await brain.call("add_folder", { path });
  expect(skipped.map((file) => file.path)).toEqual(["file.md", "folder", "loop"]);
  expect(await pathsFor(brain, "otter")).toEqual(["a.md"]);
});

test("a document's date is its own, else its commit's, else labelled as first seen", async () => {
  const brain = await newBrain();
  const repository = scratchFolder();
  const path = writeFiles({ "own.md": "---\ndate: 2020-02-03\n---\nA.", "é b.md": "B." }, join(repository, "docs"));
  const git = (...args) =>
    execFileSync("git", ["-C", repository, "-c", "user.name=T", "-c", "user.email=t@example.com", ...args]);
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Add", "--date", "2021-04-05T12:00:00Z");
  writeFiles({ "new.md": "C." }, path);
  await brain.call("add_folder", { path });
  const read = (file) => brain.call("get_document", { source: "docs", path: file });
  expect(await read("own.md")).toMatchObject({ date: "2020-02-03", date_origin: "document" });
  expect(await read("é b.md")).toMatchObject({ date: "2021-04-05", date_origin: "git" });
  expect(await read("new.md")).toMatchObject({ date_origin: "first_seen" });
});

test("secrets in documents and questions are never stored, embedded or audited", async () => {
  const { brain, takeEmbedded } = await brainWithEndpoint();
  const secrets = [`ghp_${"q7Zk".repeat(9)}`, "vexingquokka91", "marmosetjinx44"];
  const page = `# Deploy\n\nThe deploy token is ${secrets[0]} for now.\n\nDB_PASSWORD=${secrets[1]}\n\nUse postgres://app:${secrets[2]}@db/app\n`;
  await brain.add({ "deploy.md": page });
  const reply = await brain.call("ask", { question: `Is the deploy token ${secrets[0]}?` });
  await brain.call("search", { query: "x", source: secrets[0] }).catch(() => {});
  await brain.audit.flush();

  const { text } = await brain.call("get_document", { source: "docs", path: "deploy.md", lines: [5, 5] });
  expect(text).toMatch(/^5: DB_PASSWORD=\[redacted/);
  const everything = `${await storedText(brain.env)}${JSON.stringify([takeEmbedded(), reply]).toLowerCase()}`;
  expect(everything).toContain("deploy token");
  for (const secret of secrets) expect(everything).not.toContain(secret.toLowerCase().slice(-10));
});

test("removing a source erases its text, old versions and logged quotes", async () => {
  const brain = await newBrain();
  const path = writeFiles({ "quagga.md": "The office mascot is called Zibellino." });
  await brain.call("add_folder", { path });
  writeFiles({ "quagga.md": "The office mascot is called Xylobium." }, path);
  await brain.call("add_folder", { path });
  expect((await brain.call("ask", { question: "What is the office mascot called?" })).answer).toContain("Xylobium");
  expect(await storedText(brain.env)).toContain("xylobium");

  expect(await brain.call("source_delete", { source: "docs" })).toEqual({ source: "docs", removed: 1 });
  expect(await brain.call("list_sources", {})).toEqual({ sources: [] });
  expect(await storedText(brain.env)).not.toMatch(/ibellino|ylobium|uagga/);
  expect(await brain.call("add_folder", { path })).toMatchObject({ source: "docs", added: 1 });
});

test("get_document numbers lines, pages a long document and refuses a range outside it", async () => {
  const brain = await newBrain();
  await brain.add({ "long.txt": Array.from({ length: 5000 }, (_, n) => `Line ${n + 1} of it.`).join("\r\n") });
  const read = (lines) => brain.call("get_document", { source: "docs", path: "long.txt", lines });
  expect((await read([2, 3])).text).toBe("2: Line 2 of it.\n3: Line 3 of it.");
  const page = await read();
  expect(page.total_lines).toBe(5000);
  expect(page.lines[1]).toBeLessThan(5000);
  expect((await read([4999, 9000])).lines).toEqual([4999, 5000]);
  await expect(read([6000, 6001])).rejects.toThrow(/1 to 5000/);
  await expect(brain.call("get_document", { source: "docs", path: "../x" })).rejects.toMatchObject({
    code: "not_found",
  });
});
