import { describe, expect, test } from "vitest";
import { readerFor } from "../index.ts";

const { outline } = readerFor("a.md");
const shown = async (text) =>
  (await outline(text)).blocks.map(({ kind, lines, text }) => `${[...new Set(lines)].join("-")} ${kind} ${text}`);
const reads = async (text, expected) => expect(await shown(text)).toEqual(expected);

describe("front matter", () => {
  test("describes the page, shows what a reader cares for and hides the site's plumbing", async () => {
    const page = `---
title: "Pay: the basics"
description: >
  How and when
  we **pay**.
tags: [salary, payroll]
aliases: [/old/pay/, wages]
date: 2024-03-15
status: Archived
deciders:
  - Ada
  - name: Ben
layout: wide
nav_order: 3
cSpell: ignore foo
comments: true
source: /data/pay.csv
seo: { robots: none }
---
# Other`;
    expect(await outline(page)).toMatchObject({
      title: "Pay: the basics",
      keywords: ["salary", "payroll", "wages"],
      date: "2024-03-15",
      outdated: true,
    });
    await reads(page, [
      "3-5 paragraph How and when we pay.",
      "8 field Date: 2024-03-15",
      "9 field Status: Archived",
      "10-12 field Deciders: Ada, Ben",
      "20 heading Other",
    ]);
  });

  test.each([
    ["broken YAML", '---\ntitle: Pay: how\nowner: "Ada\ntags: [a, b\ndeprecated: yes\n---\nText'],
    ["an unclosed fence", "---\ntitle: Pay: how\nowner: Ada\ntags:\n\t- a\n\t- b\noutdated: true\n\nText"],
    [
      "TOML",
      '+++\ntitle = "Pay: how"\nowner = \'Ada\'\nobsolete = true\n[menu]\nname = "x"\n[taxonomies]\ntags = [\n"a",\n"b"]\n+++\nText',
    ],
  ])("is read from %s", async (_, page) => {
    const read = await outline(page);
    expect(read).toMatchObject({ title: "Pay: how", keywords: ["a", "b"], outdated: true });
    expect(read.blocks.map((block) => block.text)).toEqual(["Owner: Ada", "Text"]);
  });

  test("is not confused with text between two rules", () => reads("---\n\nHello\n\n---\n", ["3 paragraph Hello"]));

  test("gives way to labelled lines under the title, but not to those of a section", async () => {
    expect(await outline("# A\n\n**Date:** 2 May 2024\n**Owner:** Ada")).toMatchObject({ date: "2024-05-02" });
    const section = await outline("# A\n## Old API\nStatus: deprecated\n\nDate: 2 May 2024");
    expect([section.outdated, section.date]).toEqual([false, undefined]);
  });
});

test.each([
  ['Ask in {% some_channel "ops" %}.', "Ask in ops."],
  ['{% picture "img/a.png" "wide shadow" "The front desk" %}', "The front desk"],
  ['{{< figure src="a.png" class="big one" caption="Floor plan" >}}', "Floor plan"],
  ['{% include "box.html" kind="Big Box" %}Hi{% if a == "Yes" %} you{% endif %}{{ user | default: "Sir" }}', "Hi you"],
  ['See [the form]({% link "a b.md" %}#top) or [this]({{< ref "b" >}}).', "See the form or this."],
  ["A<!-- x --> b{# y #} c{/* z */} d{% comment %}e{% endcomment %}{{/* f */}} %%g%%", "A b c d"],
  ["{% raw %}{{ name }}{% endraw %} and `{% tag %} <!-- a -->`", "{{ name }} and {% tag %} <!-- a -->"],
  ['<Badge text="New" onClick={() => a > b} /> <span style={{ a: 1 }}>plan</span>', "New plan"],
  ["Run it as <your name> on List<String>, if a < b.", "Run it as <your name> on List<String>, if a < b."],
  [
    "[Ada](mailto:ada@example.com), <ben@example.com>, <https://example.com>",
    "Ada (ada@example.com), ben@example.com, https://example.com",
  ],
  ["[[people/ada|Ada]] of [[Payroll]] ![a *cat*](c.png) &amp; more[^1]{: .big}", "Ada of Payroll a cat & more"],
  ["> [!WARNING]\n> Hot.", "Warning: Hot."],
])("%s reads as a reader sees it", async (text, expected) => {
  expect((await outline(text)).blocks.map((block) => block.text)).toEqual([expected]);
});

