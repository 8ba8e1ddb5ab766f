import type { Command } from "commander";
import type { OutputOf } from "../../action/index.ts";
import { sourceGet, sourceSyncDue } from "../../connections/index.ts";
import { runWorker } from "../../jobs/index.ts";
import { homeFolder } from "../../root/index.ts";
import {
  addFolder,
  followSource,
  isGitUrl,
  listSources,
  type SyncReport,
  sourceDelete,
  sourceSync,
} from "../../sources/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { absolutePath, commaList } from "../arguments.ts";
import { modelNotice } from "../model-notice.ts";
import type { Session } from "../session.ts";
import { NO_SOURCES, renderReport, renderSources } from "../source-output.ts";
import { plural, printable } from "../terminal.ts";

const NO_EMBED = ["--no-embed", "return once the text is searchable, without waiting for vectors"] as const;

/**
 * V8 lets a heap grow fourfold between collections, and an import makes garbage fast. This is not set at the start
 * because any change of flags makes Node compile its own modules afresh.
 */
async function keepHeapSmall(): Promise<void> {
  (await import("node:v8")).setFlagsFromString("--heap-growing-percent=50");
}

export function registerSourceCommands(program: Command, session: Session): void {
  const noteModels = ({ vectors: { status, ...lane }, classifier_failure }: SyncReport): void => {
    if (classifier_failure) session.notice(`Screened without a classifier. ${classifier_failure}`);
    const notice = status === "not_requested" ? undefined : modelNotice({ vector: { status, ...lane } });
    if (notice) session.notice(notice);
  };

  program
    .command("add")
    .description("index a folder, a file or a git URL; run it again to pick up changes")
    .argument("<path>")
    .option("--name <name>", "the source's name in citations (default: the folder's)")
    .option("--audience <grants>", "who may see it: names and group:NAME (default: the organisation)", commaList)
    .option(...NO_EMBED)
    .option("--watch", "keep running, and pick up changes as they happen")
    .action(
      async (
        path: string,
        { watch, ...options }: { name?: string; audience?: string[]; embed: boolean; watch?: true },
      ) => {
        if (watch && session.target().server) {
          throw new OnrecordError("invalid_input", "A server watches its own sources. Run this again without --watch.");
        }
        if (path === "")
          throw new OnrecordError("invalid_input", "The path is empty. Name a folder, or . for this one.");
        await keepHeapSmall();
        const report = await session.run(addFolder, { path: isGitUrl(path) ? path : absolutePath(path), ...options });
        noteModels(report);
        session.print(report, renderReport);
        if (watch) await watchSource(session, report.source, options.embed);
      },
    );

  program
    .command("sync")
    .description("bring every source, or those named, up to date")
    .argument("[sources...]")
    .option(...NO_EMBED)
    .option("--due", "only the services that are due, for a scheduler")
    .option("--full", "read every item of a service again, changed or not")
    .option("--no-wait", "queue a service's sync for a running server or worker")
    .action(
      async (named: string[], { due, ...options }: { embed: boolean; wait: boolean; due?: true; full?: true }) => {
        if (due && (named.length > 0 || options.full))
          throw new OnrecordError(
            "invalid_input",
            "--due chooses the sources itself. Name none, and leave out --full.",
          );
        const names =
          due || named.length > 0 ? named : (await session.run(listSources, {})).sources.map(({ name }) => name);
        const outcome: OutputOf<typeof sourceSyncDue> = due
          ? await session.run(sourceSyncDue, { wait: options.wait })
          : { sources: [], failed: [] };
        await keepHeapSmall();
        for (const source of names) {
          try {
            outcome.sources.push(await session.run(sourceSync, { source, ...options }));
          } catch (error) {
            if (!(error instanceof OnrecordError)) throw error;
            const isPaused = named.length === 0 && (await session.run(sourceGet, { source })).status === "paused";
            if (isPaused) session.notice(`${source} is paused.`);
            else outcome.failed.push({ source, error: error.message });
          }
        }
        for (const { source, error } of outcome.failed) session.notice(`${source}: ${error}`);
        if (outcome.failed.length > 0) session.exitCode = 1;
        outcome.sources.forEach(noteModels);
        const nothing = due || names.length > 0 ? "Nothing was synced." : NO_SOURCES;
        session.print(outcome, ({ sources }) => sources.map(renderReport).join("\n") || nothing);
      },
    );

  program
    .command("sources")
    .description("list the sources")
    .action(async () => session.print(await session.run(listSources, {}), renderSources));

  program
    .command("remove")
    .description("remove a source from the brain; its files are not touched")
    .argument("<source>")
    .action(async (source: string) => {
      const outcome = await session.run(sourceDelete, { source });
      session.print(outcome, ({ removed }) => printable(`Removed ${source} and its ${plural(removed, "document")}.`));
    });
}

/** Later reports go to standard error, so that --json still prints one value. */
async function watchSource(session: Session, name: string, embed: boolean): Promise<void> {
  const { signal } = session;
  const source = (await session.run(listSources, {})).sources.find((candidate) => candidate.name === name);
  if (!source) return;
  const { jobs } = await session.brain();
  const onError = (error: unknown): void => session.notice(messageOf(error));
  const told = new Set<string>();
  const sync = async (): Promise<void> => {
    const report = await session.run(sourceSync, { source: name, embed, background: true });
    const isNews = (note: object): boolean => told.size < told.add(JSON.stringify(note)).size;
    const news = {
      ...report,
      skipped: report.skipped.filter(isNews),
      warnings: report.warnings.filter(isNews),
      held: report.held.filter(isNews),
    };
    const changes =
      news.added + news.updated + news.removed + news.skipped.length + news.warnings.length + news.held.length;
    if (changes > 0) process.stderr.write(`${renderReport(news)}\n`);
  };
  session.notice(`Watching ${name}. Press Ctrl-C to stop.`);
  await Promise.all([
    followSource(source, { home: homeFolder(process.env), signal, sync, onError: (_, error) => onError(error) }),
    embed && runWorker(jobs, { signal, onError }),
  ]);
}
