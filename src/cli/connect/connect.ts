import type { InputOf } from "../../action/index.ts";
import { sourceCreate, sourceTest } from "../../connections/index.ts";
import { sourceSync } from "../../sources/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import type { Session } from "../session.ts";
import { renderReport } from "../source-output.ts";
import { printable } from "../terminal.ts";
import { configFrom, type ListedProvider, providerNamed } from "./config-flags.ts";
import { renderChecks } from "./render.ts";

export interface ConnectOptions {
  name?: string;
  set?: Record<string, string>;
  audience?: string[];
  every?: number;
  storeCredentials?: true;
  sync?: true;
}

/** On a terminal it asks for whatever the flags leave open. Elsewhere it creates the source and tests it. */
export async function connect(session: Session, name: string, options: ConnectOptions): Promise<void> {
  const provider = await providerNamed(session, name);
  const input: InputOf<typeof sourceCreate> = {
    name: options.name ?? provider.name,
    provider: provider.name,
    config: Object.fromEntries(Object.entries(configFrom(provider, options.set)).filter(([, value]) => value !== null)),
    audience: options.audience?.join() === "organisation" ? "organisation" : options.audience,
    every_minutes: options.every,
    credentials: options.storeCredentials && credentialsFromShell(provider),
  };
  if (process.stdin.isTTY && process.stdout.isTTY && !session.json)
    return (await import("./guide.ts")).guide(session, provider, input, options);

  const unset = provider.config_fields.find((field) => field.required && !input.config?.[field.name]);
  if (unset) throw new OnrecordError("invalid_input", `Add --set ${unset.name}=…: ${unset.description}.`);
  const { source } = await session.run(sourceCreate, input);
  const test = await session.run(sourceTest, { source });
  if (!test.ok) session.exitCode = 1;
  const sync = test.ok && options.sync ? await session.run(sourceSync, { source }) : undefined;
  const next = test.ok
    ? `Next: \`onrecord source pilot ${source}\`, then \`onrecord sync ${source}\`.`
    : `Mend that, then run \`onrecord source test ${source}\`.`;
  session.print({ source, test, sync }, () =>
    [printable(`Created ${source}.`), renderChecks(test), sync ? renderReport(sync) : printable(next)].join("\n"),
  );
}

/** Credentials are never flags, which other users and the shell's history can read. */
export function credentialsFromShell({ credential_fields }: ListedProvider): Record<string, string> {
  const found = credential_fields.flatMap(({ name, variable }) => {
    const value = process.env[variable]?.trim();
    return value ? [[name, value]] : [];
  });
  if (found.length > 0) return Object.fromEntries(found);
  const variables = credential_fields.map(({ variable }) => variable).join(", ");
  throw new OnrecordError("invalid_input", `There is nothing to store. Set ${variables} in this shell first.`);
}
