import { type Command, Option } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { auditTail } from "../../admin/index.ts";
import { documentRestrict, sourceShare, sourceUnshare } from "../../sources/index.ts";
import { parseCitation } from "../../text/citation.ts";
import { OnrecordError } from "../../text/errors.ts";
import { commaList, wholeNumber } from "../arguments.ts";
import type { Session } from "../session.ts";
import { printable, table } from "../terminal.ts";

const GRANTS = "names and group:NAME";

export function registerSharingCommands(program: Command, session: Session): void {
  program
    .command("share")
    .description("let more people and groups see a source, or set its visibility")
    .argument("<source>")
    .argument("[grants...]", GRANTS, commaList)
    .addOption(
      new Option("--visibility <level>", "listed makes the grants its whole audience").choices([
        "private",
        "listed",
        "organisation",
      ]),
    )
    .action(async (source: string, grants: string[], options: Pick<InputOf<typeof sourceShare>, "visibility">) => {
      const shared = await session.run(sourceShare, { source, grants, ...options });
      if (shared.unknown.length > 0)
        session.notice(`Nobody is called ${shared.unknown.join(" or ")} yet. Check the spelling.`);
      session.print(shared, renderSharing);
    });

  program
    .command("unshare")
    .description("take people and groups out of a source's audience")
    .argument("<source>")
    .argument("<grants...>", GRANTS, commaList)
    .action(async (source: string, grants: string[]) =>
      session.print(await session.run(sourceUnshare, { source, grants }), renderSharing),
    );

  program
    .command("restrict")
    .description("make one document narrower than its source")
    .argument("<source:path>")
    .argument("[grants...]", GRANTS, commaList)
    .option("--lift", "return it to its source's audience")
    .action(async (citation: string, grants: string[] = [], { lift = false }: { lift?: boolean }) => {
      const place = parseCitation(citation);
      if (!place || lift === grants.length > 0) {
        throw new OnrecordError("invalid_input", "Give a document as source:path, and then either grants or --lift.");
      }
      const outcome = await session.run(documentRestrict, {
        source: place.source,
        path: place.path,
        grants: lift ? null : grants,
      });
      session.print(outcome, () =>
        printable(lift ? "It has its source's audience again." : `Restricted to ${grants.join(", ")}.`),
      );
    });

  program
    .command("audit")
    .description("read the audit log, newest first")
    .option("-n, --limit <count>", "how many entries (default: 100)", wholeNumber)
    .option("--principal <name>")
    .option("--action <name>")
    .option("--since <time>", "a UTC date or time")
    .option("--refused", "only refusals")
    .option("--before <id>", "the page after this entry", wholeNumber)
    .action(async ({ refused, ...filter }: InputOf<typeof auditTail> & { refused?: boolean }) =>
      session.print(await session.run(auditTail, { ...filter, allowed: refused ? false : undefined }), ({ entries }) =>
        table(
          ["id", "time", "principal", "action", "outcome", "via", "details"],
          entries.map(({ id, at, principal, action, outcome, via, details }) => [
            String(id),
            at,
            principal,
            action,
            outcome,
            via,
            Object.keys(details).length > 0 ? JSON.stringify(details) : "",
          ]),
        ),
      ),
    );
}

function renderSharing({ source, visibility, audience }: OutputOf<typeof sourceUnshare>): string {
  const who = {
    private: "its owner alone",
    listed: `its owner and ${audience.join(", ")}`,
    organisation: "the whole organisation",
  };
  return printable(`${source} is visible to ${who[visibility]}.`);
}
