import { expect, test } from "vitest";
import { readerFor } from "../index.ts";

const { outline } = readerFor("a.rst");
const shown = async (text) =>
  (await outline(text)).blocks.map(({ kind, lines, text }) => `${[...new Set(lines)].join("-")} ${kind} ${text}`);
const reads = async (text, expected) => expect(await shown(text)).toEqual(expected);

test("a mail-style header gives the title and the date", async () => {
  const text = "Title: Use ``uv``\nAuthor: Ada,\n        Ben\nReplaces:\nCreated: 05-Mar-2021\n\nWhy\n===\n";
  expect(await outline(text)).toMatchObject({ title: "Use uv", date: "2021-03-05" });
  await reads(text, [
    "1 field Title: Use uv",
    "2-3 field Author: Ada, Ben",
    "5 field Created: 05-Mar-2021",
    "7 heading Why",
  ]);
});

test("a field list and meta keywords describe the document", async () => {
  const text = ".. meta::\n   :keywords: a, b\n\nPay\n===\n\n:date: 2021-03-05\n:Status:\n   Obsolete";
  expect(await outline(text)).toMatchObject({ title: "Pay", date: "2021-03-05", outdated: true, keywords: ["a", "b"] });
});

test("levels follow the order of adornments", async () => {
  const { blocks } = await outline("~~~\n A\n~~~\n\nB\n~~~\n\n----\n\nC\n===\n\nD\n~~~");
  expect(blocks.map(({ text, depth }) => text + depth)).toEqual(["A1", "B2", "C3", "D2"]);
});

test.each([
  [":pep:`440`, :rfc:`2119#section-1` and :pep:`the rules <8>`", "PEP 440, RFC 2119 and the rules"],
  [":py:func:`~os.path.join` takes ``*args`` and **bold ``*`` text**", "join takes *args and bold * text"],
  [
    "`Docs <https://example.com>`_, `<https://example.org>`__, Home_ and `My page`_ [1]_.",
    "Docs, https://example.org, Home and My page.",
  ],
  ["a * b * c, __init__, snake_case and \\*stars\\*", "a * b * c, __init__, snake_case and *stars*"],
  ["|co| and |x|\n\n.. |co| replace:: *Acme*", "Acme and |x|"],
])("%s reads as a reader sees it", async (text, expected) => {
  expect((await outline(text)).blocks.map((block) => block.text)).toEqual([expected]);
});

test("lists, definitions and literal blocks", () =>
  reads("#. One\n   more\n#. Run::\n\n     make *all*\n\nFloat\n   Spare cash.\n\nA. Smith wrote\nthis.\n\n>>> 1\n1", [
    "1-2 item One more",
    "3 item Run:",
    "5 code make *all*",
    "7-8 item Float: Spare cash.",
    "10-11 paragraph A. Smith wrote this.",
    "13-14 code >>> 1\n1",
  ]));

test("directives show their content, while comments and targets vanish", () =>
  reads(
    `.. a comment
   goes on

.. _target: https://example.com
.. warning:: Hot
   surface.

   Really.
.. code-block:: sh
   :linenos:

   ls
.. toctree::

   intro
.. figure:: a.png
   :alt: A desk

   Our desk.
.. versionadded:: 2.1
.. [1] A note.`,
    [
      "5-6 paragraph Warning: Hot surface.",
      "8 paragraph Really.",
      "12 code ls",
      "17 paragraph A desk",
      "19 paragraph Our desk.",
      "20 paragraph Added in version 2.1",
      "21 paragraph A note.",
    ],
  ));

test.each([
  [
    "grid",
    "+------+------+\n| Name | Role |\n+======+======+\n| 東京 | team |\n|      | lead |\n+------+------+",
    "4-5",
  ],
  ["simple", "====  ====\nName  Role\n====  ====\n東京  team\n      lead\n====  ====", "4-5"],
  [
    "list",
    ".. list-table::\n   :header-rows: 1\n\n   * - Name\n     - Role\n   * - 東京\n     - team\n       lead",
    "6-8",
  ],
  ["CSV", '.. csv-table::\n   :header: "Name", "Role"\n\n   東京, "team\n   lead"', "4-5"],
])("a row of a %s table keeps its column names", (_, table, lines) =>
  reads(table, [`${lines} row Name: 東京; Role: team lead`]),
);
