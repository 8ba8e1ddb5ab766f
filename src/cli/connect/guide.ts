import { type CANCEL_SYMBOL, confirm, intro, isCancel, log, note, outro, password, text } from "@clack/prompts";
import type { InputOf } from "../../action/index.ts";
import { sourceCreate, sourcePause, sourcePilot, sourceTest, sourceUpdate } from "../../connections/index.ts";
import { sourceSync } from "../../sources/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { commaList } from "../arguments.ts";
import type { Session } from "../session.ts";
import { renderReport } from "../source-output.ts";
import { printable } from "../terminal.ts";
import { type ListedProvider, settingOf } from "./config-flags.ts";
import { renderChecks, renderPilot } from "./render.ts";

type Input = InputOf<typeof sourceCreate>;

/** Credentials and settings, a test, a pilot, and then the sync if the pilot looks right. */
export async function guide(
  session: Session,
  provider: ListedProvider,
  given: Input,
  { sync }: { sync?: true },
): Promise<void> {
  intro(printable(`Connect ${provider.title}`));
  note(printable([...provider.setup, `Scopes: ${provider.scopes.join(", ")}`].join("\n")), "Before you start");
  const credentials = given.credentials ?? (await askCredentials(provider));
  const audience = given.audience ?? (provider.mirrors_readers ? undefined : await askAudience(provider));
  const source = await create(session, provider, { ...given, credentials, audience });

  for (let test = await session.run(sourceTest, { source }); ; test = await session.run(sourceTest, { source })) {
    log.message(renderChecks(test));
    if (test.ok) break;
    if (!(await answer(confirm({ message: "Mend that, and test again?" })))) {
      session.exitCode = 1;
      return leavePaused(session, source);
    }
    if (await answer(confirm({ message: "With other credentials?", initialValue: false })))
      await session.run(sourceUpdate, { source, credentials: await askCredentials(provider) });
  }
  if (!sync) {
    const pilot = await session.run(sourcePilot, { source });
    session.print(pilot, renderPilot);
    if (!(await answer(confirm({ message: "That was a pilot. Sync the rest now?" }))))
      return leavePaused(session, source);
  }
  session.print(await session.run(sourceSync, { source }), renderReport);
  outro("Connected. `onrecord serve` keeps it up to date.");
}

/** A mistyped setting is asked for again, so that the credentials need not be. */
async function create(session: Session, provider: ListedProvider, input: Input): Promise<string> {
  const open = provider.config_fields.filter(({ name, required }) => required && !input.config?.[name]);
  for (;;) {
    const config = { ...input.config };
    for (const field of open) {
      const message = printable(`${field.description}${field.type === "list" ? " (comma-separated)" : ""}`);
      config[field.name] = settingOf(field, await answer(text({ message, validate: requireText })));
    }
    try {
      return (await session.run(sourceCreate, { ...input, config })).source;
    } catch (error) {
      if (!(error instanceof OnrecordError) || !open.some(({ name }) => error.message.includes(`config.${name}`)))
        throw error;
      log.error(printable(error.message));
    }
  }
}

async function askCredentials({ credential_fields }: ListedProvider): Promise<Record<string, string>> {
  const credentials: Record<string, string> = {};
  for (const { name, label, variable, required, in_environment } of credential_fields) {
    const hint = in_environment ? ` (Enter uses ${variable})` : required ? "" : " (Enter skips it)";
    const validate = required && !in_environment ? requireText : undefined;
    const value = (await answer(password({ message: printable(label + hint), validate })))?.trim();
    if (value) credentials[name] = value;
  }
  return credentials;
}

async function askAudience({ title }: ListedProvider): Promise<Input["audience"]> {
  const message = `${title} does not reveal its readers. Who may see it? (names, group:NAME or organisation; Enter for only you)`;
  const written = (await answer(text({ message: printable(message), defaultValue: "" }))).trim();
  return written === "organisation" ? written : written ? commaList(written) : [];
}

/** Otherwise a server would sync it all within the hour. */
async function leavePaused(session: Session, source: string): Promise<void> {
  await session.run(sourcePause, { source });
  outro(
    printable(
      `${source} is paused. Go on with \`onrecord source resume ${source}\`, or \`onrecord remove ${source}\`.`,
    ),
  );
}

function requireText(value: string | undefined): string | undefined {
  return value?.trim() ? undefined : "This is needed.";
}

async function answer<Value>(prompt: Promise<Value | typeof CANCEL_SYMBOL>): Promise<Value> {
  const value = await prompt;
  if (isCancel(value))
    throw new OnrecordError("conflict", "Stopped. `onrecord sources` shows whether the source was created.");
  return value;
}
