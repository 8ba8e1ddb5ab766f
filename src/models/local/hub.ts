import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Response } from "undici";
import { z } from "zod";
import { fetchThroughProxy, rootCauseOf, withoutCredentials } from "../http-client.ts";
import type { HubSettings } from "./local-settings.ts";
import { isDiskError } from "./publish-folder.ts";

const hubFile = z.object({
  path: z.string(),
  size: z.int().default(0),
  /** Git's id of the blob. Of a large file, git holds only a pointer, and `lfs.oid` is the content's SHA-256. */
  oid: z.string(),
  lfs: z.object({ oid: z.string() }).nullish(),
});

export type HubFile = z.infer<typeof hubFile>;

const CHECK_NETWORK = "Check the network, HTTPS_PROXY and HF_ENDPOINT, or choose a folder with local:/path.";

/** The hub answered, with something other than what was asked for. */
class HubRefusal extends Error {}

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
    try {
      const response = await this.#get(`api/models/${this.#name}/tree/${this.#revision}?recursive=true`, timeout);
      const listing = z.array(hubFile).safeParse(await response.json().catch(() => timeout.throwIfAborted()));
      if (!listing.success) throw new Error("its reply is not a list of files");
      return listing.data;
    } catch (error) {
      throw this.#explain("list its files", timeout.aborted ? new Error(`no answer in ${listSeconds} seconds`) : error);
    }
  }

  /** Rejects unless what arrived has the listed size and hash. */
  async download(file: HubFile, destination: string, onBytes: (count: number) => void): Promise<void> {
    const { stallSeconds } = this.#settings;
    const stall = new AbortController();
    const watchdog = setTimeout(() => stall.abort(), stallSeconds * 1000);
    const hash = file.lfs ? createHash("sha256") : createHash("sha1").update(`blob ${file.size}\0`);
    let received = 0;
    async function* tally(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        watchdog.refresh();
        received += chunk.length;
        if (received > file.size) throw new Error(`it is longer than the listed ${file.size} bytes`);
        hash.update(chunk);
        onBytes(chunk.length);
        yield chunk;
      }
    }

    try {
      await mkdir(dirname(destination), { recursive: true });
      const response = await this.#get(`${this.#name}/resolve/${this.#revision}/${file.path}`, stall.signal);
      await pipeline(tally(response.body ?? []), createWriteStream(destination, { flush: true }));
      if (received < file.size) throw new Error(`only ${received} of ${file.size} bytes arrived`);
      if (hash.digest("hex") !== (file.lfs ?? file).oid) throw new Error("it does not match its checksum");
    } catch (error) {
      if (isDiskError(error)) throw error;
      const cause = stall.signal.aborted ? new Error(`nothing arrived for ${stallSeconds} seconds`) : error;
      throw this.#explain(`download ${file.path}`, cause);
    } finally {
      clearTimeout(watchdog);
    }
  }

  async #get(path: string, signal: AbortSignal): Promise<Response> {
    const { endpoint, token, proxy } = this.#settings;
    // `fetch` drops the token when a redirect leads to another host, as large files' do.
    const headers = { "user-agent": "onrecord", ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetchThroughProxy(`${endpoint}/${path}`, { headers, signal }, proxy);
    if (response.ok) return response;
    await response.body?.cancel();
    throw new ([401, 403, 404].includes(response.status) ? HubRefusal : Error)(`it answered ${response.status}`);
  }

  #explain(action: string, error: unknown): Error {
    const { endpoint, token } = this.#settings;
    const step = error instanceof HubRefusal ? "Check the model's name; a private one needs HF_TOKEN." : CHECK_NETWORK;
    return new Error(
      withoutCredentials(`could not ${action} from ${endpoint} (${rootCauseOf(error)}). ${step}`, token),
    );
  }
}