test("tags over several lines leave the other lines where they are", () =>
  reads('See [a]({% page\n\n"x" %}) now.\n\n{% card\n  icon="x"\n  title="Costs"\n%}\n<!--\n\nold\n-->\n\nEnd', [
    "1-3 paragraph See a now.",
    "7 paragraph Costs",
    "14 paragraph End",
  ]));

test("indentation makes code, except inside a pair of tags", () =>
  reads('{% box "Mind" %}\n    Wet floor.\n\n    - Walk\n{% endbox %}\n\nCode:\n\n    {% tag %}\n\n```\n{{ a }}\n```', [
    "1 paragraph Mind",
    "2 paragraph Wet floor.",
    "4 item Walk",
    "7 paragraph Code:",
    "9 code {% tag %}",
    "12 code {{ a }}",
  ]));

test("highlighted code stays literal", () =>
  reads("{{< highlight go >}}\n# {{ .A }}\n{{< /highlight >}}", ["2 code # {{ .A }}"]));

test("MDX modules vanish, and components keep their content", () =>
  reads(
    'import {\n  Tab } from "x";\nexport const a = {\n  b: 1 };\n\n<Tab value="m" label="Mac">\n    Use **brew**.\n</Tab>\n\nimport duties apply.',
    ["6 paragraph Mac", "7 paragraph Use brew.", "10 paragraph import duties apply."],
  ));

test("HTML blocks read as their Markdown equals", () =>
  reads(
    '<style>\np {}\n\n</style>\n<details\n  class="a"\n>\n<summary>More</summary>\n<h2>Kit</h2>\n<ul><li>Pen<br>ink\n<li>Pad</ul>\n</details>\n<pre>\n*a* &lt;\n\n b\n</pre>',
    ["8 paragraph More", "9 heading Kit", "10 item Pen ink", "11 item Pad", "14-16 code *a* <\n\n b"],
  ));

describe("a table row", () => {
  test("keeps its column names, across a tag between rows", () =>
    reads("| Name | Role |\n|-|-|\n| Ada | lead |\n{% if a %}\n| Ben | |", [
      "3 row Name: Ada; Role: lead",
      "5 row Name: Ben",
    ]));

  test("reads as key and value without a header", async () => {
    await reads("| | |\n|-|-|\n| **Owner:** | Ada |", ["3 row Owner: Ada"]);
    await reads("| Status | Open |\n|-|-|\n| Owner | Ada |", ["1 row Status: Open", "3 row Owner: Ada"]);
    await reads("<table><tr><td>Owner<td>Ada</table>", ["1 row Owner: Ada"]);
  });

  test("has its own lines and columns in HTML", () =>
    reads(
      '<table>\n  <tr><th>City</th><th>Kit</th></tr>\n\n    <tr>\n      <td rowspan="2">Oslo</td>\n      <td><ul><li>Pen</li><li>Pad</li></ul></td>\n    </tr>\n<tr><td>[Ink](x)</td></tr>\n</table>\nAfter',
      ["5-6 row City: Oslo; Kit: Pen, Pad", "8 row City: Oslo; Kit: Ink", "10 paragraph After"],
    ));
});

test("admonitions and footnotes are prose", () =>
  reads(
    '!!! tip "Save"\n\n    Book early.\n\n:::danger\nHot.\n:::\n\n[^1]: https://example.com\n[^2]: Since\nspring.',
    [
      "1 paragraph Tip: Save",
      "3 paragraph Book early.",
      "5 paragraph Danger:",
      "6 paragraph Hot.",
      "9 paragraph https://example.com",
      "10-11 paragraph Since spring.",
    ],
  ));

test("a bold line is a heading only when it heads something", () =>
  reads("## Pay {#1-pay}\n\n**Rates**\n\nHigh.\n\n**Never share it.**\n\nSo.\n\n**Approved**", [
    "1 heading Pay",
    "3 heading Rates",
    "5 paragraph High.",
    "7 paragraph Never share it.",
    "9 paragraph So.",
    "11 paragraph Approved",
  ]));

test("a no-break space after the mark still makes a heading, and is left alone where it is meant", async () => {
  const page = "#~Leave\n\n##~*Days*\nText\n\n#~5 is free\n\n12.~März\n\n-~5 °C\n\n```\n#~code\n```";
  const blocks = await shown(page.replaceAll("~", "\u00a0"));
  expect(blocks.map((block) => block.replaceAll("\u00a0", " "))).toEqual([
    "1 heading Leave",
    "3 heading Days",
    "4 paragraph Text",
    "6 paragraph # 5 is free",
    "8 paragraph 12. März",
    "10 paragraph - 5 °C",
    "13 code # code",
  ]);
});
