import { Command, CommanderError } from "commander";
import { scrubSecrets } from "../privacy/index.ts";
import { messageOf, OnrecordError, systemCodeOf } from "../text/errors.ts";
import { VERSION } from "../text/version.ts";
import { registerAdminCommands } from "./commands/admin.ts";
import { registerAgentCommands } from "./commands/agents.ts";
import { registerAnswersCommands } from "./commands/answers.ts";
import { registerBackupCommands } from "./commands/backup.ts";
import { registerCaptureCommands } from "./commands/captures.ts";
import { registerConnectionsCommands } from "./commands/connections.ts";
import { registerDecisionCommands } from "./commands/decisions.ts";
import { registerDemoCommand } from "./commands/demo.ts";
import { registerDistillationCommands } from "./commands/distillation.ts";
import { registerEmailCommands } from "./commands/email.ts";
import { registerGraphCommands } from "./commands/graph.ts";
import { registerInboxCommands } from "./commands/inbox.ts";
import { registerLoginCommands } from "./commands/login.ts";
import { registerMemoryCommands } from "./commands/memory.ts";
import { registerOpenCommand } from "./commands/open.ts";
import { registerPeopleCommands, registerTokenCommands } from "./commands/people.ts";
import { registerPolicyCommands } from "./commands/policy.ts";
import { registerProviderCommands } from "./commands/provider.ts";
import { registerQualityCommands } from "./commands/quality.ts";
import { registerQuarantineCommands } from "./commands/quarantine.ts";
import { registerReadCommands } from "./commands/read.ts";
import { registerServeCommands } from "./commands/serve.ts";
import { registerSharingCommands } from "./commands/sharing.ts";
import { registerSourceCommands } from "./commands/sources.ts";
import { Session } from "./session.ts";

const EXIT = { failed: 1, usage: 2, interrupted: 130 };

/** Runs one command and returns its exit status. */
export async function runCli(args: readonly string[]): Promise<number> {
  process.stdout.on("error", (error) => {
    // `onrecord search … | head` closes the pipe early, which is no failure.
    if (systemCodeOf(error) !== "EPIPE") throw error;
  });
  const session = new Session(abortOnInterrupt());
  session.json = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).includes("--json");
  try {
    await createProgram(session).parseAsync(args, { from: "user" });
    return session.exitCode;
  } catch (error) {
    return report(error, session);
  } finally {
    await session.close();
  }
}

export function createProgram(session: Session): Command {
  const program = new Command("onrecord")
    .description("A company brain: it answers with verified quotes, or says that the record is silent.")
    .version(VERSION)
    .option("--json", "print one JSON value")
    .option("--brain <url>", "use this team server, or `local`")
    .on("option:brain", (url: string) => {
      session.brainFlag = url;
    })
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  registerSourceCommands(program, session);
  registerReadCommands(program, session);
  registerGraphCommands(program, session);
  registerDecisionCommands(program, session);
  registerCaptureCommands(program, session);
  registerInboxCommands(program, session);
  registerQuarantineCommands(program, session);
  registerMemoryCommands(program, session);
  registerPolicyCommands(program, session);
  registerDistillationCommands(program, session);
  registerAnswersCommands(program, session);
  registerEmailCommands(program, session);
  registerQualityCommands(program, session);
  registerDemoCommand(program, session);
  registerConnectionsCommands(program, session);
  registerProviderCommands(program, session);
  registerAgentCommands(program, session);
  registerAdminCommands(program, session);
  registerBackupCommands(program, session);
  registerServeCommands(program, session);
  registerOpenCommand(program, session);
  registerLoginCommands(program, session);
  registerTokenCommands(program, session);
  registerPeopleCommands(program, session);
  registerSharingCommands(program, session);
  return program;
}

/** The first Ctrl-C stops the work cleanly; a second ends the process at once, which is safe too. */
function abortOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}

function report(error: unknown, session: Session): number {
  const printJson = (code: string, message: string): void => {
    if (session.json) session.print({ error: { code, message: scrubSecrets(message) } }, String);
  };
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    printJson("invalid_input", error.message);
    return EXIT.usage;
  }
  if (session.signal.aborted) {
    const message = "Stopped. What was stored is kept: run the same command again to go on.";
    session.notice(message);
    printJson("cancelled", message);
    return EXIT.interrupted;
  }
  const known = error instanceof OnrecordError;
  const message = known
    ? error.message
    : `Onrecord failed: ${messageOf(error)}. Run \`onrecord doctor\` to check the brain.`;
  session.notice(process.env.ONRECORD_DEBUG && error instanceof Error ? (error.stack ?? message) : message);
  printJson(known ? error.code : "internal", message);
  return known && (error.code === "invalid_input" || error.code === "too_large") ? EXIT.usage : EXIT.failed;
}
