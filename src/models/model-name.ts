import { isAbsolute } from "node:path";
import { OnrecordError } from "../text/errors.ts";
import type { ModelChoice } from "./types.ts";

export type ModelKind = keyof ModelChoice;

export type LocalSource = { repository: string } | { folder: string };

type ModelName =
  | { provider: "none" }
  | { provider: "local"; source: LocalSource }
  | { provider: "openai-compatible"; model: string }
  | { provider: "hash"; dimensions: number };

const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;
const HASH_DIMENSIONS = { least: 8, usual: 256, most: 4096 };

/** Reads `provider:model`. Throws an `invalid_input` error that lists the forms valid for this kind of model. */
export function parseModelName(kind: ModelKind, name: string): ModelName {
  const [provider, ...rest] = name.split(":");
  const model = rest.join(":");
  if (name === "none") return { provider: "none" };
  if (provider === "local" && isAbsolute(model)) return { provider, source: { folder: model } };
  if (provider === "local" && REPOSITORY.test(model)) return { provider, source: { repository: model } };

  const forms = ["local:ORG/NAME (on Hugging Face)", "local:/absolute/folder"];
  if (kind === "embedder") {
    const { least, usual, most } = HASH_DIMENSIONS;
    if (provider === "openai-compatible" && model.trim() !== "") return { provider, model };
    if (name === "hash") return { provider: "hash", dimensions: usual };
    const dimensions = /^\d+$/.test(model) ? Number(model) : 0;
    if (provider === "hash" && dimensions >= least && dimensions <= most) return { provider, dimensions };
    forms.push("openai-compatible:MODEL", "hash", `hash:DIMENSIONS (${least} to ${most})`);
  }
  throw new OnrecordError(
    "invalid_input",
    `${JSON.stringify(name)} is not a valid ${kind}. Use ${forms.join(", ")} or none.`,
  );
}
