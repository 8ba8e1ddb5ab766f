import { setTimeout as sleep } from "node:timers/promises";
import { LOCAL_USER } from "../access/index.ts";
import type { Logger } from "../http/index.ts";
import { type Brain, homeFolder } from "../root/index.ts";
import { addFolder, type Followed, followSources, listSources, sourceDelete, sourceSync } from "../sources/index.ts";
import { messageOf } from "../text/errors.ts";
import { MINUTE_MS, timestamp } from "../text/time.ts";

const SOURCES_POLL_MS = 2000;

/** Syncs each folder and git source as it changes, also those added meanwhile, until `signal` aborts. */
export function followEverySource(brain: Brain, log: Logger, signal: AbortSignal): Promise<void> {
  return followSources(sourceLists(brain, log, signal), {
    home: homeFolder(process.env),
    signal,
    async sync(source, stop) {
      await brain.dispatch(LOCAL_USER, sourceSync.name, { source, background: true }, { via: "cli", signal: stop });
    },
    onError: (source, error) => log.warn({ source, error: messageOf(error) }, "sync failed"),
  });
}

/** Listing is an audited call, so it is made only when the audit log shows that a source came or went. */
async function* sourceLists({ audit, dispatch }: Brain, log: Logger, signal: AbortSignal): AsyncIterable<Followed[]> {
  let seen: string | undefined;
  let since: string | undefined;
  while (!signal.aborted) {
    try {
      const latest = await Promise.all(
        [addFolder, sourceDelete].map(({ name }) => audit.tail({ limit: 1, action: name, since })),
      );
      const state = latest.map(([entry]) => entry?.id).join();
      if (state !== seen)
        yield listSources.output.parse(await dispatch(LOCAL_USER, listSources.name, {}, { via: "cli" })).sources;
      seen = state;
      since = timestamp(-5 * MINUTE_MS);
    } catch (err) {
      log.error({ err }, "could not list the sources to watch");
    }
    await sleep(SOURCES_POLL_MS, undefined, { signal }).catch(() => {});
  }
}
