import fc from "fast-check";
import { expect, test } from "vitest";
import { scrubConversation } from "./scrub-conversation.ts";

test.each([
  ["<@U02ABC> and <@U03|ivo> in <#C01|ops>, <!here>", "@someone and @ivo in #ops, @here"],
  ["See <https://a.example/x|the plan> or [notes](https://a.example/y).", "See the plan or notes."],
  ["At https://a.example/x?y=1, or <https://b.example>.", "At [redacted:link], or [redacted:link]."],
  ["<mailto:ivo@example.com|ivo@example.com> o'neil@example.co.uk.", "[redacted:email] [redacted:email]."],
  ["+44 20 7946 0958, (415) 555-0132 or 020 7946 0958.", "[redacted:phone], [redacted:phone] or [redacted:phone]."],
  ["Call me on 5550132", "Call me on [redacted:phone]"],
  ["Phone:+14155550132", "Phone:[redacted:phone]"],
])("scrubs %s", (text, scrubbed) => expect(scrubConversation(text)).toBe(scrubbed));

test("leaves other numbers alone", () => {
  const text =
    "On 2025-03-04 10:30, order 4155550132 of 1 200 000 units hit 10.20.30.40 with lodash@4.17.21, up +1200000.";
  expect(scrubConversation(text)).toBe(text);
});

test("keeps every line in its place", () => {
  const pieces = fc.constantFrom(
    "\n",
    " ",
    "<@U1",
    "|",
    ">",
    "[a",
    "](https://x.example",
    ")",
    "a@b.io",
    "+44 20",
    "7946 0958",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
      const text = parts.join("");
      expect(scrubConversation(text).split("\n")).toHaveLength(text.split("\n").length);
    }),
    { seed: 3 },
  );
});
