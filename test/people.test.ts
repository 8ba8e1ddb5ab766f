import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { newBrain, openBrainAt, person, writeFiles } from "./support/brain.ts";
import { serve, tokenFor } from "./support/server.ts";
import { storedText } from "./support/stored-text.ts";

const ADMIN = person("root", { roles: ["admin", "reader"] });

/** A brain with a source for the finance group, and a second server that must notice every change. */
async function team() {
  const brain = await newBrain();
  await brain.add({ "plan.md": "The budget is nine." }, { name: "finance", audience: ["group:finance"] });
  const { post } = await serve(await openBrainAt(brain.env));
  const sees = async (token) => (await post(token, "list_sources")).body.sources?.map(({ name }) => name);
  return { brain, post, sees };
}

function travelDays(days) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
}

describe("a token", () => {
  test("is shown once, stored hashed, and ends when revoked or expired", async () => {
    const { brain, post } = await team();
    const [first, second, third] = [
      await brain.call("token_create", { name: "bot", roles: ["reader"] }),
      await brain.call("token_create", { name: "bot", roles: ["reader"], expires: "2d" }),
      await brain.call("token_create", { name: "bot", roles: ["reader"] }),
    ];
    expect(await storedText(brain.env)).not.toContain(first.token.slice(4).toLowerCase());
    expect(JSON.stringify(await brain.call("token_list", {}))).not.toContain(first.token);
    const statuses = () =>
      Promise.all([first, second, third].map(async ({ token }) => (await post(token, "whoami")).status));
    expect(await statuses()).toEqual([200, 200, 200]);

    await brain.call("token_revoke", { id: first.id });
    await brain.call("token_expire", { id: third.id, expires: "5d" });
    await expect(brain.call("token_expire", { id: second.id, expires: "9d" })).rejects.toMatchObject({
      code: "conflict",
    });
    travelDays(3);
    expect(await statuses()).toEqual([401, 401, 200]);
    travelDays(3);
    expect((await brain.call("token_list", {})).tokens.map(({ status }) => status)).toEqual([
      "revoked",
      "expired",
      "expired",
    ]);
  });

  test("can be narrowed by its holder, and a secret sent as a request id is not kept", async () => {
    const { brain, post } = await team();
    const token = await tokenFor(brain, "bot", ["reader", "admin"]);
    const refused = await post(token, "audit_tail", {}, { "onrecord-agent-roles": "reader", "x-request-id": token });
    expect(refused.status).toBe(403);
    const { entries } = await brain.call("audit_tail", { principal: "bot" });
    expect(entries).toMatchObject([{ request_id: refused.headers.get("x-request-id") }]);
    expect(entries[0].request_id).not.toBe(token);
  });

  test("never gains from a later, stronger one of the same principal", async () => {
    const { brain, post } = await team();
    const weak = await tokenFor(brain, "bot", ["reader"]);
    const strong = await tokenFor(brain, "bot", ["admin"]);
    expect((await post(weak, "audit_tail")).status).toBe(403);
    expect((await post(strong, "audit_tail")).status).toBe(200);
  });
});

