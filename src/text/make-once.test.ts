import { expect, it } from "vitest";
import { makeOnce } from "./make-once.ts";

function setUp() {
  const attempts = [];
  const get = makeOnce(
    (signal) =>
      new Promise((resolve, reject) => {
        attempts.push({ resolve, reject });
        signal.addEventListener("abort", () => reject(signal.reason));
      }),
  );
  return { attempts, get, staying: new AbortController().signal };
}

it("shares a failure with those who waited, and tries again for the next", async () => {
  const { attempts, get, staying } = setUp();
  const waiting = Promise.allSettled([get(staying), get(staying)]);
  attempts[0].reject("offline");
  expect(await waiting).toMatchObject([{ reason: "offline" }, { reason: "offline" }]);

  const next = get(staying);
  attempts[1].resolve("made");
  expect([await next, await get(staying), attempts.length]).toEqual(["made", "made", 2]);
});

it("starts again, once, for those who still wait when the first caller gives up", async () => {
  const { attempts, get, staying } = setUp();
  const leaving = new AbortController();
  const [first, ...others] = [get(leaving.signal), get(staying), get(staying)];
  leaving.abort("gone");
  await expect(first).rejects.toBe("gone");
  attempts[1].resolve("made");
  expect([await Promise.all(others), attempts.length]).toEqual([["made", "made"], 2]);
});

it("lets a later caller leave while the work goes on", async () => {
  const { attempts, get, staying } = setUp();
  const leaving = new AbortController();
  const [first, second] = [get(staying), get(leaving.signal)];
  leaving.abort("gone");
  await expect(second).rejects.toBe("gone");
  attempts[0].resolve("made");
  expect([await first, await get(staying), attempts.length]).toEqual(["made", "made", 1]);
});
