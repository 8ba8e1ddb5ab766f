import type { Command } from "commander";
import { LOCAL_USER } from "../../access/index.ts";
import type { Brain } from "../../root/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { signInLink } from "../../text/page-paths.ts";
import { openBrowser } from "../open-browser.ts";
import type { Session } from "../session.ts";

/** Only someone who can open the database can make one, and that is who the local user is. */
async function localSignInLink({ tokens }: Brain, server: string): Promise<string> {
  const origin = URL.canParse(server) ? new URL(server) : undefined;
  if (!origin?.protocol.startsWith("http"))
    throw new OnrecordError(
      "invalid_input",
      `"${server}" is not a server's address. Write it like http://127.0.0.1:8790.`,
    );
  // An address that means "every interface" is not one that a browser can visit.
  if (["0.0.0.0", "[::]"].includes(origin.hostname)) origin.hostname = "localhost";
  return signInLink(origin.origin, await tokens.issueLink(LOCAL_USER.name));
}

/** For a server that has just started. Unasked, the link goes only to a terminal: anything else may be a log. */
export async function offerLink(session: Session, brain: Brain, server: string, isAsked: boolean): Promise<void> {
  const { isTTY } = process.stdout;
  if (!isAsked && (!isTTY || session.json)) return;
  const link = await localSignInLink(brain, server);
  const output = session.json ? process.stderr : process.stdout;
  output.write(`This link opens the web app as the local user, once, within 15 minutes:\n${link}\n`);
  if (isAsked && isTTY) openBrowser(link);
}

export function registerOpenCommand(program: Command, session: Session): void {
  program
    .command("open")
    .description("open the web app of a running `onrecord serve`, signed in as the local user by a one-time link")
    .argument("[server]", "the server's address", process.env.ONRECORD_PUBLIC_URL || "http://127.0.0.1:8790")
    .option("--no-browser", "only print the link")
    .action(async (server: string, { browser }: { browser: boolean }) => {
      const link = await localSignInLink(await session.brain(), server);
      session.print({ link }, () => `This link signs in once, within 15 minutes:\n${link}`);
      if (browser && process.stdout.isTTY) openBrowser(link);
    });
}
