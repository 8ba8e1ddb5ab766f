import { z } from "zod";
import { groupBy } from "../../text/lists.ts";
import { bytesOf, type Found, type Input, type ReadInner } from "../extracted.ts";
import { SLACK_DAY } from "../file-kinds.ts";
import { LIMITS, refuseLarger } from "../limits.ts";
import { isSpeech, type Message, messageSchema, threadExtract } from "./thread.ts";

const text = z.string().nullish();
const userSchema = z.object({
  id: z.string(),
  name: text,
  real_name: text,
  deleted: z.boolean().nullish(),
  profile: z.object({ real_name: text, email: text }).nullish(),
});
const channelSchema = z.object({
  id: text,
  name: text,
  is_private: z.boolean().nullish(),
  members: z.array(z.string()).nullish(),
});

/** One document a thread. Only a channel that is listed as public takes the source's audience. */
export async function* readSlackExport(
  prefix: string,
  files: Map<string, Input>,
  inner: ReadInner,
): AsyncIterable<Found> {
  const list = async <Item>(name: string, schema: z.ZodType<Item>): Promise<Item[]> => {
    const file = files.get(name);
    if (!file) return [];
    refuseLarger(file.size, LIMITS.documentBytes);
    return z.array(schema).parse(JSON.parse((await bytesOf(file)).toString().trim()));
  };
  const users = [...(await list("org_users.json", userSchema)), ...(await list("users.json", userSchema))];
  const emails = new Map(users.map((user) => [user.id, user.deleted ? undefined : user.profile?.email?.toLowerCase()]));
  const names = new Map(
    users.map((user) => [user.id, user.profile?.real_name || user.real_name || user.name || user.id]),
  );
  const channels = new Map<string, { readers: string[] | undefined }>();
  for (const kind of ["channels", "groups", "mpims", "dms"]) {
    for (const { id, name, is_private, members } of await list(`${kind}.json`, channelSchema)) {
      const addresses = (members ?? []).flatMap((member) => emails.get(member) ?? []);
      const readers = addresses.filter((address) => /^[^\s:,*]+@[^\s:,*]+$/.test(address)).sort();
      channels.set((name ?? id ?? "").normalize("NFC"), {
        readers: kind === "channels" && !is_private ? undefined : readers,
      });
      if (id && name) names.set(id, name);
    }
  }

  const inFolders = [...files].filter(([name]) => name.includes("/") || !name.endsWith(".json"));
  for (const [channel, members] of groupBy(inFolders, ([name]) => name.slice(0, Math.max(0, name.indexOf("/"))))) {
    const { readers } = channels.get(channel.normalize("NFC")) ?? { readers: [] };
    const messages = new Map<string, Message>();
    for (const [name, file] of members) {
      if (!SLACK_DAY.test(name)) {
        for await (const found of inner({ ...file, path: prefix + name })) yield { ...found, readers };
        continue;
      }
      try {
        for (const message of await list(name, messageSchema)) if (isSpeech(message)) messages.set(message.ts, message);
      } catch {
        yield { kind: "skipped", path: prefix + channel, readers, reason: `${name} is damaged; export it again` };
      }
    }
    const inOrder = [...messages.values()].sort((a, b) => Number(a.ts) - Number(b.ts));
    for (const [start, thread] of groupBy(inOrder, (message) => message.thread_ts ?? message.ts)) {
      const extract = threadExtract(channel, thread, names);
      if (readers?.length === 0)
        extract.warnings = ["the export names no member by email, so only the local user sees it"];
      yield { kind: "extract", path: `${prefix}${channel}/${start}`, readers, extract };
    }
  }
}
