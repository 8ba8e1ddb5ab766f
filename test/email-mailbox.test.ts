import { join } from "node:path";
import PostalMime from "postal-mime";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp, restore } from "../src/root/index.ts";
import { brainEnv, newBrain, openBrainAt, scratchFolder } from "./support/brain.ts";
import { startCli } from "./support/cli.ts";
import { hasDovecot, PASSWORD, startDovecot } from "./support/dovecot.ts";
import { agent, drafter } from "./support/email.ts";
import { startSmtp } from "./support/smtp-server.ts";

const SUPPORT = "support@shop.example";
const [DRAFTS, SENT] = ["Unfertig ü", "Postausgang"];

const message = (headers, body) =>
  `${Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join("")}\n${body}\n`.replaceAll("\n", "\r\n");
const fromCustomer = (name, more = {}) =>
  message(
    {
      From: `${name} <${name}@example.com>`,
      To: SUPPORT,
      Subject: "A refund, please",
      "Message-ID": `<${name}@x>`,
      ...more,
    },
    "I want my money back.",
  );
const toCustomer = (name, body, more = {}) =>
  message(
    {
      From: SUPPORT,
      To: `${name}@example.com`,
      Subject: "Re: A refund",
      "Message-ID": `<re-${name}@x>`,
      "In-Reply-To": `<${name}@x>`,
      ...more,
    },
    body,
  );

async function contentsOf(client, folder) {
  const { exists } = await client.mailboxOpen(folder);
  const fetched = exists ? await client.fetchAll("1:*", { source: true, flags: true }) : [];
  return Promise.all(
    fetched.map(async ({ uid, flags, source }) => ({ ...(await PostalMime.parse(source)), uid, flags })),
  );
}

