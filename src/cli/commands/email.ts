import { type Command, InvalidArgumentError, Option } from "commander";
import type { InputOf } from "../../action/index.ts";
import {
  emailDelete,
  emailDraft,
  emailFeedback,
  emailGates,
  emailImport,
  emailInbox,
  emailSync,
  emailThread,
  emailUpdate,
  loadMailFileReader,
} from "../../email/index.ts";
import { commaList, wholeNumber } from "../arguments.ts";
import { deliveryOf, renderGates, renderInbox, renderSync, renderThread, standingOf } from "../email-output.ts";
import { readImport, readImportBytes } from "../read-imports.ts";
import type { Session } from "../session.ts";
import { printable } from "../terminal.ts";
import { registerStyleCommands } from "./email-style.ts";

type Facts = Record<string, string | null>;

export function registerEmailCommands(program: Command, session: Session): void {
  const email = program.command("email").description("draft replies to customers, and learn from what people send");
  registerThreads(email, session);
  registerDrafts(email, session);
  registerStyleCommands(email, session);
}

function factOption(): Option {
  return new Option("--fact <name=value>", "a fact, repeatable; with no value it counts as missing").argParser(
    (written: string, earlier: Facts | undefined): Facts => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(written) ?? [];
      if (!name) throw new InvalidArgumentError("Write it as order_number=A-1001.");
      return { ...earlier, [name]: value || null };
    },
  );
}

function registerThreads(email: Command, session: Session): void {
  email
    .command("inbox", { isDefault: true })
    .description("list the threads, latest first")
    .addOption(new Option("--status <status>").choices(["open", "drafted", "answered"]))
    .option("--type <type>")
    .option("-n, --limit <count>", "how many (default: 50)", wholeNumber)
    .option("--offset <count>", "how many to pass over", wholeNumber)
    .action(async (options: InputOf<typeof emailInbox>) => {
      const listed = await session.run(emailInbox, options);
      session.print(listed, renderInbox);
      if (listed.more) session.notice("There are more. Add --limit or --offset.");
    });

  email
    .command("show")
    .description("print a thread with its facts and drafts")
    .argument("<thread>", "its number", wholeNumber)
    .action(async (thread: number) => session.print(await session.run(emailThread, { thread }), renderThread));

  email
    .command("import")
    .description("store a customer's email")
    .argument("<file>", "a saved mail (.eml), or with --from its text; - for standard input")
    .option("--from <sender>", 'such as "Ada Lovelace <ada@example.com>"')
    .option("--subject <text>")
    .option("--type <type>", "(default: classified)")
    .addOption(factOption())
    .action(async (file: string, options: { from?: string; subject?: string; type?: string; fact?: Facts }) => {
      const { from, subject, type, fact: facts } = options;
      const mail = from
        ? { from, subject: "", body: await readImport(file) }
        : await (await loadMailFileReader()).readMailFile(await readImportBytes(file));
      const stored = await session.run(emailImport, { ...mail, subject: subject ?? mail.subject, type, facts });
      session.print(stored, ({ thread, duplicate }) =>
        printable(
          `${duplicate ? "Already in" : "Stored in"} thread ${thread} (${stored.type}). Next: onrecord email draft ${thread}`,
        ),
      );
    });

  email
    .command("update")
    .description("correct a thread's type or facts")
    .argument("<thread>", "its number", wholeNumber)
    .option("--type <type>")
    .addOption(factOption())
    .option("--remove <facts>", "facts to take out", commaList)
    .action(async (thread: number, { type, fact, remove }: { type?: string; fact?: Facts; remove?: string[] }) => {
      const updated = await session.run(emailUpdate, { thread, type, facts: fact, remove_facts: remove });
      session.print(updated, ({ status }) => printable(`Thread ${thread} (${updated.type}) is ${status}.`));
    });

  email
    .command("delete")
    .description("erase a thread with its drafts")
    .argument("<thread>", "its number", wholeNumber)
    .action(async (thread: number) =>
      session.print(await session.run(emailDelete, { thread }), () => `Erased thread ${thread}.`),
    );

  email
    .command("sync")
    .description("read the mailbox, take feedback from Sent, file drafts and send what is queued")
    .action(async () => {
      const report = await session.run(emailSync, {});
      for (const problem of report.problems) session.notice(problem);
      if (report.problems.length > 0) session.exitCode = 1;
      session.print(report, renderSync);
    });
}

function registerDrafts(email: Command, session: Session): void {
  email
    .command("draft")
    .description("draft the reply to a thread; only its text goes to standard output")
    .argument("<thread>", "its number", wholeNumber)
    .option("--no-rules", "a trial without the style rules")
    .action(async (thread: number, { rules }: { rules: boolean }) => {
      const draft = await session.run(emailDraft, { thread, use_rules: rules });
      session.print(draft, ({ text }) => printable(text));
      if (!session.json) session.notice(`\n${standingOf(draft)}`);
    });

  email
    .command("feedback")
    .description("record the text that went out for a draft")
    .argument("<draft>", "its number", wholeNumber)
    .argument("<file>", "the text, or - for standard input")
    .option("--send", "it has not gone out yet: send it by SMTP")
    .action(async (draft: number, file: string, { send }: { send?: true }) => {
      const sent = await readImport(file);
      const recorded = await session.run(emailFeedback, { draft, sent, deliver: send });
      if (send && recorded.delivery !== "sent") session.exitCode = 1;
      session.print(recorded, ({ edit_distance, notice }) =>
        printable(`Edit distance ${edit_distance.toFixed(3)}.${notice ? ` ${notice}` : ""}${deliveryOf(recorded)}`),
      );
    });

  email
    .command("gates")
    .description("show which types of mail go out without review")
    .action(async () => session.print(await session.run(emailGates, {}), renderGates));
}
