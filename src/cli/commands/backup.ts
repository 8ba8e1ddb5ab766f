import type { Command } from "commander";
import { type BackupReport, backUp, type RestoreReport, restore } from "../../root/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import type { Session } from "../session.ts";
import { printable } from "../terminal.ts";

const KEY_NOTES: Readonly<Record<BackupReport["key"] | RestoreReport["key"], string>> = {
  none: "",
  present: "",
  included: "\nIt holds the encryption key, so whoever has it can read connectors' credentials and held captures.",
  left_out:
    "\nIt does not hold the encryption key. Keep encryption.key or ONRECORD_ENCRYPTION_KEY apart from it, or add --with-key.",
  missing:
    "\nConnectors' stored credentials and held captures need the old brain's encryption key. Copy its encryption.key into this brain's folder, or set ONRECORD_ENCRYPTION_KEY to it.",
};

export function registerBackupCommands(program: Command, session: Session): void {
  program
    .command("backup")
    .description("write the whole brain to one file, while others go on using it")
    .argument("<file>")
    .option("--with-key", "include the key to connectors' credentials and held captures")
    .action(async (file: string, { withKey }: { withKey?: boolean }) => {
      requireLocal(session, "backup");
      const report = await backUp(file, { withKey, ...session.supervision });
      session.print(report, ({ brain, file, bytes, key }) =>
        printable(`Backed up ${brain} to ${file} (${(bytes / 1e6).toFixed(1)} MB).${KEY_NOTES[key]}`),
      );
    });

  program
    .command("restore")
    .description("fill an empty brain from a backup, on SQLite or PostgreSQL")
    .argument("<file>")
    .action(async (file: string) => {
      requireLocal(session, "restore");
      const report = await restore(file, { ...session.listeners, ...session.supervision });
      session.print(report, ({ brain, created_at, key }) =>
        printable(`Restored the backup of ${created_at} into ${brain}.${KEY_NOTES[key]}`),
      );
    });
}

function requireLocal(session: Session, command: string): void {
  const { server, chosenBy } = session.target();
  if (!server) return;
  throw new OnrecordError(
    "invalid_input",
    `${command} needs the database itself, and ${chosenBy} names the server ${server}. Run it on that server, or add --brain local for this machine's brain.`,
  );
}
