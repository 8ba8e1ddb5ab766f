import { type Command, Option } from "commander";
import type { InputOf, OutputOf } from "../../action/index.ts";
import { sourceCreate, sourceUpdate } from "../../connections/index.ts";
import { commaList } from "../arguments.ts";
import type { Session } from "../session.ts";
import { printable } from "../terminal.ts";

export function registerInboxCommands(program: Command, session: Session): void {
  const inbox = program.command("inbox").description("manage the sources that imports and webhooks go to");
  inbox
    .command("create")
    .description("create a source to import into")
    .argument("<name>")
    .addOption(
      new Option("--provider <provider>", "generic and clips take a webhook")
        .choices(["manual", "generic", "clips"])
        .default("manual"),
    )
    .option("--audience <grants>", "who may see it: names and group:NAME (default: the organisation)", commaList)
    .option("--writers <grants>", "who may import into it, beside you", commaList)
    .option("--sanitize", "drop lines about recruiting and personal life from every import")
    .action(
      async (
        name: string,
        { sanitize, ...options }: Omit<InputOf<typeof sourceCreate>, "name"> & { sanitize?: true },
      ) => session.print(await session.run(sourceCreate, { name, ...options, config: { sanitize } }), renderInbox),
    );
  inbox
    .command("update")
    .description("show or change such a source")
    .argument("<source>")
    .option("--writers <grants>", "who may import into it, beside its owner", commaList)
    .option("--no-writers", "leave that to its owner")
    .option("--sanitize")
    .option("--no-sanitize")
    .option("--new-token", "replace its webhook's token")
    .action(
      async (
        source: string,
        { writers, sanitize, newToken }: { writers?: string[] | false; sanitize?: boolean; newToken?: true },
      ) => {
        const change = { source, sanitize, new_token: newToken, writers: writers === false ? [] : writers };
        session.print(await session.run(sourceUpdate, change), renderInbox);
      },
    );
}

function renderInbox({ source, provider, writers, sanitize, webhook, token }: OutputOf<typeof sourceCreate>): string {
  const lines = [
    `${source} (${provider})`,
    `  writers: ${["its owner", ...writers].join(", ")}`,
    `  sanitises: ${sanitize ? "yes" : "no"}`,
    webhook && `  webhook: POST ${webhook}`,
    token && `  token, shown only now: ${token}`,
  ];
  return printable(lines.filter(Boolean).join("\n"));
}
