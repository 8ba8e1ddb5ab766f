import { createCipheriv, createDecipheriv, hkdfSync, randomBytes, randomUUID } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, OnrecordError, systemCodeOf } from "../text/errors.ts";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const SHORTEST_SECRET = 32;

/** Encrypts what must be kept but not read. Its key is never in the database. */
export class Vault {
  readonly #file: string;
  readonly #given: string | undefined;

  constructor(home: string, env: NodeJS.ProcessEnv) {
    this.#file = join(home, "encryption.key");
    this.#given = env.ONRECORD_ENCRYPTION_KEY || undefined;
  }

  /** `label` is not stored, and must be given again to open it, so that a sealed text cannot be moved elsewhere. */
  async seal(text: string, label: string): Promise<string> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, await this.#key(), nonce).setAAD(Buffer.from(label));
    return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString("base64");
  }

  async open(sealed: string, label: string): Promise<string> {
    const key = await this.#key();
    const bytes = Buffer.from(sealed, "base64");
    try {
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(label)).setAuthTag(bytes.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    } catch {
      throw new OnrecordError(
        "conflict",
        "This was encrypted under another key. Give every server the same ONRECORD_ENCRYPTION_KEY, or restore encryption.key.",
      );
    }
  }

  /** The key that sealed texts depend on. Undefined where none has been given or made. */
  async secret(): Promise<string | undefined> {
    return (this.#given ?? (await readFile(this.#file, "utf8").catch(() => undefined)))?.trim();
  }

  /** Keeps another brain's key as this one's, unless it has one already. */
  async adopt(secret: string): Promise<void> {
    if (!this.#given) await this.#readOrCreate(secret);
  }

  async #key(): Promise<Buffer> {
    const secret = (this.#given ?? (await this.#readOrCreate())).trim();
    if (secret.length < SHORTEST_SECRET) {
      throw new OnrecordError(
        "unavailable",
        `${this.#given ? "ONRECORD_ENCRYPTION_KEY" : "encryption.key"} is shorter than ${SHORTEST_SECRET} characters. Make one with \`openssl rand -base64 32\`.`,
      );
    }
    return Buffer.from(hkdfSync("sha256", secret, "", "onrecord vault", 32));
  }

  async #readOrCreate(secret?: string): Promise<string> {
    const existing = await readFile(this.#file, "utf8").catch(() => undefined);
    if (existing !== undefined) return existing;
    const draft = `${this.#file}.${randomUUID()}`;
    try {
      await mkdir(dirname(draft), { recursive: true, mode: 0o700 });
      await writeFile(draft, secret ?? randomBytes(32).toString("base64"), { mode: 0o600, flush: true });
      // Unlike a rename, a link fails when another process has got there first.
      await link(draft, this.#file).catch((error: unknown) => {
        if (systemCodeOf(error) !== "EEXIST") throw error;
      });
      return await readFile(this.#file, "utf8");
    } catch (error) {
      throw new OnrecordError(
        "unavailable",
        `Cannot keep an encryption key in the brain's folder (${systemCodeOf(error) ?? messageOf(error)}). Set ONRECORD_ENCRYPTION_KEY.`,
      );
    } finally {
      await rm(draft, { force: true }).catch(() => {});
    }
  }
}