test.runIf(hasDovecot())("reviewers work in their own mail program, and an open gate sends by SMTP", async () => {
  const [dovecot, smtp] = [await startDovecot(SUPPORT), await startSmtp(PASSWORD)];
  const brain = await newBrain({
    ONRECORD_IMAP_URL: dovecot.url,
    ONRECORD_IMAP_PASSWORD: PASSWORD,
    ONRECORD_SMTP_URL: smtp.url,
    ONRECORD_SMTP_PASSWORD: PASSWORD,
  });
  const { call } = brain;
  await call("settings_update", { email_gate_window: 3, email_gate_share: 0.6 });
  const sync = () => call("email_sync", {});
  const put = (folder, ...mails) =>
    dovecot.session(async (client) => {
      for (const mail of mails) await client.append(folder, mail);
    });
  const folder = (name) => dovecot.session((client) => contentsOf(client, name));
  const threadOf = async (name) => {
    const { threads } = await call("email_inbox", {});
    return call("email_thread", { thread: threads.find((thread) => thread.name === name).thread });
  };

  await dovecot.session((client) => client.append("INBOX", fromCustomer("Old"), [], new Date("2020-01-01")));
  const hostile = { Subject: "=?utf-8?q?Refund=0D=0ABcc:_eve@example.com?=" };
  await put(
    "INBOX",
    ...["Ada", "Bo", "Cy", "Di"].map((name) => fromCustomer(name)),
    fromCustomer("Ada"),
    fromCustomer("Ed", hostile),
  );
  await put(
    "INBOX",
    fromCustomer("List", { "List-Id": "<news.example>" }),
    "From: <Anon@example.com>\r\nAuto-Submitted: auto-replied\r\n\r\nAway",
  );
  expect(await sync()).toMatchObject({ status: "synced", received: 7, filed: 5, sent: 0, problems: [] });
  expect(await sync()).toMatchObject({ received: 0, filed: 0 });
  expect((await folder("INBOX")).filter(({ flags }) => flags.has("\\Seen"))).toEqual([]);
  const [ada, bo, cy, , ed] = await folder(DRAFTS);
  expect(ada).toMatchObject({
    inReplyTo: "<Ada@x>",
    subject: "Re: A refund, please",
    to: [{ address: "ada@example.com" }],
  });
  expect(ada.flags).toContain("\\Draft");
  expect([ed.subject, ed.bcc]).toEqual(["Re: Refund Bcc: eve@example.com", undefined]);

  // One program keeps the draft's headers, one sends HTML, and one reviewer starts afresh from the draft.
  const html = bo.text
    .trim()
    .split("\n")
    .map((line) => `<div>${line || "<br>"}</div>`)
    .join("");
  await dovecot.session(async (client) => {
    await client.mailboxOpen(DRAFTS);
    await client.messageDelete([cy.uid], { uid: true });
  });
  await put(
    SENT,
    toCustomer(
      "Cy",
      "It is on its way, Cy.\n\n________________________________\nFrom: Cy\nSent: Monday\n\nI want my money back.",
    ),
    toCustomer("Ada", `${ada.text}\nOn Monday, Ada <ada@example.com>\nwrote:\n> I want my money back.`, {
      "Message-ID": ada.messageId,
    }),
    toCustomer(
      "Bo",
      `<style>p{}</style>${html}<div>On Monday, Bo wrote:</div><blockquote>I want my money back.</blockquote>`,
      { "Content-Type": "text/html" },
    ),
    toCustomer("Di", "I rang you just now, so this is settled."),
    toCustomer("Ed", "Can you look at this one?", { To: "boss@shop.example" }),
  );
  await put("INBOX", fromCustomer("Ed", { "Message-ID": "<Ed2@x>", References: "<Ed@x>" }));
  expect(await sync()).toMatchObject({ received: 1, feedback: 3, colleague_replies: 1, filed: 1, removed: 4 });
  expect((await threadOf("Ada")).drafts).toMatchObject([{ edit_distance: 0 }]);
  expect((await threadOf("Bo")).drafts).toMatchObject([{ edit_distance: 0, sent: bo.text.trim() }]);
  expect((await threadOf("Cy")).drafts).toMatchObject([{ sent: "It is on its way, Cy." }]);
  expect((await threadOf("Di")).drafts).toMatchObject([{ withdrawn_because: "colleague_replied" }]);
  expect(await folder(DRAFTS)).toMatchObject([{ inReplyTo: "<Ed2@x>" }]);

  // The gate is open now, but until sending is on a reply that nobody sent would be lost.
  await dovecot.session(async (client) => {
    await client.mailboxOpen("INBOX");
    await client.messageDelete("2:4");
  });
  dovecot.renumber();
  await put("INBOX", fromCustomer("Flo"));
  expect(await sync()).toMatchObject({ received: 1, filed: 1, sent: 0 });
  expect((await threadOf("Flo")).drafts).toMatchObject([{ review_reason: "sending_off" }]);

  await call("settings_update", { email_smtp_sending: true });
  await put("INBOX", fromCustomer("Gus"), fromCustomer("Away", { Precedence: "bulk" }));
  const rounds = await Promise.all([sync(), (await openBrainAt(brain.env)).call("email_sync", {})]);
  expect(rounds[0].sent + rounds[1].sent).toBe(1);
  expect(await sync()).toMatchObject({ sent: 0, feedback: 0, colleague_replies: 0 });
  expect(smtp.received).toMatchObject([{ recipients: ["gus@example.com"], inReplyTo: "<Gus@x>" }]);
  expect(smtp.received[0].headers).toContainEqual(
    expect.objectContaining({ key: "auto-submitted", value: "auto-replied" }),
  );
  expect((await folder(SENT)).filter(({ inReplyTo }) => inReplyTo === "<Gus@x>")).toHaveLength(1);

  const syncWith = async (env) => (await openBrainAt({ ...brain.env, ...env })).call("email_sync", {});
  await expect(syncWith({ ONRECORD_IMAP_URL: `${dovecot.url}?sent=Outbox` })).rejects.toThrow(
    /no folder "Outbox".*Postausgang/,
  );
  await expect(syncWith({ ONRECORD_IMAP_PASSWORD: "wrong" })).rejects.toThrow(/refused the login/);
});

