import { expect, test } from "vitest";
import { readerFor } from "../index.ts";

const { outline } = readerFor("a.adoc");
const shown = async (text) =>
  (await outline(text)).blocks.map(({ kind, lines, text }) => `${[...new Set(lines)].join("-")} ${kind} ${text}`);
const reads = async (text, expected) => expect(await shown(text)).toEqual(expected);

test("the header describes the document, and its attributes are substituted", async () => {
  const text =
    "= Pay\nAda Osei\nv2, 2024-03-15\n:toc: left\n:keywords: a, b\n:status: deprecated\n:firm: Acme\n\n{firm} pays {x}.";
  expect(await outline(text)).toMatchObject({ title: "Pay", date: "2024-03-15", keywords: ["a", "b"], outdated: true });
  await reads(text, [
    "1 heading Pay",
    "2 field Author: Ada Osei",
    "3 field Revision: v2, 2024-03-15",
    "6 field Status: deprecated",
    "9 paragraph Acme pays {x}.",
  ]);
});

test.each([
  [
    "*Bold _and_ more*, **un**tied, `a_b_c`, +*x*+, snake_case and C++ or C++",
    "Bold and more, untied, a_b_c, *x*, snake_case and C++ or C++",
  ],
  [
    "https://example.com[Docs^], link:a.pdf[Form,window=_blank], https://example.org[]",
    "Docs, Form, https://example.org",
  ],
  [
    "<<pay,Pay day>>, xref:b.adoc[Leave][[here]] and mailto:a@example.com[Ada]",
    "Pay day, Leave and Ada (a@example.com)",
  ],
  ["Press kbd:[F5] image:a.png[Reload,16]footnote:[Twice.] &amp; wait", "Press F5 Reload (Twice.) & wait"],
])("%s reads as a reader sees it", async (text, expected) => {
  expect((await outline(text)).blocks.map((block) => block.text)).toEqual([expected]);
});

test("blocks, admonitions and comments", () =>
  reads(
    `// hidden
////
hidden
////
[WARNING]
====
Hot.
====
.Set up
[source,sh]
----
make *all*
----
include::other.adoc[]
image::a.png[A desk]

Float:: Spare cash.
Till::
  The drawer.`,
    [
      "5-7 paragraph Warning: Hot.",
      "9 paragraph Set up",
      "12 code make *all*",
      "15 paragraph A desk",
      "17 item Float: Spare cash.",
      "18-19 item Till: The drawer.",
    ],
  ));

test.each([
  ["an implied header", "|===\n|Name |Role\n\n|Ada\n|*lead*\n|===", ["4-5 row Name: Ada; Role: lead"]],
  [
    "stated columns and spans",
    '[cols="2*",options="header"]\n|===\n|Name\n|Role\n.2+|Ada\na|* lead\n* cook\n|host\n|===',
    ["5-7 row Name: Ada; Role: lead, cook", "8 row Name: Ada; Role: host"],
  ],
  ["no header", "|===\n|Owner |Ada\n|Team |Pay\n|===", ["2 row Owner: Ada", "3 row Team: Pay"]],
  ["commas", ",===\nName,Role\n\nAda,lead\n,===", ["4 row Name: Ada; Role: lead"]],
])("a table with %s", (_, table, rows) => reads(table, rows));
