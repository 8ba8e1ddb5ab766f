import type { Command } from "commander";
import {
  brainHealth,
  identityList,
  identityMap,
  providerList,
  sourceGet,
  sourcePause,
  sourcePilot,
  sourceTest,
  sourceUpdate,
} from "../../connections/index.ts";
import { commaList, wholeNumber } from "../arguments.ts";
import { configFrom, pairs, providerNamed } from "../connect/config-flags.ts";
import type { ConnectOptions } from "../connect/connect.ts";
import {
  renderChecks,
  renderHealth,
  renderIdentities,
  renderPilot,
  renderProviders,
  renderSource,
} from "../connect/render.ts";
import type { Session } from "../session.ts";
import { printable } from "../terminal.ts";

const SET = ["--set <name=value>", "a setting; lists are comma-separated. Repeat it for each", pairs] as const;
const EVERY = ["--every <minutes>", "how often to sync; 0 for only on request (default: 60)", wholeNumber] as const;
const STORE = ["--store-credentials", "store the credentials of this shell's environment, encrypted"] as const;

export function registerConnectionsCommands(program: Command, session: Session): void {
  program
    .command("connect")
    .description("connect Slack or another service, step by step; without a provider, list them")
    .argument("[provider]")
    .option("--name <name>", "the source's name in citations (default: the provider's)")
    .option(...SET)
    .option("--audience <grants>", "who may see it: names and group:NAME, or organisation", commaList)
    .option(...EVERY)
    .option(...STORE)
    .option("--sync", "sync it all once its test passes, without asking")
    .action(async (provider: string | undefined, options: ConnectOptions) => {
      if (!provider) return session.print(await session.run(providerList, {}), renderProviders);
      await (await import("../connect/connect.ts")).connect(session, provider, options);
    });

  program
    .command("health")
    .description("show each source's status, the queues and the next step")
    .action(async () => {
      const health = await session.run(brainHealth, {});
      if (health.status === "attention") session.exitCode = 1;
      session.print(health, renderHealth);
    });

  registerSourceCommands(program.command("source").description("look after one source"), session);
}

function registerSourceCommands(group: Command, session: Session): void {
  const command = (name: string, description: string): Command =>
    group.command(name).description(description).argument("<source>");
  const show = async (source: string): Promise<void> =>
    session.print(await session.run(sourceGet, { source }), renderSource);

  command("show", "show its health and settings").action(show);

  command("update", "change a service's settings, credentials or schedule")
    .option(...SET)
    .option(...EVERY)
    .option(...STORE)
    .option("--forget-credentials", "drop the stored ones, and use the environment's")
    .action(async (source: string, options: ConnectOptions & { forgetCredentials?: true }) => {
      const provider = await providerNamed(session, (await session.run(sourceGet, { source })).provider);
      const { credentialsFromShell } = await import("../connect/connect.ts");
      const forgotten = provider.credential_fields.map(({ name }) => [name, null]);
      await session.run(sourceUpdate, {
        source,
        config: configFrom(provider, options.set),
        every_minutes: options.every,
        credentials: options.storeCredentials
          ? credentialsFromShell(provider)
          : options.forgetCredentials && Object.fromEntries(forgotten),
      });
      await show(source);
    });

  command("test", "check its credentials, scopes and channels, without reading content").action(
    async (source: string) => {
      const tested = await session.run(sourceTest, { source });
      if (!tested.ok) session.exitCode = 1;
      session.print(tested, renderChecks);
    },
  );

  command("pilot", "sync its first few items, and show what was stored and held")
    .option("--limit <count>", "how many", wholeNumber, 20)
    .action(async (source: string, { limit }: { limit: number }) =>
      session.print(await session.run(sourcePilot, { source, limit }), renderPilot),
    );

  for (const [name, paused] of [
    ["pause", true],
    ["resume", false],
  ] as const) {
    command(name, `${name} its syncs`).action(async (source: string) =>
      session.print(await session.run(sourcePause, { source, paused }), () => printable(`${source} is ${name}d.`)),
    );
  }

  command("identities", "list the accounts that its permissions name, and who they are here")
    .option("--unmatched", "only those that stand for nobody")
    .action(async (source: string, { unmatched }: { unmatched?: true }) =>
      session.print(await session.run(identityList, { source, unmatched }), renderIdentities),
    );

  command("map", "say which principal an account is; without one, undo that")
    .argument("<identity>")
    .argument("[principal]")
    .action(async (source: string, identity: string, principal?: string) => {
      const mapped = await session.run(identityMap, { source, identity, principal: principal ?? null });
      for (const notice of mapped.notices) session.notice(notice);
      session.print(mapped, (now) => printable(`${now.identity} is ${now.principal ?? "no longer mapped"}.`));
    });
}
