import { findPhoneNumbersInText } from "libphonenumber-js/min";
import { scrubSecrets } from "./scrub-secrets.ts";

const SLACK_ENCODING = /<([@#!])([^<>|\n]{1,100})(?:\|([^<>\n]{0,200}))?>/g;
const SLACK_LINK = /<(?:https?:\/\/|mailto:|tel:)[^<>|\s]{1,2000}(?:\|([^<>\n]{0,500}))?>/gi;
const MARKDOWN_LINK = /\[([^[\]\n]{1,500})\]\((?:https?:\/\/|mailto:)[^()\s]{1,2000}\)/gi;
const BARE_LINK = /\b(?:(?:https?|ftp):\/\/|www\.)(?:\[redacted:[\w-]{1,40}\]|[^\s<>"\]])+/gi;
const EMAIL =
  /(?:mailto:)?(?<![\p{L}\d._%+-])[\p{L}\d._%+-]{1,64}(?:'[\p{L}\d._-]{1,40})?@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){0,5}\.\p{L}{2,24}/gu;
const NUMBER = /(?<![\w./#$€£-]|\d:)[+(]{0,2}\d[\d ().\u00a0-]{5,22}\d(?![\w:%-]|\.\d)/g;
/** 415-555-0132 and (415) 555 0132; 020 7946 0958 and 06 12 34 56 78. */
const NATIONAL_FORM =
  /^(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}$|^[2-9]\d\d \d{3} \d{4}$|^\(?0[1-9]\d{0,3}\)?(?:[ .-]\d{2,8}){1,4}$/;
const ANNOUNCES_PHONE =
  /\b(?:call|ring|text|dial|reach|phone|tel|mobile|cell|fax|whatsapp|(?:my|his|her) number)\b[^\d\n]{0,24}$/i;
const DATE_OR_ADDRESS = /^\d{4}-\d\d-\d\d|^\d\d[.-]\d\d[.-]\d{4}|^\d{1,3}(?:\.\d{1,3}){3}$/;

/** Takes out secrets, Slack's encodings, links, email addresses and phone numbers. Every line keeps its number. */
export function scrubConversation(text: string): string {
  const readable = scrubSecrets(text)
    .replace(SLACK_ENCODING, readMention)
    .replace(SLACK_LINK, (link, label?: string) => label || link.slice(1, -1))
    .replace(MARKDOWN_LINK, "$1")
    .replace(BARE_LINK, (link) => `[redacted:link]${/[.,;:!?)']{1,5}$/.exec(link)?.[0] ?? ""}`)
    .replace(EMAIL, "[redacted:email]");
  return readable.replace(NUMBER, (number, at: number) =>
    isPhone(number, readable.slice(Math.max(0, at - 40), at)) ? "[redacted:phone]" : number,
  );
}

function readMention(written: string, sign: string, target: string, label: string | undefined): string {
  if (sign === "!")
    return (
      label || (/^(?:here|channel|everyone)$/.test(target) ? `@${target}` : /\^/.test(target) ? "@group" : written)
    );
  return `${sign}${label?.replace(/^[@#]/, "") || (sign === "@" ? "someone" : "channel")}`;
}

/** Without a country code, most runs of digits are a valid number somewhere, so their form or their context decides. */
function isPhone(number: string, before: string): boolean {
  const digits = number.replace(/\D/g, "").length;
  if (digits < 7 || DATE_OR_ADDRESS.test(number)) return false;
  if (number.includes("+") && findPhoneNumbersInText(number, { extended: true }).length > 0) return true;
  return (digits >= 9 && NATIONAL_FORM.test(number)) || ANNOUNCES_PHONE.test(before);
}