describe("a person's agent", () => {
  test("follows the person's current groups and roles", async () => {
    const { brain, post, sees } = await team();
    const ada = await tokenFor(brain, "ada", ["reader", "writer"], { person: true, groups: ["finance"] });
    const agent = (await post(ada, "token_create", { name: "helper", roles: ["reader"] })).body.token;
    expect(await sees(agent)).toEqual(["finance"]);
    await brain.call("principal_update", { name: "ada", remove_groups: ["finance"] });
    expect(await sees(agent)).toEqual([]);
    await expect(brain.call("source_share", { source: "finance", grants: ["helper"] })).rejects.toThrow(
      /only what ada/,
    );
    await brain.add({ "a.md": "For the agent alone." }, { name: "direct", audience: ["helper"] });
    expect(await sees(agent)).toEqual([]);
    await brain.call("principal_update", { name: "ada", roles: ["writer"] });
    expect((await post(agent, "list_sources")).status).toBe(403);
  });

  test("outlives neither the token that made it, nor its own deactivation, and is never handed to an admin unasked", async () => {
    const { brain, post } = await team();
    const ada = await brain.call("token_create", { name: "ada", roles: ["reader"], person: true, expires: "1h" });
    const make = (name) => post(ada.token, "token_create", { name, roles: ["reader"] });
    const [first, second] = [(await make("one")).body, (await make("two")).body];
    expect(first.expires_at).toBe(ada.expires_at);
    await expect(brain.as(ADMIN)("token_create", { name: "one", roles: ["reader"] })).rejects.toThrow(/agent of ada/);
    await brain.call("principal_deactivate", { name: "one" });
    expect((await make("one")).status).toBe(409);
    await brain.call("token_revoke", { id: "ada" });
    expect((await post(second.token, "whoami")).status).toBe(401);
  });

  test("is the only token that a person without the admin role can make or manage", async () => {
    const { brain, post } = await team();
    const ada = await tokenFor(brain, "ada", ["reader"], { person: true });
    const bea = await brain.call("token_create", { name: "bea", roles: ["reader"], person: true, groups: ["finance"] });
    const agent = (await post(ada, "token_create", { name: "helper", roles: ["reader"] })).body.token;
    const attempts = [
      [ada, { name: "x", roles: ["admin"] }],
      [ada, { name: "x", groups: ["finance"] }],
      [ada, { name: "x", person: true }],
      [ada, { name: "x", for: "bea" }],
      [ada, { name: "x", for: "local" }],
      [ada, { name: "bea" }],
      [ada, { name: "local-agent" }],
      [ada, { name: "cy@example.com" }],
      [agent, { name: "x" }],
      [bea.token, { name: "helper" }],
    ];
    for (const [token, input] of attempts) {
      const { status } = await post(token, "token_create", { roles: ["reader"], ...input });
      expect([400, 403, 409], JSON.stringify(input)).toContain(status);
    }
    expect((await post(ada, "token_list")).body.tokens.map(({ principal }) => principal)).toEqual(["ada", "helper"]);
    expect((await post(ada, "token_revoke", { id: bea.id })).status).toBe(404);
  });
});

test("deactivating a person ends their tokens and agents, hands on their sources and keeps their name", async () => {
  const { brain, post, sees } = await team();
  const ada = await tokenFor(brain, "ada", ["reader", "admin"], { person: true });
  const agent = await tokenFor(brain, "helper", ["reader"], { for: "ada" });
  const bea = await tokenFor(brain, "bea", ["reader"], { person: true });
  await post(ada, "add_folder", { path: writeFiles({ "a.md": "Notes." }), name: "notes", audience: [] });
  expect(await sees(bea)).toEqual([]);

  const admin = brain.as(ADMIN);
  await expect(admin("principal_deactivate", { name: "ada" })).rejects.toThrow(/successor/);
  expect(await sees(ada)).toEqual(["notes"]);
  expect(await admin("principal_deactivate", { name: "ada", successor: "bea" })).toMatchObject({ departed: true });
  expect((await post(bea, "list_sources")).body.sources).toMatchObject([
    { name: "notes", owner: "bea", visibility: "private", added_by: { name: "ada", departed: true } },
  ]);
  await admin("principal_reactivate", { name: "ada" });
  for (const token of [ada, agent]) expect((await post(token, "whoami")).status).toBe(401);
});

