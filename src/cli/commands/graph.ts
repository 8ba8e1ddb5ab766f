import type { Command } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { related } from "../../graph/index.ts";
import { collapseSpace } from "../../text/fold.ts";
import { wholeNumber } from "../arguments.ts";
import type { Session } from "../session.ts";
import { indent, printable, styled } from "../terminal.ts";

type Related = OutputOf<typeof related>;

export function registerGraphCommands(program: Command, session: Session): void {
  program
    .command("related")
    .description("list the links of a person, team, company, project, service or meeting")
    .argument("<entity...>", "a name, or source:path")
    .option("--relation <type>", "only this relation, such as owns or reports_to")
    .option("--depth <hops>", "follow links this far, up to 3 (default: 1)", wholeNumber)
    .option("--history", "also links that have ended or are denied")
    .option("-n, --limit <count>", "how many links (default: 50)", wholeNumber)
    .action(async (words: string[], options: Omit<InputOf<typeof related>, "entity">) => {
      const found = await session.run(related, { entity: words.join(" "), ...options });
      session.print(found, render);
      if (found.partial) session.notice("Only the newest pages about this were read. A higher --limit reads more.");
      else if (found.total > found.links.length) session.notice(`For all the links, add --limit ${found.total}.`);
    });
}

function render({ entity, links }: Related): string {
  const about = [entity.kind, entity.path && `${entity.source}:${entity.path}`].filter(Boolean).join("  ");
  const body = links.length > 0 ? links.map(renderLink).join("\n") : "No links on record.";
  return `${styled("bold", nameOf(entity))}  ${styled("dim", about)}\n\n${body}`;
}

function nameOf({ name, departed }: Related["entity"]): string {
  return departed ? `${name} (departed)` : name;
}

function renderLink(link: Related["links"][number]): string {
  const { subject, relation, object, status, origin, confidence, starts, ends, evidence } = link;
  const notes = [
    status !== "current" && status,
    starts && `from ${starts}`,
    ends && `until ${ends}`,
    origin,
    confidence,
  ];
  const statement = `${printable(nameOf(subject))} ${styled("bold", relation.replaceAll("_", " "))} ${printable(nameOf(object))}`;
  const quotes = evidence
    .slice(0, 1)
    .map(({ quote, citation }) => `${printable(collapseSpace(quote))}  ${styled("cyan", citation)}`);
  return `${statement}  ${styled("dim", notes.filter(Boolean).join(", "))}\n${indent(quotes.join("\n"), 4)}`;
}
