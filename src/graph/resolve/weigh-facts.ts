import { groupBy } from "../../text/lists.ts";
import { compareText, type Evidence, type Fact, type ResolvedLink } from "./graph.ts";

/** Each further sentence on one page adds less than a second page would. */
const REPEAT_SHARE = 0.3;

/** One fact for each relation between two entities, with the status that its evidence gives it. */
export function weighFacts(links: readonly ResolvedLink[]): Fact[] {
  const groups = groupBy(links, ({ type, subject, object }) => `${type}\n${subject.id}\n${object.id}`);
  return [...groups.values()].flatMap((group): Fact[] => {
    const [first] = group;
    if (!first) return [];
    const all = group.map(({ evidence }) => evidence).sort(byStrength);
    const holds = all.filter(({ standing }) => standing === "current");
    const stops = all.filter(({ standing }) => standing === "ended" || standing === "denied");
    const isCurrent = holds.length > 0 && !overrules(stops, holds);
    const evidence = isCurrent ? holds : [...stops, ...all.filter(({ standing }) => standing === "past")];
    const status = isCurrent ? "current" : evidence[0]?.standing === "denied" ? "denied" : "ended";
    return [
      {
        type: first.type,
        subject: first.subject,
        object: first.object,
        status,
        confidence: combined(evidence),
        evidence,
      },
    ];
  });
}

/** The later word wins. Undated, an ending beats what it ends, since stale pages outnumber false farewells. */
function overrules(stops: readonly Evidence[], holds: readonly Evidence[]): boolean {
  if (stops.length === 0) return false;
  const latest = (dates: (string | undefined)[]): string | undefined => dates.filter(Boolean).sort().at(-1);
  const stopped = latest(stops.map(({ ends, page }) => ends ?? page.date));
  const resumed = latest(holds.map(({ starts }) => starts));
  if (stopped && resumed && resumed > stopped) return false;
  const isOlderPage = (stop: Evidence): boolean =>
    holds.some(
      ({ page, confidence }) =>
        page.date && stop.page.date && page.date > stop.page.date && confidence > stop.confidence,
    );
  return !stops.every(isOlderPage) && combined(stops) >= 0.6 * combined(holds);
}

function combined(evidence: readonly Evidence[]): number {
  const pages = new Set<Evidence["page"]>();
  let doubt = 1;
  for (const { page, confidence } of evidence) {
    doubt *= 1 - confidence * (pages.has(page) ? REPEAT_SHARE : 1);
    pages.add(page);
  }
  return 1 - doubt;
}

function byStrength(a: Evidence, b: Evidence): number {
  return (
    Number(a.origin === "inferred") - Number(b.origin === "inferred") ||
    b.confidence - a.confidence ||
    compareText(a.page.source, b.page.source) ||
    compareText(a.page.path, b.page.path) ||
    a.lines[0] - b.lines[0]
  );
}
