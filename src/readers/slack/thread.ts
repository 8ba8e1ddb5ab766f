import { z } from "zod";
import { type Extract, plainBlock } from "../extracted.ts";
import { asParticipant } from "../turns.ts";

const text = z.string().nullish();
const textObject = z.object({ text }).nullish().catch(undefined);
/** Apps lay their messages out in blocks, and leave `text` empty or as a summary. */
const blocksSchema = z
  .array(
    z.object({
      type: text,
      text: textObject,
      fields: z.array(textObject).nullish(),
      elements: z.array(textObject).nullish(),
    }),
  )
  .nullish()
  .catch(undefined);
const cardSchema = z.object({
  pretext: text,
  title: text,
  text,
  fallback: text,
  fields: z
    .array(z.object({ title: text, value: z.union([z.string(), z.number()]).catch("") }))
    .nullish()
    .catch(undefined),
  blocks: blocksSchema,
});
export const messageSchema = z.object({
  ts: z
    .string()
    .regex(/^\d{1,11}(?:\.\d+)?$/)
    .catch(""),
  thread_ts: text,
  subtype: text,
  user: text,
  username: text,
  text,
  user_profile: z.object({ real_name: text }).nullish(),
  files: z.array(z.object({ name: text })).nullish(),
  attachments: z.array(cardSchema).nullish(),
  blocks: blocksSchema,
  bot_profile: z.object({ name: text }).nullish(),
});
export type Message = z.infer<typeof messageSchema>;

export function isSpeech({ ts, subtype }: Message): boolean {
  return ts !== "" && !/_(?:join|leave)$|^(?:tombstone|message_(?:deleted|changed))$/.test(subtype ?? "");
}

/** `names` holds people's and channels' names by id. */
export function threadExtract(channel: string, messages: Message[], names: Map<string, string>): Extract {
  const authorOf = ({ user, user_profile, username, bot_profile }: Message): string =>
    asParticipant(
      names.get(user ?? "") ?? user_profile?.real_name ?? username ?? bot_profile?.name ?? user ?? "Unknown",
    );
  const timeOf = (message?: Message): string => new Date(Number(message?.ts) * 1000).toISOString();
  const turns = messages.flatMap((message) => {
    const shared = [...blockTexts(message.blocks), ...(message.attachments ?? []).flatMap(cardTexts)];
    const files = (message.files ?? []).map(({ name }) => name && `(file: ${name})`);
    const words = readable([...new Set([message.text, ...shared, ...files])].filter(Boolean).join("\n"), names);
    const locator = `${timeOf(message).slice(0, 16).replace("T", " ")} UTC`;
    return `${authorOf(message)}: ${words}`.split("\n").map((line) => ({ ...plainBlock("paragraph", line), locator }));
  });
  const fields = [
    `Date: ${timeOf(messages[0]).slice(0, 10)}`,
    `Participants: ${[...new Set(messages.map(authorOf))].join(", ")}`,
  ];
  const blocks = [plainBlock("heading", `#${channel}`), ...fields.map((field) => plainBlock("field", field)), ...turns];
  return { format: "slack", isConversation: true, blocks };
}

/** A person's message has `rich_text` blocks, which only repeat its text. */
function blockTexts(blocks: Message["blocks"]): string[] {
  return (blocks ?? [])
    .filter(({ type }) => /^(?:section|header|context)$/.test(type ?? ""))
    .flatMap((block) => [block.text, ...(block.fields ?? []), ...(block.elements ?? [])])
    .flatMap((part) => part?.text ?? []);
}

function cardTexts(card: z.infer<typeof cardSchema>): z.infer<typeof text>[] {
  const fields = (card.fields ?? []).map(({ title, value }) => (title ? `${title}: ${value}` : String(value)));
  const body = [card.text, ...fields, ...blockTexts(card.blocks)].filter(Boolean);
  return [card.pretext, card.title, ...(body.length > 0 ? body : [card.fallback])];
}

function readable(markup: string, names: Map<string, string>): string {
  return markup
    .replace(/(?<=^|\s)~[^\s~](?:[^~\n]{0,500}[^\s~])?~(?=$|[\s.,;:!?])/g, "")
    .replace(/<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>/g, (_, sign: string, target: string, label?: string) => {
      if (sign === "!") return label || `@${target}`;
      if (sign) return sign + (names.get(target) ?? (label || target));
      return label && !target.endsWith(label) ? `${label} (${target})` : (label ?? target);
    })
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}
