const MONTHS = "january february march april may june july august september october november december".split(" ");

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME = /(?:t|,? (?:at )?)\d{1,2}:\d\d.*$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年 ] ?(\d{1,2}|[a-z]+) ?[-/.月 ] ?(\d{1,2})日?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)$/;
const DAY_FIRST = /^(\d{1,2})(?:st|nd|rd|th|\.)?(?: of)?[-/ ]?([a-z]+)\.?,?[-/ ]?(\d{4})$/;
const MONTH_FIRST = /^([a-z]+)\.?[-/ ](\d{1,2})(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4})$/;
const NUMERIC = /^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4})$/;

/**
 * Reads a text that is one date, with or without a weekday and a time, as YYYY-MM-DD.
 * Gives undefined rather than a guess: for 01/02/2024, a two-digit year, or a day that does not exist.
 */
export function parseDate(text: string): string | undefined {
  if (text.length > 100) return undefined;
  const plain = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/[‐-–]/g, "-").trim();
  const date = plain.replace(WEEKDAY, "").replace(TIME, "").replace(/\.$/, "");

  const yearFirst = YEAR_FIRST.exec(date) ?? COMPACT.exec(date);
  if (yearFirst) return isoDate(yearFirst[1], yearFirst[2], yearFirst[3]);
  const dayFirst = DAY_FIRST.exec(date);
  if (dayFirst) return isoDate(dayFirst[3], dayFirst[2], dayFirst[1]);
  const monthFirst = MONTH_FIRST.exec(date);
  if (monthFirst) return isoDate(monthFirst[3], monthFirst[1], monthFirst[2]);

  const [, first, second, year] = NUMERIC.exec(date) ?? [];
  const readings = new Set([isoDate(year, first, second), isoDate(year, second, first)].filter(Boolean));
  return readings.size === 1 ? [...readings][0] : undefined;
}

function isoDate(year = "", month = "", day = ""): string | undefined {
  const monthIndex = month.length < 3 ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
  const date = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  const exists = Number(year) >= 1000 && date.getUTCMonth() === monthIndex && date.getUTCDate() === Number(day);
  return exists ? date.toISOString().slice(0, 10) : undefined;
}
