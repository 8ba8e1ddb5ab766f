import { createInterface } from "node:readline/promises";
import { text as readAll } from "node:stream/consumers";
import type { Command } from "commander";
import { callAction, type OutputOf } from "../../action/index.ts";
import { tokenRevoke, whoami } from "../../people/index.ts";
import { homeFolder } from "../../root/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { openBrowser } from "../open-browser.ts";
import { readLogins, writeLogins } from "../remote/logins.ts";
import { remoteClient } from "../remote/remote-client.ts";
import { resolveTarget } from "../remote/target.ts";
import type { Session } from "../session.ts";
import { printable } from "../terminal.ts";

export function registerLoginCommands(program: Command, session: Session): void {
  const serverOf = (url: string | undefined): string => {
    const { server } = url === undefined ? session.target() : resolveTarget(url, process.env);
    if (server) return server;
    throw new OnrecordError(
      "invalid_input",
      "Name the team's server, like https://brain.example.com. A local brain needs no login.",
    );
  };

  program
    .command("login")
    .description("sign in to a team server, and use it from now on")
    .argument("[url]")
    .option("--token", "read a token from standard input instead of opening a browser")
    .option("--no-browser", "print the sign-in address without opening it")
    .action(async (url: string | undefined, options: { token?: boolean; browser: boolean }) => {
      const server = serverOf(url);
      const { signInThroughBrowser } = await import("../remote/browser-sign-in.ts");
      const visit = (address: string): void => {
        session.notice(`Sign in at ${address}`);
        if (options.browser) openBrowser(address);
      };
      const login = options.token
        ? { token: await readToken(session.signal) }
        : await signInThroughBrowser(server, visit, session.signal);
      const identity = await callAction(
        remoteClient(server, () => login.token),
        whoami,
        {},
        { signal: session.signal },
      );
      await writeLogins(process.env, {
        current: server,
        servers: { ...readLogins(process.env).servers, [server]: login },
      });
      session.print({ brain: server, ...identity }, () =>
        printable(`Signed in to ${server} as ${describeIdentity(identity)}.`),
      );
    });

  program
    .command("logout")
    .description("end your session on a team server, and go back to the local brain")
    .argument("[url]")
    .action(async (url: string | undefined) => {
      const server = serverOf(url);
      const { current, servers } = readLogins(process.env);
      const { [server]: login, ...others } = servers;
      if (!login) throw new OnrecordError("not_found", `You are not signed in to ${server}.`);
      await writeLogins(process.env, { current: current === server ? undefined : current, servers: others });
      if (login.session) {
        await callAction(
          remoteClient(server, () => login.token),
          tokenRevoke,
          { id: login.session },
        ).catch((error: unknown) =>
          session.notice(`The session was forgotten here, but not ended on the server: ${messageOf(error)}`),
        );
      }
      session.print({ brain: server }, () => `Signed out of ${server}.`);
    });

  program
    .command("status")
    .description("show which brain and identity are in use")
    .action(async () => {
      const { server, chosenBy } = session.target();
      const brain = server ?? (await session.brain()).location;
      const where = printable(`Brain:     ${brain} (chosen by ${chosenBy})`);
      const identity = await session.run(whoami, {}).catch((error: unknown) => {
        session.notice(where);
        throw error;
      });
      const status = {
        brain,
        remote: server !== undefined,
        chosen_by: chosenBy,
        home: homeFolder(process.env),
        ...identity,
      };
      session.print(status, () => `${where}\n${printable(`Identity:  ${describeIdentity(identity)}`)}`);
    });
}

function describeIdentity({ principal, kind, owner, roles, groups }: OutputOf<typeof whoami>): string {
  const details = [owner ? `agent of ${owner}` : kind, `roles: ${roles.join(", ") || "none"}`];
  if (groups.length > 0) details.push(`groups: ${groups.join(", ")}`);
  return `${principal} (${details.join("; ")})`;
}

/** Never an argument, which would stay in the shell's history. */
async function readToken(signal: AbortSignal): Promise<string> {
  if (!process.stdin.isTTY) return (await readAll(process.stdin)).trim();
  process.stderr.write("Paste the token (it will not show), then press Enter: ");
  const hidden = createInterface({ input: process.stdin, terminal: true });
  hidden.on("SIGINT", () => process.emit("SIGINT"));
  try {
    return (await hidden.question("", { signal })).trim();
  } finally {
    hidden.close();
    process.stderr.write("\n");
  }
}
