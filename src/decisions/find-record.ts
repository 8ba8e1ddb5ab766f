import { OnrecordError } from "../text/errors.ts";
import type { DecisionLog, DecisionRecord } from "./log/model.ts";
import { withoutNumber, wordsKey } from "./log/resolver.ts";
import { numberIn } from "./record/references.ts";

const MOST_SUGGESTED = 10;

/** By path, number or title. A hidden record and an absent one give the same error. */
export function findRecord(log: DecisionLog, name: string, source?: string): DecisionRecord {
  const inSource = (records: DecisionRecord[]): DecisionRecord[] =>
    records.filter((record) => (source ?? record.source) === record.source);
  const records = inSource(log.records);
  const matches = [
    records.filter(({ source, path }) => name === path || name === `${source}:${path}`),
    inSource(log.numbered({ name, ...numberIn(name.toUpperCase()) })),
    records.filter(({ id, title }) =>
      [id, title.text, withoutNumber(title.text)].map(wordsKey).includes(wordsKey(name)),
    ),
  ].find((found) => found.length > 0);
  const [record, another] = matches ?? [];
  if (!record)
    throw new OnrecordError(
      "not_found",
      `There is no decision "${name}". Use an id or a path from \`onrecord decisions list\`.`,
    );
  if (!another) return record;
  const paths = matches?.slice(0, MOST_SUGGESTED).map(({ source, path }) => `${source}:${path}`);
  throw new OnrecordError("invalid_input", `Several records go by "${name}". Name one: ${paths?.join(", ")}.`);
}
