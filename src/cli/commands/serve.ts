import { once } from "node:events";
import type { Command } from "commander";
import type { Logger } from "../../http/index.ts";
import { runWorker } from "../../jobs/index.ts";
import type { Brain } from "../../root/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import { wholeNumber } from "../arguments.ts";
import { followEverySource } from "../follow-every-source.ts";
import type { Session } from "../session.ts";
import { offerLink } from "./open.ts";

interface ServeFlags {
  host: string;
  port: number;
  worker: boolean;
  watch: boolean;
  open?: boolean;
}

export function registerServeCommands(program: Command, session: Session): void {
  const open = async (): Promise<{ brain: Brain; log: Logger }> => {
    const log = (await import("../../http/index.ts")).createLogger(process.env);
    const brain = await session.brain({
      onWarning: (message) => log.warn(message),
      onDownload({ model, receivedBytes, totalBytes }) {
        if (receivedBytes === totalBytes) log.info({ model, bytes: totalBytes }, "model downloaded");
      },
    });
    return { brain, log };
  };
  const work = ({ jobs, chores }: Brain, log: Logger): Promise<void> =>
    runWorker(jobs, {
      signal: session.signal,
      chores,
      onOutcome: ({ id, kind, error }) =>
        error === undefined
          ? log.info({ job: id, kind }, "job done")
          : log.warn({ job: id, kind, error }, "job failed"),
      onError: (err) => log.error({ err }, "background work failed"),
    });

  program
    .command("serve")
    .description("serve this machine's brain to a team, as a web app and over HTTP and MCP")
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--port <port>", "the port to listen on; 0 picks a free one", wholeNumber, 8790)
    .option("--no-worker", "leave background jobs to `onrecord worker`")
    .option("--no-watch", "do not follow changes in folder and git sources")
    .option("--open", "open the web app as the local user, and print the one-time link even without a terminal")
    .action(async ({ host, port, worker, watch, ...options }: ServeFlags) => {
      if (port > 65_535 || host.trim() === "")
        throw new OnrecordError("invalid_input", "Give a host, and a port from 0 to 65535.");
      const { brain, log } = await open();
      const { startServer } = await import("../../http/index.ts");
      const server = await startServer(brain, { host, port, env: process.env, log });
      log.info({ url: server.url, brain: brain.location }, "listening");
      session.print({ url: server.url }, ({ url }) => `Onrecord is listening on ${url}`);
      await offerLink(session, brain, process.env.ONRECORD_PUBLIC_URL || server.url, options.open === true);
      // A server that needs a restart stays up, to say so to its callers and its health check.
      const working = worker
        ? work(brain, log).catch((err: unknown) => log.error({ err }, "restart needed"))
        : undefined;
      const following = watch ? followEverySource(brain, log, session.signal) : undefined;
      if (!session.signal.aborted) await once(session.signal, "abort");
      log.info("stopping");
      await Promise.all([server.close(), working, following]);
    });

  program
    .command("worker")
    .description("run background jobs, such as embedding, until stopped")
    .action(async () => {
      const { brain, log } = await open();
      log.info({ brain: brain.location }, "working");
      await work(brain, log);
    });
}
