import { expect, test } from "vitest";
import { newBrain, person } from "./support/brain.ts";
import { expectNotStored } from "./support/screening.ts";
import { post, serve, tokenFor } from "./support/server.ts";

const ROLES = ["reader", "writer"];
const NOTE = { kind: "slack", content: "Ada: We moved the depot to Leeds." };
const search = async (call, query = "depot") => (await call("search", { query, mode: "keyword" })).results;
const textOf = async (call, { source, path }) =>
  (await call("capture_get", { source, path, exact: true })).capture.text;

test("an import is private to its author's person, says where it came from, and repeats to no effect", async () => {
  const brain = await newBrain();
  const [ada, bob] = ["ada", "bob"].map((name) => brain.as(person(name, { roles: ROLES })));
  const agent = brain.as({ name: "helper", kind: "agent", owner: "ada", roles: ROLES, groups: [] });
  const about = { place: "#ops", date: "2025-03-04T10:00:00Z", url: "https://chat.example.com/1" };
  const receipt = await agent("import_capture", { ...NOTE, ...about });
  expect(receipt).toMatchObject({ disposition: "allowed", source: "captures-ada" });
  expect(await ada("import_capture", { ...NOTE, ...about })).toEqual(receipt);
  expect(await search(ada)).toMatchObject([{ ...about, date: "2025-03-04", provider: "manual", path: receipt.path }]);
  expect((await ada("capture_list", {})).captures).toHaveLength(1);
  expect(await search(bob)).toEqual([]);
  expect((await bob("capture_list", {})).captures).toEqual([]);
  await expect(bob("import_capture", { ...NOTE, source: receipt.source })).rejects.toMatchObject({ code: "not_found" });
  expect(await brain.call("source_sync", { source: receipt.source })).toMatchObject({ removed: 0 });
  expect(await search(ada)).toHaveLength(1);
});

test("importing needs the write grant, and nobody replaces another's capture", async () => {
  const brain = await newBrain();
  await brain.call("source_create", { name: "team", provider: "manual", writers: ["group:ops"] });
  await brain.add({ "a.md": "Parcels." });
  const [ada, bob] = [["ops"], []].map((groups, index) => brain.as(person(`p${index}`, { roles: ROLES, groups })));
  const input = { ...NOTE, source: "team", id: "1" };
  await expect(bob("import_capture", input)).rejects.toMatchObject({ code: "forbidden" });
  await expect(bob("source_update", { source: "team", writers: ["p1"] })).rejects.toMatchObject({ code: "forbidden" });
  await expect(brain.call("import_capture", { ...NOTE, source: "docs" })).rejects.toMatchObject({ code: "conflict" });
  await ada("import_capture", input);
  await brain.call("source_update", { source: "team", writers: ["p1"] });
  await bob("import_capture", { ...input, content: "The depot is in York." });
  await bob("import_capture", { ...input, content: "The depot is in Hull." });
  expect((await search(bob)).map(({ text }) => text).sort()).toEqual([NOTE.content, "The depot is in Hull."]);
});

test("a transcript is for its participants, known by address and never by display name", async () => {
  const brain = await newBrain();
  for (const name of ["ada@example.com", "bob"]) await tokenFor(brain, name, ROLES, { person: true });
  await brain.call("source_create", { name: "meetings", provider: "manual" });
  const receipt = await brain.call("import_transcript", {
    source: "meetings",
    title: "Depot review",
    participants: [{ name: "Ada Lovelace", email: "Ada@example.com" }, { name: "bob" }, "Cy <kqzxwjvbmp@example.org>"],
    segments: [{ speaker: "Ada Lovelace", text: "The depot opens\nin May.", start: 0 }],
    tags: ["logistics"],
    metadata: { room: "4", raw: "Wzqxjkvbmh", zoom: { Attendees: ["Jzqxwkvbmd"] } },
  });
  expect(receipt.readers).toEqual(["ada@example.com", "local"]);
  expect(await search(brain.as(person("ada@example.com")), "logistics")).toMatchObject([{ place: "Depot review" }]);
  expect(await search(brain.as(person("bob")))).toEqual([]);
  const { capture } = await brain.call("capture_get", { source: "meetings", path: receipt.path, exact: true });
  expect(capture.metadata).toEqual({ room: "4", zoom: {} });
  expect(capture.text).toBe("Ada Lovelace: The depot opens in May.\n\nParticipants: Ada Lovelace, bob, Cy");
  await expectNotStored(brain, "kqzxwjvbmp", "Wzqxjkvbmh", "Jzqxwkvbmd");
});

