import { expect, test } from "vitest";
import { parseDate } from "./dates.ts";

test.each([
  "2024-03-15",
  "2024/3/15",
  "2024.03.15",
  "20240315",
  "2024-03-15T23:30:00-08:00",
  "2024-03-15 09:00",
  "15-Mar-2024",
  "15 March 2024",
  "15th of March, 2024",
  "March 15, 2024",
  "Mar. 15th 2024",
  "Fri, 15 Mar 2024 10:00:00 +0000",
  "Friday, March 15, 2024 at 3:00 PM",
  "15/03/2024",
  "3/15/2024",
  "15.03.2024",
  "２０２４年３月１５日",
])("reads %s", (text) => {
  expect(parseDate(text)).toBe("2024-03-15");
});

test("reads a day and month that are the same either way", () => {
  expect(parseDate("04/04/2024")).toBe("2024-04-04");
});

test.each([
  "01/02/2024",
  "1.2.2024",
  "15/03/24",
  "2023-02-29",
  "2024-13-01",
  "March 2024",
  "5 Marzipan 2024",
  "soon",
  "",
])("does not guess at %j", (text) => {
  expect(parseDate(text)).toBeUndefined();
});

test.each(["5. März 2024", "5 mars 2024", "5 de marzo de 2024", "5 maart 2024"])(
  "%s names its month abroad",
  (text) => {
    expect(parseDate(text)).toBe("2024-03-05");
  },
);
