import PostalMime, { type Address } from "postal-mime";
import { parseDate } from "../../text/dates.ts";
import { decodeText } from "../decode-text.ts";
import { bytesOf, type Extract, type Found, type Input, inMemory, plainBlock, type ReadInner } from "../extracted.ts";
import { htmlBlocks } from "../html/read-html.ts";
import { readPlainText } from "../read-plain-text.ts";
import { asParticipant } from "../turns.ts";
import { withoutHtmlQuotes, withoutLayoutTables } from "./html-body.ts";

const FORWARD = /^(?:fwd?|wg|tr|rv)\s*:/i;
const REPLY = /^(?:re|aw|sv|antw)\s*:/i;
const ATTRIBUTION =
  /^(?:On|Am|Le|El|Op) [^\n]{0,200}\n?[^\n]{0,200}(?:wrote|schrieb|écrit|escribió|schreef)[^\n]{0,100}:[ \t]*$/gm;
const EARLIER_MAIL =
  /^(?:-{2,20} ?Original Message|(?:From|Von|De) ?: [^\n]{1,200}\s(?:Sent|Date|Gesendet|Envoyé|Enviado) ?: )/im;

/** The message, then each attachment as a document under it. */
export async function* readEmail(input: Input, inner: ReadInner): AsyncIterable<Found> {
  const mail = await PostalMime.parse(await normalised(await bytesOf(input)), { forceRfc822Attachments: true });
  const subject = mail.subject ?? "";
  const isReply = !FORWARD.test(subject) && (REPLY.test(subject) || mail.inReplyTo !== undefined);
  const sent = mail.headers.find(({ key }) => key === "date")?.value ?? "";
  const fields = Object.entries({
    Subject: subject,
    From: addressList(mail.from ? [mail.from] : []),
    To: addressList(mail.to),
    Cc: addressList(mail.cc),
    Date: parseDate(sent) ?? sent,
  }).flatMap(([name, value]) => (value ? [plainBlock("field", `${name}: ${value}`)] : []));
  const plain = mail.text?.trim() ? mail.text.replace(/\r\n?/g, "\n") : undefined;
  const body = plain
    ? readPlainText(isReply ? withoutQuotes(plain) : plain).blocks
    : htmlBody(mail.html ?? "", isReply);
  const extract = { format: "email", isConversation: true, title: subject, blocks: [...fields, ...body] };
  yield { kind: "extract", path: input.path, extract };

  const taken = new Set<string>();
  for (const [index, { filename, mimeType, content, related }] of mail.attachments.entries()) {
    if (related && mimeType.startsWith("image/")) continue;
    const unnamed = `attachment.${mimeType === "message/rfc822" ? "eml" : mimeType.split("/")[1]?.replace("plain", "txt")}`;
    const given = (filename || unnamed).replace(/[/\\\p{Cc}]/gu, "-");
    const name = taken.has(given) ? `${index + 1}-${given}` : given;
    taken.add(name);
    yield* inner(
      inMemory(`${input.path}/${name}`, typeof content === "string" ? Buffer.from(content) : new Uint8Array(content)),
    );
  }
}

/** A message that an editor saved as UTF-16, with a mark, or in a legacy encoding that it does not declare. */
export async function normalised(bytes: Buffer): Promise<Buffer | string> {
  const start = bytes.toString("latin1", 0, 65_536);
  const declaresCharset = /^[!-9;-~]+:/.test(start) && start.includes("\n") && /charset=/i.test(start);
  const text = declaresCharset ? bytes : await decodeText(bytes);
  return typeof text !== "string" || /^(?:[!-9;-~]+:|From )/.test(text) ? text : `\n${text.trimStart()}`;
}

function addressList(addresses: Address[] = []): string {
  const mailboxes = addresses.flatMap((address) => address.group ?? [address]);
  return mailboxes
    .map(({ name, address }) => (name && address ? `${asParticipant(name)} <${address}>` : address || name))
    .join(", ");
}

export function withoutQuotes(text: string): string {
  const own = (text.split(EARLIER_MAIL, 1)[0] ?? "").replace(ATTRIBUTION, "").replace(/^>.*$/gm, "");
  return own.trim() ? own : text;
}

function htmlBody(written: string, isReply: boolean): Extract["blocks"] {
  const html = withoutLayoutTables(written);
  if (!isReply) return htmlBlocks(html);
  const blocks = htmlBlocks(withoutHtmlQuotes(html)).filter(({ text }) => text.replace(ATTRIBUTION, ""));
  const earlier = blocks.findIndex(({ text }) => EARLIER_MAIL.test(text));
  return blocks.length === 0 ? htmlBlocks(html) : blocks.slice(0, earlier > 0 ? earlier : undefined);
}
