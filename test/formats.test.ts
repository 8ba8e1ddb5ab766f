import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { IsolatedReader } from "../src/readers/index.ts";
import { newBrain, person, scratchFolder, writeFiles } from "./support/brain.ts";
import { docx, JAPANESE_FONT, mboxMessage, pdf, pptx, xlsx, zip } from "./support/office-files.ts";

const find = async (call, query) => (await call("search", { query, mode: "keyword" })).results;
const ATTACHED = `Subject: Plan\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nSee the file.\n--b\nContent-Type: application/pdf; name=plan.pdf\nContent-Transfer-Encoding: base64\n\n${pdf([["The walrus budget."]]).toString("base64")}\n--b--\n`;

test("every format is found, at a place that a person can follow and lines that hold the words", async () => {
  const brain = await newBrain();
  const report = await brain.add({
    "a.PDF": pdf([["Opening words."], ["The otter clause applies."]]),
    "rates.pdf": pdf([
      [
        ["Plan", "Scope", "Price"],
        ["Basic", "Small\nwombats", "10"],
      ],
      [["Pro", "Big koalas", "20"]],
    ]),
    "ja.pdf": pdf([["\\214\\157\\224\\357"]], JAPANESE_FONT),
    "merged.xlsx": xlsx(
      "Zoo",
      [
        ["Area", "Animal"],
        ["North", "elk"],
        ["", "moose"],
      ],
      "A2:A3",
    ),
    "merged.html": "<table><tr><th>Area<th>Animal<tr><td rowspan=2>South<td>emu<tr><td>rhea</table>",
    "inline.eml": "Subject: Re: Q\nContent-Type: text/html\n\n<blockquote>furniture</blockquote><p>The bison agrees.",
    "names.zip": Buffer.from(
      zip({ "XXXX.txt": "A serow." }).toString("latin1").replaceAll("XXXX", "\x95\x5c\x8e\x86"),
      "latin1",
    ),
    "a.md": "---\ntitle: R&amp;D\n---\nThe vole.",
    "a.docx": docx(["The heron policy."]),
    "a.pptx": pptx(["Welcome", "The badger roadmap"]),
    "a.xlsx": xlsx("Stock", [["Inventory"], [], ["Item", "Count", "Due"], ["lynx", 7, { day: 45366 }]]),
    "a.csv": "Prices\n\nItem;Price\n\nmarten;1,50\n",
    "a.html":
      '<ol id="breadcrumbs"><li>furniture</ol>\n<p>The stoat page<del> furniture</del>.<footer>furniture</footer>',
    "a.json": '{"team": {\n"name": "ibis", "size": 4, "load": NaN}}',
    "a.yaml": "team:\n  name: gecko\n",
    "a.vtt":
      "WEBVTT\n\n00:14:05.000 --> 00:14:06.000\n<v Ada>The tapir\n\n00:14:06.000 --> 00:14:07.000\n<v Ada>ships.\n",
    "a.eml": ATTACHED,
    "a.mbox":
      mboxMessage(1, "Hi", "Hello.") +
      mboxMessage(2, "Re: Hi", "The quokka agrees.\n\nOn Friday Bo wrote:\n> furniture"),
    "a.zip": zip({
      "inner.zip": zip({
        "old.mbox": mboxMessage(3, "Old", "A dingo.").replaceAll("\n", "\r"),
        "page.md": "The nested okapi, ~~furniture~~.",
      }),
    }),
  });
  expect(report).toMatchObject({ added: 22, skipped: [] });
  for (const [word, path, locator, text] of [
    ["otter", "a.PDF", "page 2", "The otter clause applies."],
    ["wombats", "rates.pdf", "page 1", "Plan: Basic; Scope: Small wombats; Price: 10"],
    ["koalas", "rates.pdf", "page 2", "Plan: Pro; Scope: Big koalas; Price: 20"],
    ["経費", "ja.pdf", "page 1", "経費"],
    ["moose", "merged.xlsx", "Zoo, row 1", "Area: North; Animal: moose"],
    ["rhea", "merged.html", undefined, "Area: South; Animal: rhea"],
    ["bison", "inline.eml", undefined, "The bison agrees."],
    ["serow", "names.zip/表紙.txt", undefined, "A serow."],
    ["heron", "a.docx", undefined, "The heron policy."],
    ["badger", "a.pptx", "slide 2", "The badger roadmap"],
    ["lynx", "a.xlsx", "Stock, row 4", "Item: lynx; Count: 7; Due: 2024-03-15"],
    ["marten", "a.csv", "row 5", "Item: marten; Price: 1,50"],
    ["stoat", "a.html", undefined, "The stoat page."],
    ["ibis", "a.json", undefined, "team > name: ibis; size: 4; load: NaN"],
    ["gecko", "a.yaml", undefined, "team > name: gecko"],
    ["tapir", "a.vtt", "00:14:05", "Participants: Ada\nAda: The tapir ships."],
    ["walrus", "a.eml/plan.pdf", "page 1", "The walrus budget."],
    ["quokka", expect.stringMatching(/^a\.mbox\//), undefined, "Subject: Re: Hi\nFrom: Ada King <[redacted:email]>"],
    ["okapi", "a.zip/inner.zip/page.md", undefined, "The nested okapi"],
  ]) {
    const [hit] = await find(brain.call, word);
    expect([hit.path, hit.locator, hit.text]).toEqual([path, locator, expect.stringContaining(text)]);
    expect((await brain.call("get_document", { source: "docs", path: hit.path, lines: hit.lines })).text).toContain(
      word,
    );
  }
  expect(await find(brain.call, "vole")).toMatchObject([{ title: "R&D" }]);
  const { claims } = await brain.call("ask", { question: "What is the count of the lynx item?" });
  expect(claims.flatMap((claim) => claim.citations)).toContainEqual(
    expect.objectContaining({ locator: "Stock, row 4" }),
  );
  expect(await find(brain.call, "furniture")).toEqual([]);
});

test("what cannot be read is listed on every sync, and its last good version stays", async () => {
  const brain = await newBrain();
  const path = writeFiles({ "a.zip": zip({ "b.docx": docx(["The heron policy."]), "gone.txt": "Soon gone." }) });
  await brain.call("add_folder", { path });
  const deep = Array.from({ length: 6 }).reduce((inner) => zip({ "z.zip": inner }), zip({}));
  const broken = {
    "scan.pdf": pdf([[]]),
    "bad.json": '{"a": ',
    "yarn.lock": "x",
    "deep.zip": deep,
    "long.zip": zip({ [`${"a/".repeat(1000)}b.md`]: "Far." }),
    "day.md": "Date: 01/02/2024",
  };
  writeFiles({ ...broken, "a.zip": zip({ "b.docx": "torn" }), "locked.xlsx": Buffer.from("d0cf11e0", "hex") }, path);
  for (const removed of [1, 0]) {
    const report = await brain.call("add_folder", { path });
    expect(report).toMatchObject({
      removed,
      warnings: [{ path: "day.md", reason: expect.stringContaining("01/02/2024") }],
    });
    expect(report.skipped.map(({ reason }) => reason).join("\n")).toMatch(
      /^damaged.*\nnot valid JSON.*\nnested.*\nencrypted.*\nits path is longer.*\nno text layer.*\na lock file$/,
    );
  }
  expect(await find(brain.call, "heron")).toMatchObject([{ path: "a.zip/b.docx" }]);
});

test("a read that hangs costs one file", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const reader = new IsolatedReader();
  onTestFinished(() => reader.close());
  const endless = join(scratchFolder(), "pipe");
  execFileSync("mkfifo", [endless]);
  const first = async (content) => {
    for await (const found of reader.unpack("a.pdf", content)) return found;
  };
  vi.stubEnv("ONRECORD_READER_SECONDS", "1");
  expect((await first(endless)).reason).toContain("not read within 1 seconds");
  vi.unstubAllEnvs();
  expect((await first(pdf([["Fine."]]))).kind).toBe("extract");
});

test("a parser that runs out of memory costs one member of its archive", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("ONRECORD_READER_MEMORY_MB", "64");
  const members = { "a.md": "First.", "long.docx": docx(Array(100_000).fill("Word.")), "z.md": "Last." };
  expect(await (await newBrain()).add({ "a.zip": zip(members) })).toMatchObject({
    added: 2,
    skipped: [{ path: "a.zip/long.docx", reason: expect.stringContaining("over 64 MB") }],
  });
});

