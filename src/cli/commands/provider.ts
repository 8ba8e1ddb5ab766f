import type { Command } from "commander";
import { providerCatalogue, providerRequest } from "../../connections/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { pairs } from "../connect/config-flags.ts";
import { renderReply } from "../connect/render.ts";
import type { Session } from "../session.ts";
import { printable, table } from "../terminal.ts";

export function registerProviderCommands(program: Command, session: Session): void {
  const group = program.command("provider").description("call a connected service directly");
  group
    .command("catalogue")
    .description("list a provider's endpoints, and where they are documented")
    .argument("<provider>")
    .action(async (provider: string) =>
      session.print(await session.run(providerCatalogue, { provider }), ({ providers }) =>
        providers
          .flatMap(({ endpoints, docs }) => [
            table(
              ["method", "path", "effect", ""],
              endpoints.map(({ method, path, effect, summary }) => [method, path, effect, summary]),
            ),
            printable(docs.join("\n")),
          ])
          .join("\n\n"),
      ),
    );

  type Options = { method?: string; query?: Record<string, string>; body?: string; allowWrite?: true };
  group
    .command("request")
    .description("make one raw call with a source's credentials")
    .argument("<source>")
    .argument("<path>")
    .option("--method <method>", "GET by default, or POST with a body")
    .option("--query <name=value>", "an argument; repeat it for each", pairs)
    .option("--body <json>")
    .option("--allow-write", "allow a call that changes the service")
    .action(async (source: string, path: string, { method, query, body, allowWrite }: Options) => {
      const verb = method?.toUpperCase() ?? (body ? "POST" : "GET");
      const input = { source, path, query, method: verb, body: body && parseBody(body), allow_write: allowWrite };
      const reply = providerRequest.output.parse(await session.call(providerRequest.name, input));
      if (reply.status >= 400) session.exitCode = 1;
      session.print(reply, renderReply);
    });
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new OnrecordError("invalid_input", `--body is not JSON. Write it like '{"query": "roadmap"}'.`);
  }
}
