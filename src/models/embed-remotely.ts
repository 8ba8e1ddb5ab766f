import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import {
  fetchThroughProxy,
  type ProxySettings,
  readProxySettings,
  rootCauseOf,
  withoutCredentials,
} from "../net/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { readTimeoutSeconds } from "./timeout-setting.ts";
import { toUnitVector } from "./unit-vector.ts";

/** Hugging Face's embedding server takes no more by default. */
const TEXTS_PER_REQUEST = 32;
const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
const DEFAULT_TIMEOUT_SECONDS = 60;

const embeddingsReply = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.array(z.number()).min(1) })),
});

interface Endpoint {
  url: string;
  key: string | undefined;
  proxy: ProxySettings;
  timeoutSeconds: number;
}

type Attempt = { body: string } | { problem: string; retry: boolean; pauseMs?: number | undefined };

/** Embeds through an endpoint that speaks OpenAI's `POST /embeddings`. */
export async function embedRemotely(
  model: string,
  texts: readonly string[],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal | undefined,
): Promise<Float32Array[]> {
  signal?.throwIfAborted();
  const endpoint = readEndpoint(model, env);
  const vectors: Float32Array[] = [];
  try {
    for (let start = 0; start < texts.length; start += TEXTS_PER_REQUEST) {
      // OpenAI refuses an empty string.
      const input = texts.slice(start, start + TEXTS_PER_REQUEST).map((text) => text || " ");
      const body = await post(endpoint, JSON.stringify({ model, input, encoding_format: "float" }), signal);
      vectors.push(...readVectors(body, input.length));
    }
    if (new Set(vectors.map((vector) => vector.length)).size > 1) throw new Error("its vectors differ in length");
    return vectors;
  } catch (error) {
    signal?.throwIfAborted();
    const message =
      `The embedder ${model} at ${endpoint.url} is unavailable: ${rootCauseOf(error)}. ` +
      "Check the model's name, ONRECORD_EMBEDDER_BASE_URL and ONRECORD_EMBEDDER_API_KEY.";
    throw new OnrecordError("unavailable", withoutCredentials(message, endpoint.key));
  }
}

function readEndpoint(model: string, env: NodeJS.ProcessEnv): Endpoint {
  const base = env.ONRECORD_EMBEDDER_BASE_URL || env.ONRECORD_LLM_BASE_URL || "";
  if (!/^https?:\/\//i.test(base)) {
    throw new OnrecordError(
      "unavailable",
      `The embedder ${model} has no http:// or https:// address. Set ONRECORD_EMBEDDER_BASE_URL, for example to http://localhost:11434/v1.`,
    );
  }
  return {
    url: `${base.replace(/\/+$/, "")}/embeddings`,
    // The language model's key goes only to the language model's host.
    key: (
      env.ONRECORD_EMBEDDER_API_KEY || (base === env.ONRECORD_LLM_BASE_URL ? env.ONRECORD_LLM_API_KEY : "")
    )?.trim(),
    proxy: readProxySettings(env),
    timeoutSeconds: readTimeoutSeconds(env.ONRECORD_EMBEDDER_TIMEOUT, DEFAULT_TIMEOUT_SECONDS),
  };
}

async function post(endpoint: Endpoint, body: string, signal: AbortSignal | undefined): Promise<string> {
  for (let count = 1; ; count++) {
    const attempt = await postOnce(endpoint, body, signal);
    if ("body" in attempt) return attempt.body;
    const pauseMs = attempt.pauseMs ?? FIRST_PAUSE_MS * 2 ** (count - 1);
    if (!attempt.retry || count === ATTEMPTS || pauseMs > LONGEST_PAUSE_MS) throw new Error(attempt.problem);
    await sleep(pauseMs, undefined, { signal });
  }
}

async function postOnce(endpoint: Endpoint, body: string, signal: AbortSignal | undefined): Promise<Attempt> {
  const { url, key, proxy, timeoutSeconds } = endpoint;
  const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  try {
    const either = signal ? AbortSignal.any([signal, timeout]) : timeout;
    const response = await fetchThroughProxy(url, { method: "POST", headers, body, signal: either }, proxy);
    const reply = await response.text();
    if (response.ok) return { body: reply };
    const { status } = response;
    // A refusal of the key often quotes part of it.
    const detail = status === 401 || status === 403 ? "the key was refused" : withoutCredentials(reply, key);
    return {
      problem: `it answered ${status} (${detail.replace(/\s+/g, " ").slice(0, 200) || "no reason given"})`,
      retry: status === 408 || status === 429 || status >= 500,
      pauseMs: readRetryAfter(response.headers.get("retry-after")),
    };
  } catch (error) {
    if (timeout.aborted) return { problem: `it did not answer within ${timeoutSeconds} seconds`, retry: false };
    return { problem: rootCauseOf(error), retry: true };
  }
}

/** The header holds either seconds or a date. */
function readRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const pauseMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(pauseMs) ? undefined : Math.max(0, pauseMs);
}

function readVectors(body: string, count: number): Float32Array[] {
  let rows: z.infer<typeof embeddingsReply>["data"];
  try {
    rows = embeddingsReply.parse(JSON.parse(body)).data.toSorted((a, b) => a.index - b.index);
  } catch {
    throw new Error("its reply is not a list of embeddings");
  }
  if (rows.length !== count || rows.some((row, position) => row.index !== position)) {
    throw new Error("its reply does not hold one embedding for each text");
  }
  return rows.map((row) => toUnitVector(Float32Array.from(row.embedding)));
}
