import { Argument, type Command, Option } from "commander";
import { ACTIONS } from "../../root/index.ts";
import { messageOf } from "../../text/errors.ts";
import { agentClient } from "../agent-client.ts";
import type { Session } from "../session.ts";
import { EDITORS, type Editor } from "../setup/editors.ts";
import { printable } from "../terminal.ts";

export function registerAgentCommands(program: Command, session: Session): void {
  program
    .command("mcp")
    .description("serve the brain to an agent over MCP on standard input and output")
    .addOption(new Option("--tools <set>", "which tools to list").choices(["everyday", "all"]).default("everyday"))
    .action(async ({ tools }: { tools: string }) => {
      // Standard output is the wire, even for an error.
      session.json = false;
      const [agent, { serveMcpOverStdio }] = await Promise.all([agentClient(session), import("../../mcp/index.ts")]);
      await serveMcpOverStdio(
        {
          actions: ACTIONS,
          allTools: tools === "all",
          ...agent,
          onError: (error) => session.notice(messageOf(error)),
        },
        session.signal,
      );
    });

  program
    .command("setup")
    .description("register the MCP server with an editor, and check one call")
    .addArgument(new Argument("[editor]", "by default, each one that is installed").choices(EDITORS))
    .option("--project", "register it for this folder only, instead of for your user")
    .action(async (editor: Editor | undefined, { project }: { project?: boolean }) => {
      const { setUp } = await import("../setup/set-up.ts");
      const outcome = await setUp(editor, project ? process.cwd() : undefined, session);
      session.print(outcome, ({ registered, checked }) =>
        printable(
          [
            `The server answered a test call as ${checked.principal}.`,
            ...registered.map(({ editor, file }) => `Registered with ${editor} in ${file}`),
            "Restart the editor to use it.",
          ].join("\n"),
        ),
      );
    });
}
