import { createHash, randomBytes } from "node:crypto";
import type { Credential, Principal } from "../access/index.ts";
import type { Ingest } from "../ingest/index.ts";
import { OnrecordError } from "../text/errors.ts";

/** A push, as the action that it stands for. */
export interface Push {
  credential: Credential;
  action: "import_capture" | "import_transcript";
}

export function newWebhookToken(): { token: string; token_hash: string } {
  const token = `onr_${randomBytes(32).toString("base64url")}`;
  return { token, token_hash: hashOf(token) };
}

/** No chosen name holds a colon, so nobody can pass for a webhook. */
export function isWebhook({ name }: Principal): boolean {
  return /^webhook:\d+$/.test(name);
}

/** A wrong token and an absent source give the same error. */
export async function admitPush(ingest: Ingest, sourceName: string, token: string): Promise<Push> {
  const source = await ingest.sources.withToken(hashOf(token));
  if (source?.name !== sourceName.normalize("NFC")) {
    throw new OnrecordError(
      "unauthenticated",
      "Send this source's own token in the Authorization header, with the Bearer scheme. `onrecord inbox update SOURCE --new-token` makes one.",
    );
  }
  const name = `webhook:${source.id}`;
  return {
    credential: { id: name, principal: { name, kind: "agent", owner: source.owner, roles: ["writer"], groups: [] } },
    action: source.provider === "clips" ? "import_transcript" : "import_capture",
  };
}

function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