describe("sharing", () => {
  test("moves a source between private, listed and the organisation", async () => {
    const { brain, sees } = await team();
    const ada = await tokenFor(brain, "ada");
    const steps = [
      ["source_share", { grants: ["ada"] }, ["finance"]],
      ["source_unshare", { grants: ["ada"] }, []],
      ["source_share", { visibility: "organisation" }, ["finance"]],
      ["source_share", { visibility: "private" }, []],
    ];
    for (const [action, input, visible] of steps) {
      await brain.call(action, { source: "finance", ...input });
      expect(await sees(ada)).toEqual(visible);
    }
    await expect(brain.call("source_unshare", { source: "finance", grants: ["adda"] })).rejects.toThrow(/not shared/);
  });

  test("is for the owner and admins; an admin reads nothing more until they grant it, on the record", async () => {
    const { brain } = await team();
    const share = { source: "finance", grants: ["root"] };
    const roles = ["reader", "writer"];
    await expect(brain.as(person("ada", { roles, groups: ["finance"] }))("source_share", share)).rejects.toMatchObject({
      code: "forbidden",
    });
    await expect(brain.as(person("bea", { roles }))("source_share", share)).rejects.toMatchObject({
      code: "not_found",
    });

    const admin = brain.as(ADMIN);
    const [{ location }] = (await brain.call("list_sources", {})).sources;
    await expect(admin("add_folder", { path: location, name: "copy" })).rejects.toMatchObject({ code: "forbidden" });
    await expect(admin("token_create", { name: "x", roles, for: "local" })).rejects.toMatchObject({
      code: "forbidden",
    });
    expect((await admin("search", { query: "budget" })).results).toEqual([]);
    await admin("source_share", share);
    expect((await admin("search", { query: "budget" })).results).toHaveLength(1);
    const { entries } = await brain.call("audit_tail", { action: "source_share", principal: "root" });
    expect(entries).toMatchObject([{ allowed: true, details: share }]);
  });

  test("adding a folder around restricted files does not publish them", async () => {
    const brain = await newBrain();
    const path = writeFiles({
      "hr/pay.md": "Bands are secret.",
      "wiki/open.md": "Bands play.",
      "wiki/own.md": "Mine.",
    });
    await brain.call("add_folder", { path: join(path, "hr"), audience: ["group:hr"] });
    await expect(brain.call("add_folder", { path })).rejects.toThrow(/overlaps hr/);
    writeFiles({ ".onrecordignore": "hr/" }, path);
    expect(await brain.call("add_folder", { path })).toMatchObject({ added: 2 });

    await brain.call("document_restrict", { source: "docs", path: "wiki/own.md", grants: ["ada"] });
    await expect(brain.call("add_folder", { path: join(path, "wiki") })).rejects.toMatchObject({ code: "conflict" });
    const copy = brain.as(ADMIN)("add_folder", { path: join(path, "wiki"), audience: [] });
    await expect(copy).rejects.toMatchObject({ code: "forbidden" });
  });

  test("a restricted document stays so through edits, renames and a deletion undone", async () => {
    const brain = await newBrain();
    const path = writeFiles({ "pay.md": "Bands are secret.", "open.md": "Bands play on Friday." });
    const visibleAfterSync = async (who = person("bea")) => {
      await brain.call("add_folder", { path });
      return (await brain.as(who)("search", { query: "bands" })).results.map((result) => result.path).sort();
    };
    await visibleAfterSync();
    await brain.call("document_restrict", { source: "docs", path: "pay.md", grants: ["ada"] });
    const changes = [
      () => writeFiles({ "pay.md": "Bands are very secret." }, path),
      () => renameSync(join(path, "pay.md"), join(path, "wages.md")),
      () => rmSync(join(path, "wages.md")),
      () => writeFiles({ "wages.md": "Bands are back." }, path),
    ];
    for (const change of changes) {
      change();
      expect(await visibleAfterSync()).toEqual(["open.md"]);
    }
    expect(await visibleAfterSync(person("ada"))).toEqual(["open.md", "wages.md"]);
    await brain.call("document_restrict", { source: "docs", path: "wages.md", grants: null });
    expect(await visibleAfterSync()).toEqual(["open.md", "wages.md"]);
  });
});

describe("the audit log", () => {
  test("takes refusals and successes, without questions or paths, and pages", async () => {
    const { brain, post } = await team();
    const ada = await tokenFor(brain, "ada");
    await post(ada, "ask", { question: "Am I being made redundant?" });
    await post(ada, "get_document", { source: "finance", path: "redundant.md" });
    await post(ada, "add_folder", { path: "/etc" }, { "x-request-id": "trace-1" });
    await brain.call("token_revoke", { id: "ada" });
    await post(ada, "search", { query: "redundant" });
    await post(undefined, "search", { query: "redundant" });

    const first = await brain.call("audit_tail", { principal: "ada", limit: 2 });
    const second = await brain.call("audit_tail", { principal: "ada", limit: 2, before: first.next });
    expect([...first.entries, ...second.entries]).toMatchObject([
      { action: "search", allowed: false, outcome: "unauthenticated" },
      { action: "add_folder", allowed: false, outcome: "forbidden", via: "http", request_id: "trace-1" },
      { action: "get_document", outcome: "not_found" },
      { action: "ask", allowed: true, outcome: "ok" },
    ]);
    expect(second.next).toBeNull();
    expect((await brain.call("audit_tail", { allowed: false })).entries).toHaveLength(3);
    expect(JSON.stringify(await brain.call("audit_tail", {}))).not.toContain("redundant");
  });

  test("forgets entries past the retention setting", async () => {
    const brain = await newBrain();
    await brain.call("settings_update", { audit_retention_days: 10 });
    const actionsAfter = async (days) => {
      travelDays(days);
      for (const chore of brain.chores) await chore.run(new AbortController().signal);
      return (await brain.call("audit_tail", {})).entries.map(({ action }) => action);
    };
    expect(await actionsAfter(9)).toEqual(["settings_update"]);
    expect(await actionsAfter(2)).toEqual(["audit_tail"]);
  });
});