test("secrets under a column's name are not stored", async () => {
  const brain = await newBrain();
  const files = {
    "a.csv": "Host,Password,Note\ndb,Tr0ub4dor&3,main\n",
    "a.html": "<table><tr><th>Host<th>Password<th>Note<tr><td>db<td>Tr0ub4dor&amp;3<td>main</table>",
    "labels.csv": "User,admin\nPassword,Tr0ub4dor&3\n",
    "ja.csv": "名前,部署,パスワード\n田中,営業,Tr0ub4dor&3 (old)\n",
    "a.docx": docx([
      [
        ["Account", "Password"],
        ["db", "Tr0ub4dor3"],
      ],
    ]),
    "a.pdf": pdf([
      [
        ["Account", "Password"],
        ["db", "Tr0ub4dor3"],
      ],
      [["vpn", "Tr0ub4dor4"]],
    ]),
    "a.xlsx": xlsx("Logins", [
      ["Host", "Password"],
      ["db", "Tr0ub4dor&amp;3"],
    ]),
  };
  await brain.add(files);
  for (const path of Object.keys(files)) {
    const { text } = await brain.call("get_document", { source: "docs", path });
    expect(text).toContain("[redacted:password]");
    expect(text).not.toContain("Tr0ub");
  }
});

test("a private Slack channel follows its members, and reports to others leave it out", async () => {
  const brain = await newBrain();
  const exported = (members) => ({
    "slack.zip": zip({
      "users.json": ["ada", "bo"].map((name) => ({
        id: name.toUpperCase(),
        name,
        profile: { email: `${name}@example.com` },
      })),
      "channels.json": [{ name: "general" }],
      "groups.json": [{ name: "deal", members }],
      "general/2024-03-15.json": [{ ts: "1710500000.1", user: "ADA", text: "Lunch, <@BO>?" }],
      "general/2024-03-16.json": [
        { ts: "1710600000.1", thread_ts: "1710500000.1", user: "BO", text: "Yes &amp; soon" },
        {
          ts: "1710600001.1",
          thread_ts: "1710500000.1",
          bot_profile: { name: "Cal" },
          blocks: [{ type: "section", text: { text: "Booked" } }],
        },
      ],
      "deal/2024-03-15.json": [{ ts: "1710500001.1", user: "ADA", text: "The merger." }],
      "unlisted/2024-03-15.json": [{ ts: "1710500002.1", user: "ADA", text: "Another merger." }],
      "unlisted/2024-03-16.json": "torn",
    }),
  });
  const [ada, bo] = ["ada", "bo"].map((name) =>
    brain.as(person(`${name}@example.com`, { roles: ["reader", "admin"] })),
  );
  const path = writeFiles(exported(["ADA"]));
  expect(await bo("add_folder", { path })).toMatchObject({ added: 1, skipped: [], warnings: [] });
  expect((await find(bo, "lunch"))[0].text).toContain(
    "Participants: ada, bo, Cal\nada: Lunch, @bo?\nbo: Yes & soon\nCal: Booked",
  );
  const seen = async () => [(await find(ada, "merger")).length, (await find(bo, "merger")).length];
  expect(await seen()).toEqual([1, 0]);
  writeFiles(exported(["BO"]), path);
  await bo("add_folder", { path });
  expect(await seen()).toEqual([0, 1]);
});

