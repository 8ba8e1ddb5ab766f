import { text as readAll } from "node:stream/consumers";
import type { Command } from "commander";
import { describeRole, type OutputOf } from "../../action/index.ts";
import { doctor, settingsGet, settingsUpdate } from "../../admin/index.ts";
import { ACTIONS } from "../../root/index.ts";
import { OnrecordError } from "../../text/errors.ts";
import type { Session } from "../session.ts";
import { printable, styled, table } from "../terminal.ts";

const MARKS = { ok: ["green", "ok  "], warning: ["yellow", "warn"], failed: ["red", "FAIL"] } as const;

export function registerAdminCommands(program: Command, session: Session): void {
  program
    .command("call")
    .description("run any action and print its output as JSON; with no action, list them")
    .argument("[action]")
    .argument("[input]", "a JSON object, or - to read it from standard input", "{}")
    .action(async (action: string | undefined, input: string) => {
      if (action === undefined) {
        const actions = ACTIONS.map((action) => ({
          name: action.name,
          role: describeRole(action),
          title: action.title,
        }));
        session.print({ actions }, () => table(["action", "role", ""], actions.map(Object.values)));
        return;
      }
      const output = await session.call(action, parseJson(input === "-" ? await readAll(process.stdin) : input));
      session.print(output, () => printable(JSON.stringify(output, null, 2)));
    });

  program
    .command("settings")
    .description("show the settings, or change one")
    .argument("[name]")
    .argument("[value]")
    .option("--reset", "return the setting to its default")
    .action(async (name: string | undefined, value: string | undefined, { reset }: { reset?: boolean }) => {
      const current: Record<string, unknown> = await session.run(settingsGet, {});
      if (name === undefined ? reset : !Object.hasOwn(current, name)) {
        throw new OnrecordError("invalid_input", `Name a setting: ${Object.keys(current).join(", ")}.`);
      }
      let values = current;
      if (name !== undefined && reset) values = await session.call(settingsUpdate.name, { reset: [name] });
      else if (name !== undefined && value !== undefined) {
        values = await session.call(settingsUpdate.name, {
          [name]: typeof current[name] === "string" ? value : parseJson(value),
        });
      }
      const shown = Object.entries(values).filter(([key]) => name === undefined || key === name);
      session.print(Object.fromEntries(shown), () =>
        table(
          ["setting", "value"],
          shown.map(([key, setting]) => [key, typeof setting === "string" ? setting : JSON.stringify(setting)]),
        ),
      );
    });

  program
    .command("doctor")
    .description("check the database, the models, the sources and the job queue")
    .option("--retry-jobs", "queue the jobs that gave up again")
    .option("--rebuild", "build the indexes again from the stored text and vectors")
    .action(async ({ retryJobs, rebuild }: { retryJobs?: boolean; rebuild?: boolean }) => {
      const report = await session.run(doctor, { retry_jobs: retryJobs, rebuild });
      session.print(report, renderChecks);
      if (!report.ok) session.exitCode = 1;
    });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw new OnrecordError(
      "invalid_input",
      `That is not valid JSON. Quote it for your shell, like '{"query": "leave"}'.`,
    );
  }
}

function renderChecks({ checks }: OutputOf<typeof doctor>): string {
  return checks
    .map(
      ({ name, status, detail }) => `${styled(MARKS[status][0], MARKS[status][1])}  ${printable(`${name}: ${detail}`)}`,
    )
    .join("\n");
}
