import fc from "fast-check";
import { expect, test } from "vitest";
import { newBrain, openBrainAt, scratchFolder } from "./support/brain.ts";
import { DATABASE } from "./support/database.ts";
import { EVERYTHING } from "./support/everything.ts";
import { enrol, git } from "./support/memory.ts";

/** Each run costs a brain and some hundred calls of git. Raise it for a longer search. */
const RUNS = Number(process.env.PROPERTY_RUNS ?? (EVERYTHING ? 6 : 2));

const step = fc.record({
  kind: fc.constantFrom("propose", "propose", "publish", "delete", "approve", "approve", "approve", "reject"),
  key: fc.constantFrom("a", "b"),
  pick: fc.nat(),
  server: fc.nat(1),
});
const rounds = fc.array(fc.array(step, { minLength: 3, maxLength: 4 }), { minLength: 7, maxLength: 7 });

test(
  "concurrent saves, reviews and deletes lose no approved change, and git agrees with the database",
  async () => {
    const seen = { approved: 0, conflicts: 0 };
    await fc.assert(
      fc.asyncProperty(rounds, async (plan) => {
        const brain = await newBrain({ ONRECORD_EMBEDDER: "none" });
        // Servers that share PostgreSQL each have a folder, and so a repository, of their own.
        const ONRECORD_HOME = DATABASE === "postgres" ? scratchFolder() : brain.env.ONRECORD_HOME;
        const servers = [brain, await openBrainAt({ ...brain.env, ONRECORD_HOME })];
        const { ada } = await enrol(brain, { ada: { person: true }, bot: {} });
        await brain.call("settings_update", { review: "agents" });
        const [person, agent] = [await brain.directory.find("ada"), await brain.directory.find("bot")];
        // The model: each key's versions as its callers were told of them (null for a deletion), and the open proposals.
        const versions = { a: [], b: [] };
        const open = new Map();
        let written = 0;
        const record = ({ key, body, base }, version) => {
          expect(version, "a change follows the version that it was written against").toBe(base + 1);
          expect(versions[key][base], "no version is given out twice").toBeUndefined();
          versions[key][base] = body;
        };

        async function run({ kind, key, pick, server }) {
          const { dispatch } = servers[server];
          if (kind === "approve" || kind === "reject") {
            const [proposal, change] = [...open][pick % open.size] ?? [];
            if (!proposal) return;
            const { version } = await dispatch(person, "memory_review", { proposal, decision: kind });
            expect(open.delete(proposal), "a proposal is decided once").toBe(true);
            if (kind === "reject") return;
            record(change, version);
            seen.approved += 1;
            return;
          }
          const change = { key, base: versions[key].length, body: kind === "delete" ? null : `Text ${++written}.` };
          const input = { key, base_version: change.base };
          const receipt = await (kind === "delete"
            ? dispatch(pick % 2 ? person : agent, "memory_delete", input)
            : dispatch(kind === "publish" ? person : agent, "memory_save", { ...input, body: change.body }));
          if (receipt.status === "pending") open.set(receipt.proposal, change);
          else record(change, receipt.version);
        }

        for (const round of plan) {
          for (const { reason } of await Promise.allSettled(round.map(run))) {
            if (reason?.code === "conflict") seen.conflicts += 1;
            else if (reason && reason.code !== "not_found") throw reason;
          }
        }

        expect((await ada("memory_pending", {})).proposals.map(({ proposal }) => proposal).sort()).toEqual(
          [...open.keys()].sort(),
        );
        for (const server of servers)
          expect(await server.call("memory_sync", {})).toMatchObject({ proposals: [], refused: [] });
        for (const [key, bodies] of Object.entries(versions).filter(([, all]) => all.length > 0)) {
          const { history } = await ada("memory_read", { key, deleted: true });
          expect(history.map(({ body }) => body || null).reverse()).toEqual(bodies);
          for (const server of servers) {
            const commits = git(server, "log", "--reverse", "--format=%H", "--", `${key}.md`).trim().split("\n");
            const textAt = (commit) =>
              git(server, "ls-tree", commit, `${key}.md`)
                ? /Text \d+\./.exec(git(server, "show", `${commit}:${key}.md`))[0]
                : null;
            expect(commits.map(textAt)).toEqual(bodies);
            expect(git(server, "status", "--porcelain")).toBe("");
          }
        }
        const { results } = await ada("search", { query: "text", mode: "keyword" });
        const live = Object.values(versions).flatMap((bodies) => bodies.at(-1) ?? []);
        expect(results.map(({ text }) => text).sort()).toEqual(live.sort());
      }),
      { seed: 8, numRuns: RUNS, endOnFailure: true },
    );
    expect(seen.approved).toBeGreaterThan(2);
    expect(seen.conflicts).toBeGreaterThan(2);
  },
  RUNS * 60_000,
);
