import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, OnrecordError } from "../text/errors.ts";
import { inBatches } from "../text/lists.ts";
import type { Embedder } from "./types.ts";
import { lengthOf } from "./unit-vector.ts";

/** An interruption loses no more than this. */
const TEXTS_PER_CALL = 64;

/** Keeps each passage's vector in a file named for the model and the text. Processes can share the folder. */
export function withVectorCache(embedder: Embedder, folder: string): Embedder {
  const modelFolder = join(
    folder,
    `${embedder.id.replace(/[^\w.-]+/g, "-").slice(-80)}-${sha256(embedder.id).slice(0, 8)}`,
  );
  const pathOf = (text: string): string => {
    const hash = sha256(text);
    return join(modelFolder, hash.slice(0, 2), hash.slice(2));
  };

  return {
    ...embedder,
    async embed(texts, role, signal) {
      if (role === "query") return embedder.embed(texts, role, signal);
      const vectors = new Map<string, Float32Array>();
      const missing: string[] = [];
      for (const text of new Set(texts)) {
        signal?.throwIfAborted();
        const vector = await readVector(pathOf(text));
        if (vector) vectors.set(text, vector);
        else missing.push(text);
      }
      for (const batch of inBatches(missing, TEXTS_PER_CALL)) {
        const embedded = await embedder.embed(batch, role, signal);
        for (const [index, text] of batch.entries()) {
          const vector = embedded[index];
          if (!vector) throw new Error(`${embedder.id} returned too few vectors`);
          vectors.set(text, vector);
          await writeVector(pathOf(text), vector);
        }
      }
      return texts.flatMap((text) => vectors.get(text) ?? []);
    },
  };
}

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** An unreadable or damaged file is a miss, and is then written again. */
async function readVector(path: string): Promise<Float32Array | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  if (!bytes || bytes.length % Float32Array.BYTES_PER_ELEMENT !== 0) return undefined;
  const vector = new Float32Array(new Uint8Array(bytes).buffer);
  return Math.abs(lengthOf(vector) - 1) < 1e-5 ? vector : undefined;
}

async function writeVector(path: string, vector: Float32Array): Promise<void> {
  const temporary = `${path}.${randomUUID()}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(temporary, vector);
    await rename(temporary, path);
  } catch (error) {
    throw new OnrecordError(
      "unavailable",
      `Cannot write to the vector cache: ${messageOf(error)}. Point ONRECORD_VECTOR_CACHE at a writable folder, or unset it.`,
    );
  }
}
