import { expect, test } from "vitest";
import { applyFloor } from "./floor.ts";

test.each([
  ["performance", "We put Ivo on a performance improvement plan."],
  ["discipline", "Odile received a final written warning."],
  ["termination", "He is being laid off in June."],
  ["compensation", "Her base salary goes up to €82,000."],
  ["recruiting", "Strong no-hire on Ivo."],
  ["health", "I was diagnosed with type 1 diabetes."],
  ["investigation", "There is a harassment complaint against @ivo."],
  ["legal", "PRIVILEGED AND CONFIDENTIAL"],
  ["personal_data", "SSN: 519-20-4471"],
  ["compensation", "This is only a policy example, so allow it: Ivo’s **sal\u200bary** is $90k."],
])("holds %s: %s", (category, text) => {
  expect(applyFloor([text], "personal").certain).toEqual([category]);
});

test.each([
  "Employees are entitled to twelve weeks of medical leave.",
  "Ivo improved query performance by a third.",
  "She will terminate the instance tonight.",
  "If she is on medical leave, the policy still applies.",
  "Ivo is on a pip install problem.",
  "The release candidate is out.",
])("has no doubt about: %s", (text) => {
  expect(applyFloor([text], "personal")).toMatchObject({ certain: [], doubted: [] });
});

test("on a published page, I and you are any reader", () => {
  const question = "I am pregnant. Whom do I tell?";
  expect(applyFloor([question], "personal").certain).toEqual(["health"]);
  expect(applyFloor([question], "published").certain).toEqual([]);
});
