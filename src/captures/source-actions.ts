import { z } from "zod";
import { actingFor, findSource, grantSchema } from "../access/index.ts";
import { defineAction, sourceField } from "../action/index.ts";
import { isPushProvider, PUSH_PROVIDERS } from "../ingest/index.ts";
import { sourceNameSchema } from "../sources/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { writersOf } from "./destination.ts";
import type { CaptureServices } from "./services.ts";
import { newWebhookToken } from "./webhook.ts";

const grants = z.array(grantSchema).max(1000);
const writers = grants.describe("Principals and group:NAME entries who may import into it, beside its owner");
const sanitize = z.boolean().describe("Drop lines about recruiting and personal life from every import");

const inletSchema = z.object({
  source: z.string(),
  provider: z.string(),
  writers,
  sanitize,
  webhook: z.string().optional().describe("The path on the server to POST to"),
  token: z.string().optional().describe("Shown only now"),
});

export const sourceCreate = defineAction({
  name: "source_create",
  title: "Create a source",
  description:
    "Create a source to import into: manual, or generic or clips, which also take a webhook with a token of their own.",
  role: "admin",
  effect: "write",
  audited: ["name", "provider", "audience", "writers"],
  input: z.strictObject({
    name: sourceNameSchema,
    provider: z.enum(PUSH_PROVIDERS),
    audience: grants.optional().describe("Who may see it, beside you. By default, the organisation"),
    writers: writers.default([]),
    config: z.strictObject({ sanitize: sanitize.default(false) }).prefault({}),
  }),
  output: inletSchema,
  async handler({ name, provider, audience, writers, config }, { caller }, { ingest }: CaptureServices) {
    if (await ingest.sources.named(name)) {
      throw new OnrecordError("conflict", `The name "${name}" belongs to another source. Choose another name.`);
    }
    const secret = provider === "manual" ? undefined : newWebhookToken();
    const source = await ingest.sources.create({
      names: [name],
      provider,
      location: secret ? "webhook" : "imports",
      owner: actingFor(caller),
      created_by: caller.name,
      audience: audience ?? "organisation",
      writers: JSON.stringify(writers),
      sanitize: config.sanitize ? 1 : 0,
      token_hash: secret?.token_hash,
    });
    return {
      source: source.name,
      provider,
      writers,
      ...config,
      webhook: secret && webhookOf(source.name),
      token: secret?.token,
    };
  },
});

export const sourceUpdate = defineAction({
  name: "source_update",
  title: "Change a source",
  description:
    "Change who may import into a source or whether it sanitises, or replace its webhook's token. For its owner or an admin.",
  role: ["writer", "admin"],
  effect: "write",
  audited: ["source", "writers", "sanitize", "new_token"],
  input: z.strictObject({
    source: sourceField,
    writers: writers.optional(),
    sanitize: sanitize.optional(),
    new_token: z.boolean().default(false).describe("The old one stops working at once"),
  }),
  output: inletSchema,
  async handler(input, { caller, view }, { ingest }: CaptureServices) {
    const source = await findSource(view, input.source);
    if (source.owner !== actingFor(caller) && !caller.roles.includes("admin")) {
      throw new OnrecordError("forbidden", `Only ${source.owner}, who owns ${source.name}, or an admin can change it.`);
    }
    const hasWebhook = source.token_hash !== null;
    if (!isPushProvider(source.provider) || (input.new_token && !hasWebhook)) {
      throw new OnrecordError(
        "conflict",
        `${source.name} is a ${source.provider} source, which has no such setting. Create a generic one.`,
      );
    }
    const secret = input.new_token ? newWebhookToken() : undefined;
    const { writers = writersOf(source), sanitize = source.sanitize === 1 } = input;
    if (input.writers || input.sanitize !== undefined || secret) {
      await ingest.sources.changeInlet(source.id, {
        writers: input.writers && JSON.stringify(writers),
        sanitize: input.sanitize === undefined ? undefined : sanitize ? 1 : 0,
        token_hash: secret?.token_hash,
      });
    }
    return {
      source: source.name,
      provider: source.provider,
      writers,
      sanitize,
      webhook: hasWebhook ? webhookOf(source.name) : undefined,
      token: secret?.token,
    };
  },
});

function webhookOf(source: string): string {
  return `/webhooks/${encodeURIComponent(source)}`;
}