test("an unpacked Slack export is refused, and files that only share its names are read", async () => {
  const lists = (folder) => ({ [`${folder}/users.json`]: "[1]", [`${folder}/groups.json`]: "[2]" });
  const report = await (await newBrain()).add({
    ...lists("seeds"),
    ...lists("slack"),
    "slack/deal/2024-03-15.json": "[]",
  });
  expect(report).toMatchObject({
    added: 2,
    skipped: [{ path: "slack", reason: expect.stringContaining("add its ZIP") }],
  });
});

test("a name finds its definition before its uses, in each language", async () => {
  const brain = await newBrain();
  const code = {
    "pricing.py": ["swap_scheduler", "import os\n\n@cached\ndef swap_scheduler(a):\n    return a\n"],
    "a.ts": ["parseLedger", "import x from 'x';\n\n// Why.\nexport const parseLedger = (a: string) => a;\n"],
    "a.js": ["RateCard", "use();\n\nclass RateCard {}\n"],
    "a.go": ["OpenVault", "package a\n\nfunc (s S) OpenVault() {}\n"],
    "A.java": ["closeBooks", "package a;\n\nclass A { void closeBooks() {} }\n"],
    "a.cs": ["ChargeCard", "using A;\n\nclass B { void ChargeCard() {} }\n"],
    "a.rb": ["post_entry", "require 'a'\n\ndef self.post_entry\nend\n"],
    "a.php": ["send_bill", "<?php\n\nfunction send_bill() {}\n"],
    "a.c": ["ring_slot", "\n\ntypedef struct { int a; } ring_slot;\n"],
    "a.cpp": ["peekTop", "#include <a>\n\nconst int& Pool<T>::peekTop() { return a; }\n"],
    "a.sh": ["rotate_logs", "set -e\n\nrotate_logs() {\n  true\n}\n"],
    "a.rs": ["drain_queue", "use a;\n\nimpl Q {\n  fn drain_queue() {}\n}\n"],
  };
  const uses = Object.values(code).map(([name]) => `# ${name}\n\n${name} and ${name}, in pricing.py.`);
  await brain.add({
    "uses.md": uses.join("\n\n"),
    ...Object.fromEntries(Object.entries(code).map(([path, [, text]]) => [path, text])),
  });
  for (const [path, [name]] of [...Object.entries(code), ["pricing.py", ["SwapScheduler"]]]) {
    expect((await find(brain.call, name))[0]).toMatchObject({ path, lines: [3, expect.any(Number)] });
  }
  expect((await find(brain.call, "pricing.py"))[0].path).toBe("pricing.py");
});
