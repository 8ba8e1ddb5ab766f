import { describe, expect, test } from "vitest";
import { scrubValue } from "./index.ts";

describe("scrubValue", () => {
  test("scrubs strings and secret-named fields at any depth, in a copy", () => {
    const input = {
      question: "Is DB_PASSWORD=sunshine still right?",
      calls: [{ headers: { Authorization: "open sesame", "set-cookie": ["a=b"] }, token: "plain", password: 1234 }],
      credentials: { user: "ada" },
    };
    const before = structuredClone(input);
    const scrubbed = scrubValue(input);
    expect(scrubbed).toEqual({
      question: "Is DB_PASSWORD=[redacted:password] still right?",
      calls: [
        {
          headers: { Authorization: "[redacted:authorization]", "set-cookie": ["[redacted:cookie]"] },
          token: "[redacted:token]",
          password: "[redacted:password]",
        },
      ],
      credentials: { user: "[redacted:credentials]" },
    });
    expect(input).toEqual(before);
    expect(scrubValue(scrubbed)).toEqual(scrubbed);
  });

  test("keeps ordinary fields", () => {
    const input = { key: "leave", max_tokens: 500, pageToken: "p2", hasPassword: true, secret: null, at: new Date(0) };
    expect(scrubValue(input)).toEqual(input);
  });

  test("keeps the message of an error, scrubbed", () => {
    expect(scrubValue(new Error("refused: API_KEY=sunshine"))).toMatchObject({
      message: "refused: API_KEY=[redacted:key]",
      stack: expect.not.stringContaining("sunshine"),
    });
  });

  test("survives cycles, deep nesting and a __proto__ key", () => {
    const cycle = { name: "a" };
    cycle.self = cycle;
    expect(scrubValue(cycle)).toEqual({ name: "a", self: "[circular]" });
    expect(JSON.stringify(scrubValue(JSON.parse("[".repeat(5000) + "]".repeat(5000))))).toContain("[too deep]");
    expect(JSON.stringify(scrubValue(JSON.parse('{"__proto__":{"a":1}}')))).toBe('{"__proto__":{"a":1}}');
  });
});