test("Markdown keeps its contacts, which previews hide, and a bad batch stores nothing", async () => {
  const brain = await newBrain();
  const content = "# Depot\n\nWrite to depot@example.com.\n\n## Pay\n\nIvo's salary is £61,000.\n";
  const file = { path: "ops\\depot.md", content };
  for (const files of [
    [file, file],
    [file, { ...file, path: "../up.md" }],
    Array.from({ length: 101 }, (_, n) => ({ content, path: `${n}.md` })),
  ]) {
    await expect(brain.call("import_markdown", { files })).rejects.toMatchObject({ code: "invalid_input" });
  }
  expect(await search(brain.call)).toEqual([]);
  const { source, files } = await brain.call("import_markdown", { files: [file] });
  expect(files).toEqual([
    { path: "ops/depot.md", disposition: "allowed", held: [{ category: "compensation", lines: [5, 8] }] },
  ]);
  expect(await textOf(brain.call, { source, path: "ops/depot.md" })).toContain("depot@example.com");
  expect((await brain.call("capture_list", {})).captures[0].preview).toBe(
    "# Depot Write to [redacted:email]. [redacted:withheld]",
  );
});

test("sanitising drops recruiting and personal life, lets no personnel matter by, and can be switched off", async () => {
  const brain = await newBrain();
  const sanitized = (content) => brain.call("import_capture", { kind: "transcript", content, sanitize: true });
  const chat = "Ada: My kids loved the beach.";
  const mixed = await sanitized(`${chat}\nBob: Selma is a strong hire.\nAda: The release candidate ships on Monday.`);
  expect(await textOf(brain.call, mixed)).toBe("\n\nAda: The release candidate ships on Monday.");
  expect(await textOf(brain.call, await sanitized(chat))).toMatch(/^Nothing .* was left/);
  expect(await sanitized("Bob: My wife says Ivo was diagnosed with cancer.\nAda: How long has he got?")).toMatchObject({
    disposition: "quarantined",
  });
  await brain.call("settings_update", { sanitizing: false });
  expect(await textOf(brain.call, await sanitized(`${chat} Truly.`))).toContain("beach");
});

test("a webhook's token is stored hashed, and opens only its own source", async () => {
  const brain = await newBrain();
  const { url } = await serve(brain);
  const chat = await brain.call("source_create", { name: "team chat", provider: "generic" });
  const clips = await brain.call("source_create", { name: "clips", provider: "clips", config: { sanitize: true } });
  const push = async ({ webhook }, token, body) => {
    const response = await fetch(url + webhook, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  };
  expect(await push(chat, chat.token, { ...NOTE, source: "clips" })).toMatchObject({
    status: 200,
    source: "team chat",
  });
  expect(
    await push(clips, clips.token, { segments: [{ text: "The depot is full." }, { text: "My dog is well." }] }),
  ).toMatchObject({ disposition: "allowed" });
  expect((await search(brain.as(person("bob")), "depot dog")).map(({ text }) => text).sort()).toEqual([
    NOTE.content,
    "The depot is full.",
  ]);
  expect(await push(chat, chat.token, [NOTE])).toMatchObject({ status: 400 });
  expect(await push(chat, clips.token, NOTE)).toMatchObject({ status: 401 });
  expect((await post(url, chat.token, "search", { query: "depot" })).status).toBe(401);

  const renewed = await brain.call("source_update", { source: "team chat", new_token: true });
  expect(await push(chat, chat.token, NOTE)).toMatchObject({ status: 401 });
  expect(await push(chat, renewed.token, NOTE)).toMatchObject({ status: 200 });
  await expectNotStored(brain, chat.token, clips.token, renewed.token);
});
