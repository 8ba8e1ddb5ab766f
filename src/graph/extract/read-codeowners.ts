import type { Link } from "../../ingest/index.ts";
import type { LinkDetails, Reference } from "../records.ts";

const SECTION = /^\^?\[[^\]]+\](?:\[\d+\])?(.*)/;
const RULE = /^((?:\\.|\S)+)(.*)/;

/** Each rule declares who owns a path, and so the service that bears the name of the path's last folder. */
export function readCodeowners(text: string): Link[] {
  const links = new Map<string, Link[]>();
  const ownersIn = (rest: string): string[] =>
    rest
      .replace(/\s#.*/, "")
      .split(/\s+/)
      .filter((word) => word.includes("@"));
  let section = { line: 0, owners: ownersIn("") };
  for (const [index, written] of text.split("\n").entries()) {
    const line = written.trim();
    const heading = SECTION.exec(line);
    if (heading) section = { line: index, owners: ownersIn(heading[1] ?? "") };
    const [, pattern, rest = ""] = (!heading && !line.startsWith("#") && RULE.exec(line)) || [];
    if (!pattern) continue;
    const folder = pattern
      .replaceAll("\\", "")
      .split("/")
      .findLast((part) => part && !part.includes("*"));
    const object: Reference[] = [
      ...(folder ? [{ name: folder, doubtful: true }] : []),
      { name: pattern, kind: "service" },
    ];
    const own = ownersIn(rest);
    // A later rule for the same pattern replaces an earlier one in its section.
    links.set(
      `${section.line} ${pattern}`,
      (own.length > 0 ? own : section.owners).map((owner) => {
        const team = /^@.+\/(.+)/.exec(owner)?.[1];
        const subject: Reference[] = team
          ? [
              { name: team, doubtful: true, kind: "team" },
              { name: owner, kind: "team" },
            ]
          : [{ name: owner, kind: "person" }];
        const details: LinkDetails = { subject, object, standing: "current", needs: "names" };
        return {
          type: "owns",
          subject: owner,
          object: pattern,
          origin: "declared",
          confidence: 1,
          lines: [index + 1, index + 1],
          quote: line,
          details,
        };
      }),
    );
  }
  return [...links.values()].flat();
}
