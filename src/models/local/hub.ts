import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Response } from "undici";
import { z } from "zod";
import { fetchThroughProxy, rootCauseOf, withoutCredentials } from "../../net/index.ts";
import type { HubSettings } from "./local-settings.ts";
import { isDiskError } from "./publish-folder.ts";

export interface HubFile {
  path: string;
  /** Unknown on a mirror that lists only names. The hash covers `prefix` and then the content. */
  expected?: { size: number; algorithm: string; prefix: string; digest: string };
}

/** Git holds a small file itself, and only a pointer with the SHA-256 of a large one. */
const treeReply = z.array(
  z
    .object({
      path: z.string(),
      size: z.int().default(0),
      oid: z.string(),
      lfs: z.object({ oid: z.string() }).nullish(),
    })
    .transform(({ path, size, oid, lfs }) => ({
      path,
      expected: lfs
        ? { size, algorithm: "sha256", prefix: "", digest: lfs.oid }
        : { size, algorithm: "sha1", prefix: `blob ${size}\0`, digest: oid },
    })),
);

const revisionReply = z
  .object({ siblings: z.array(z.object({ rfilename: z.string() })) })
  .transform(({ siblings }) => siblings.map((file) => ({ path: file.rfilename })));

const CHECK_NETWORK = "Check the network, HTTPS_PROXY and HF_ENDPOINT, or choose a folder with local:/path.";

/** The hub answered, with something other than what was asked for. */
class HubRefusal extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`it answered ${status}`);
    this.status = status;
  }
}

/** One revision of one model, on Hugging Face or a mirror of it. */
export class HubRepository {
  readonly #name: string;
  readonly #revision: string;
  readonly #settings: HubSettings;

  constructor(name: string, revision: string, settings: HubSettings) {
    this.#name = name;
    this.#revision = revision;
    this.#settings = settings;
  }

  async list(): Promise<HubFile[]> {
    const { listSeconds } = this.#settings;
    const timeout = AbortSignal.timeout(Math.ceil(listSeconds * 1000));
    const read = async (path: string, schema: z.ZodType<HubFile[]>): Promise<HubFile[]> => {
      const response = await this.#get(`api/models/${this.#name}/${path}`, timeout);
      const listing = schema.safeParse(await response.json().catch(() => timeout.throwIfAborted()));
      if (!listing.success) throw new Error("its reply is not a list of files");
      return listing.data;
    };
    try {
      return await read(`tree/${this.#revision}?recursive=true`, treeReply).catch((error: unknown) => {
        // Some mirrors have no trees.
        if (error instanceof HubRefusal && error.status === 404)
          return read(`revision/${this.#revision}`, revisionReply);
        throw error;
      });
    } catch (error) {
      throw this.#explain("list its files", timeout.aborted ? new Error(`no answer in ${listSeconds} seconds`) : error);
    }
  }

  /** Rejects unless what arrived has the listed size and hash. `fetch` itself enforces Content-Length. */
  async download({ path, expected }: HubFile, destination: string, onBytes: (count: number) => void): Promise<void> {
    const { stallSeconds } = this.#settings;
    const stall = new AbortController();
    const watchdog = setTimeout(() => stall.abort(), stallSeconds * 1000);
    const hash = expected && createHash(expected.algorithm).update(expected.prefix);
    let received = 0;
    async function* tally(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        watchdog.refresh();
        received += chunk.length;
        if (expected && received > expected.size)
          throw new Error(`it is longer than the listed ${expected.size} bytes`);
        hash?.update(chunk);
        onBytes(chunk.length);
        yield chunk;
      }
    }

    try {
      await mkdir(dirname(destination), { recursive: true });
      const response = await this.#get(`${this.#name}/resolve/${this.#revision}/${path}`, stall.signal);
      // A stream could fail first and create its file afterwards, while the folder is being removed.
      await writeFile(destination, tally(response.body ?? []), { flush: true });
      if (expected && received < expected.size) throw new Error(`only ${received} of ${expected.size} bytes arrived`);
      if (hash?.digest("hex") !== expected?.digest) throw new Error("it does not match its checksum");
    } catch (error) {
      if (isDiskError(error)) throw error;
      const cause = stall.signal.aborted ? new Error(`nothing arrived for ${stallSeconds} seconds`) : error;
      throw this.#explain(`download ${path}`, cause);
    } finally {
      clearTimeout(watchdog);
      // Hangs up if the file could not be opened, which leaves the body unread.
      stall.abort();
    }
  }

  async #get(path: string, signal: AbortSignal): Promise<Response> {
    const { endpoint, token, proxy } = this.#settings;
    // `fetch` drops the token when a redirect leads to another host, as large files' do.
    const headers = { "user-agent": "onrecord", ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetchThroughProxy(`${endpoint}/${path}`, { headers, signal }, proxy);
    if (response.ok) return response;
    await response.body?.cancel();
    throw new HubRefusal(response.status);
  }

  #explain(action: string, error: unknown): Error {
    const { endpoint, token } = this.#settings;
    const isUnknownModel = error instanceof HubRefusal && [401, 403, 404].includes(error.status);
    const step = isUnknownModel ? "Check the model's name; a private one needs HF_TOKEN." : CHECK_NETWORK;
    return new Error(
      withoutCredentials(`could not ${action} from ${endpoint} (${rootCauseOf(error)}). ${step}`, token),
    );
  }
}
