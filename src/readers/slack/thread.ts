import { z } from "zod";
import { type Extract, plainBlock } from "../extracted.ts";
import { asParticipant } from "../read-captions.ts";

const text = z.string().nullish();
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
  attachments: z.array(z.object({ title: text, text, fallback: text })).nullish(),
});
export type Message = z.infer<typeof messageSchema>;

export function isSpeech({ ts, subtype }: Message): boolean {
  return ts !== "" && !/_(?:join|leave)$|^(?:tombstone|message_(?:deleted|changed))$/.test(subtype ?? "");
}

/** `names` holds people's and channels' names by id. */
export function threadExtract(channel: string, messages: Message[], names: Map<string, string>): Extract {
  const authorOf = ({ user, user_profile, username }: Message): string =>
    asParticipant(names.get(user ?? "") ?? user_profile?.real_name ?? username ?? user ?? "Unknown");
  const timeOf = (message?: Message): string => new Date(Number(message?.ts) * 1000).toISOString();
  const turns = messages.flatMap((message) => {
    const shared = (message.attachments ?? []).flatMap((card) => [card.title, card.text ?? card.fallback]);
    const files = (message.files ?? []).map(({ name }) => name && `(file: ${name})`);
    const words = readable([message.text, ...shared, ...files].filter(Boolean).join("\n"), names);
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
