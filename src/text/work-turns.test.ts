import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it } from "vitest";
import { WorkTurns } from "./work-turns.ts";

it("holds back work under the same key alone, and goes on after a failure", async () => {
  const turns = new WorkTurns();
  const started = [];
  let fail: (reason: string) => void;
  const start = (name) => async () => started.push(name);
  const first = turns.take("a", () => new Promise((_, reject) => (fail = reject)));
  const others = [turns.take("a", start("second")), turns.take("b", start("other")), turns.take("a", start("third"))];
  await nextTurn();
  expect(started).toEqual(["other"]);

  fail("broken");
  await expect(first).rejects.toBe("broken");
  await Promise.all(others);
  expect(started).toEqual(["other", "second", "third"]);
});
