import type { Command, Option } from "commander";
import { z } from "zod";
import type { ActionEvent, OutputOf } from "../../action/index.ts";
import { answerReplay, ask, type Recording, recordingSchema } from "../../answer/index.ts";
import { messageOf, OnrecordError } from "../../text/errors.ts";
import { timestamp } from "../../text/time.ts";
import { readJsonFile, replaceFile } from "../files.ts";
import { explainLanes } from "../model-notice.ts";
import { renderCitation, renderResults } from "../passage-output.ts";
import { renderPolicy } from "../policy-output.ts";
import type { Session } from "../session.ts";
import { indent, plural, printable, styled } from "../terminal.ts";

const LEAD_CHARACTERS = 160;

type Reply = OutputOf<typeof ask>;

interface AskOptions {
  source?: string;
  asOf?: string;
  local?: true;
  stream?: true;
  record?: string;
}

export function registerAskCommands(program: Command, session: Session, asOf: Option): void {
  program
    .command("ask")
    .description("get a cited answer, or hear that it is not on record")
    .argument("<question...>")
    .option("--source <name>", "only this source")
    .addOption(asOf)
    .option("--local", "use no language model")
    .option("--stream", "show each step and claim on standard error as it happens")
    .option("--record <file>", "save the answer, for `onrecord replay`")
    .action(async (words: string[], { source, asOf, local, stream, record }: AskOptions) => {
      session.expectOneQuestion();
      const input = { question: words.join(" "), source, as_of: asOf };
      const reply = await session.run(ask, { ...input, local }, follower(session, stream));
      const { llm: _explainedBelow, ...lanes } = reply.lanes;
      await explainLanes(session, lanes, reply.status === "declined");
      session.print(reply, renderReply);
      if (reply.hint && reply.status === "answered") session.notice(reply.hint.message);
      if (record) await save(record, recordingSchema.parse({ ...reply, ...input, recorded_at: timestamp() }));
    });

  program
    .command("replay")
    .description("give a recorded answer again, checked anew, without a language model")
    .argument("<recording>", "a file from `ask --record`, or an answer's event id")
    .action(async (name: string) => {
      const input = z.uuid().safeParse(name).success ? { event: name } : { recording: load(name) };
      session.print(await session.run(answerReplay, input), renderReply);
    });
}

/** Unasked, a terminal shows the steps once a language model is at work, since that takes a while. */
function follower(session: Session, isAsked: true | undefined): ((event: ActionEvent) => void) | undefined {
  if (!isAsked && (session.json || !process.stderr.isTTY)) return undefined;
  let isSlow = false;
  return (event) => {
    isSlow ||= "step" in event && event.step === "model";
    if (isAsked) process.stderr.write(`${event.type}: ${printable(event.message ?? "")}\n`);
    else if (isSlow && event.type !== "claim") process.stderr.write(`${styled("dim", event.message ?? "")}\n`);
  };
}

async function save(file: string, recording: Recording): Promise<void> {
  await replaceFile(file, `${JSON.stringify(recording, null, 2)}\n`, 0o600).catch((error: unknown) => {
    throw new OnrecordError("invalid_input", `Cannot write ${file}: ${messageOf(error)}. Choose another path.`);
  });
}

function load(file: string): Recording {
  const advice = "Make one with `onrecord ask --record FILE`.";
  const recording = readJsonFile(file, recordingSchema, advice);
  if (!recording) throw new OnrecordError("not_found", `There is no file ${file}. ${advice}`);
  return recording;
}

function renderReply(reply: Reply): string {
  const origin = renderOrigin(reply);
  return `${renderAnswer(reply)}${renderPolicy(reply.policy)}${origin && `\n\n${styled(reply.provenance === "LIVE" ? "dim" : "yellow", origin)}`}`;
}

function renderOrigin({ provenance, reason, model, recorded_at, dropped, usage }: Reply): string {
  if (provenance === "LOCAL" && !reason) return "";
  const origins = {
    LIVE: `LIVE: written by ${model}, checked against the quotes.`,
    LOCAL: `LOCAL: ${reason}`,
    REPLAY: `REPLAY: recorded ${recorded_at}${model ? ` from ${model}` : ""}, checked again now.`,
  };
  const tokens = usage && usage.input_tokens + usage.output_tokens;
  const spent =
    tokens &&
    `${plural(tokens, "token")}, ${usage.cost_usd === null ? "cost unknown" : `$${usage.cost_usd.toFixed(4)}`}.`;
  return [origins[provenance], dropped > 0 && `${plural(dropped, "claim")} dropped.`, spent].filter(Boolean).join(" ");
}

function renderAnswer({ status, answer, claims, leads, graph }: Reply): string {
  if (status === "declined") {
    const closest = leads.length > 0 ? `\n\nClosest passages:\n\n${renderResults(leads, LEAD_CHARACTERS)}` : "";
    return printable(answer) + closest;
  }
  const quoted = claims.map(({ text, citations }) => [
    printable(text),
    ...citations.map((cited) => indent(renderCitation(cited), 2)),
  ]);
  const edges = graph.map(({ from, type, to }) => printable(`${from} --${type}--> ${to}`));
  return [...quoted, ...(edges.length > 0 ? [edges] : [])].map((lines) => lines.join("\n")).join("\n\n");
}
