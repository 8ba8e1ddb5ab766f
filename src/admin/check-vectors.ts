import type { View } from "../access/index.ts";
import type { Embedder } from "../models/index.ts";
import { messageOf } from "../text/errors.ts";
import { decodeContent, textForModels } from "../text/passage-text.ts";
import type { Check } from "./check.ts";

/** Other hardware moves a vector far less than this, and other weights far more. */
const LEAST_SIMILARITY = 0.9;

export async function checkVectors(view: View, embedder: Embedder | undefined, signal: AbortSignal): Promise<Check[]> {
  if (!embedder) return [];
  const name = "vectors";
  const change = await findChangeOfModel(view, embedder, signal).catch(messageOf);
  if (change) return [{ name, status: "failed", detail: change }];
  const lacking = `Some passages have none from ${embedder.id} yet, and are found by keywords alone. Run \`onrecord sync\`.`;
  return (await view.lacksVectors(embedder.id))
    ? [{ name, status: "warning", detail: lacking }]
    : [{ name, status: "ok", detail: "every passage has one" }];
}

/** Vectors go by the model's name, so only embedding a passage again shows that the name now means another model. */
async function findChangeOfModel(view: View, embedder: Embedder, signal: AbortSignal): Promise<string | undefined> {
  const oldest = await view.db
    .selectFrom("passages")
    .innerJoin("documents", "documents.id", "passages.document_id")
    .select(["document_id", "title", "content"])
    .orderBy("passages.id")
    .limit(1)
    .executeTakeFirst();
  if (!oldest) return undefined;
  const document = view.db.selectFrom("documents").where("documents.id", "=", oldest.document_id);
  if (await view.lacksVectors(embedder.id, document)) return undefined;
  const text = textForModels({ title: oldest.title, ...decodeContent(oldest.content) });
  // A model that cannot run has a check of its own.
  const [vector] = await embedder.embed([text], "passage", signal).catch(() => []);
  const [nearest] = vector ? await view.nearest(embedder.id, vector, document, 1) : [];
  if (!nearest || nearest.score >= LEAST_SIMILARITY) return undefined;
  return `The model ${embedder.id} no longer gives the vectors stored under its name, so search by meaning is unreliable. Bring back the earlier model, or serve this one under another name and choose that.`;
}
