import { expect, onTestFinished, test } from "vitest";
import { generatedDocument } from "../../../bench/support/generated-text.ts";
import { newBrain, writeFiles } from "../../../test/support/brain.ts";
import { PATIENTLY } from "../../../test/support/jobs.ts";
import { findPostgresBin, queryAt, startPostgres } from "../../../test/support/postgres-server.ts";
import { serve, tokenFor } from "../../../test/support/server.ts";
import { runWorker } from "../../jobs/index.ts";

const AWAY = {
  code: "unavailable",
  message: expect.stringMatching(
    /^(Lost the connection|Cannot connect) to postgres:.*(Try again|Check that the server is running)/,
  ),
};

test.runIf(findPostgresBin())(
  "a server and its worker outlast PostgreSQL restarting, crashing in mid-write and turning read-only",
  async () => {
    const postgres = await startPostgres(findPostgresBin());
    onTestFinished(() => postgres.stop());
    const brain = await newBrain({ ONRECORD_DATABASE_URL: postgres.url });
    const [token, { url, post }] = [await tokenFor(brain, "ada"), await serve(brain)];
    const stop = new AbortController();
    const worker = runWorker(brain.jobs, { signal: stop.signal, onError() {} });
    onTestFinished(() => {
      stop.abort();
      return worker;
    });
    await brain.add({ "leave.md": "Annual leave is 25 days." });
    const waiting = "select 1 from pg_locks where relation = 'passages'::regclass and not granted";

    for (const [at, signal] of ["SIGINT", "SIGQUIT"].entries()) {
      // Holds the import inside its transaction until the server goes.
      const blocker = queryAt(postgres.url, "begin; lock table passages in share mode; select pg_sleep(100)").catch(
        () => {},
      );
      await expect
        .poll(() => queryAt(postgres.url, "select 1 from pg_stat_activity where wait_event = 'PgSleep'"), PATIENTLY)
        .toHaveLength(1);
      const input = { path: writeFiles({ "page.md": generatedDocument(at) }), name: signal, embed: false };
      const importing = brain.call("add_folder", input).catch((error) => error);
      await expect.poll(() => queryAt(postgres.url, waiting), PATIENTLY).not.toEqual([]);
      await Promise.all([postgres.halt(signal), blocker]);

      expect(await importing).toMatchObject(AWAY);
      expect(await post(token, "search", { query: "leave" })).toMatchObject({ status: 503, body: { error: AWAY } });
      expect((await fetch(`${url}/healthz`)).status).toBe(503);

      await postgres.startAgain();
      expect((await post(token, "search", { query: "annual leave" })).body.results[0]).toMatchObject({
        path: "leave.md",
      });
      expect(await brain.call("add_folder", input)).toMatchObject({ added: 1, skipped: [] });
    }

    await brain.call("source_sync", { source: "SIGINT", background: true });
    await brain.call("source_sync", { source: "SIGQUIT", background: true });
    const states = async () =>
      (await brain.call("doctor", {})).checks
        .filter(({ name }) => /database|vectors/.test(name))
        .map(({ status }) => status);
    await expect.poll(states, PATIENTLY).toEqual(["ok", "ok"]);

    // As after a failover that leaves the address on a standby.
    await queryAt(postgres.url, "alter system set default_transaction_read_only = on");
    await queryAt(postgres.url, "select pg_reload_conf()");
    await expect
      .poll(async () => (await brain.call("doctor", {})).checks, PATIENTLY)
      .toMatchObject([{ status: "failed", detail: expect.stringContaining("is read-only") }]);
    expect((await post(token, "search", { query: "annual leave" })).body.results[0]).toMatchObject({
      path: "leave.md",
    });
  },
);