test("SMTP sends nothing until it is turned on, and then each reply at most once, even across kill -9", async () => {
  const smtp = await startSmtp(PASSWORD);
  const brain = await newBrain({ ONRECORD_SMTP_URL: smtp.url, ONRECORD_SMTP_PASSWORD: PASSWORD });
  const { call } = brain;
  const draft = drafter(call);
  const send = ({ draft, text }, caller = call) => caller("email_feedback", { draft, sent: text, deliver: true });
  const copiesFor = ({ text }) => smtp.received.filter((mail) => mail.text.trim() === text).length;
  const stateOf = async ({ thread }) => {
    const { status, drafts } = await call("email_thread", { thread });
    return [status, drafts[0].delivery];
  };
  const sync = () => call("email_sync", {});
  await call("settings_update", { email_gate_window: 1, email_spot_check_every: 100 });

  const [first, second] = [await draft(), await draft()];
  await expect(send(first)).rejects.toThrow(/Sending is off/);
  await call("email_feedback", { draft: first.draft, sent: first.text });
  expect(await draft()).toMatchObject({ sent_without_review: true, delivery: null });
  await call("settings_update", { email_smtp_sending: true });
  await sync();
  expect(smtp.received).toEqual([]);

  await expect(send(second, brain.as(agent))).rejects.toMatchObject({ code: "forbidden" });
  await expect(send(await draft({ automatic: true }))).rejects.toThrow(/Automatic mail is never answered/);
  await expect(send(await draft({ facts: { order: null } }))).rejects.toThrow(/still says \[missing/);
  await Promise.all([send(second), send(second), sync()]);
  expect([copiesFor(second), await stateOf(second)]).toEqual([1, ["answered", "sent"]]);

  const locked = await openBrainAt({ ...brain.env, ONRECORD_SMTP_PASSWORD: "wrong" });
  const delayed = await drafter(locked.call)({ from: "late@example.com", facts: { order: "L-1" } });
  expect(delayed).toMatchObject({ delivery: "queued", delivery_error: expect.stringContaining("unavailable") });
  await expect(call("email_feedback", { draft: delayed.draft, sent: "Other words" })).rejects.toThrow(/no other text/);
  const [backup, restored] = [join(scratchFolder(), "backup"), { ...brain.env, ...(await brainEnv()) }];
  await backUp(backup, { env: brain.env });
  await restore(backup, { env: restored });
  // The old brain is about to send it, so the restored one must not.
  await (await openBrainAt(restored)).call("email_sync", {});
  expect(copiesFor(delayed)).toBe(0);
  const refuseWith = (responseCode) => () => Promise.reject(Object.assign(new Error("No"), { responseCode }));
  smtp.answer = refuseWith(451);
  expect((await sync()).problems).toEqual([expect.stringContaining("put it off")]);
  smtp.answer = refuseWith(550);
  expect(await stateOf(await draft())).toEqual(["open", "failed"]);
  smtp.answer = async () => {};
  expect(await sync()).toMatchObject({ sent: 1 });

  const loop = [];
  for (let turn = 0; turn < 4; turn++) loop.push((await draft({ from: "echo@example.com" })).review_reason);
  expect(loop).toEqual([null, null, null, "too_frequent"]);

  smtp.answer = (hangUp) => new Promise(hangUp);
  const broken = await draft();
  expect(await stateOf(broken)).toEqual(["open", "unknown"]);

  const { thread } = await call("email_import", {
    from: "k@example.com",
    subject: "",
    body: "",
    type: "delivery",
    facts: { order: "K-9" },
  });
  const { child, ended } = startCli(brain.env, ["email", "draft", String(thread)]);
  smtp.answer = () => new Promise(() => child.kill("SIGKILL"));
  await ended;
  smtp.answer = async () => {};
  const killed = await call("email_draft", { thread });
  await sync();
  expect(await stateOf(killed)).toEqual(["answered", "sending"]);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 11 * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect((await sync()).problems).toEqual([expect.stringContaining("may or may not have gone out")]);
  expect(await stateOf(killed)).toEqual(["open", "unknown"]);
  expect([copiesFor(killed), copiesFor(broken)]).toEqual([1, 1]);

  // One was refused above. Two more are cancelled in the queue; those in doubt may have gone out, so they count.
  const before = (await call("brain_metrics", {})).drafts;
  expect(before.undelivered).toBe(1);
  const queue = (from) => drafter(locked.call)({ from });
  await call("email_update", { thread: (await queue("changed@example.com")).thread, facts: { order: "C-2" } });
  await queue("closed@example.com");
  await call("settings_update", { email_autonomy: false });
  await sync();
  expect((await call("brain_metrics", {})).drafts).toMatchObject({
    undelivered: 3,
    sent_without_review: before.sent_without_review,
  });
});
