import { scrubSecrets } from "../privacy/index.ts";
import { BlockList } from "./block-list.ts";
import type { Run } from "./lines.ts";

const GENERATED_VALUE = "q7Zr4Xk9Lm2Pw8Vt5Nb3Hd6Fy1Jc0GsA";
/** The scrubber knows the English word. */
const FOREIGN_PASSWORD =
  "kennwort|mot de passe|contraseña|senha|wachtwoord|lösenord|hasło|пароль|パスワード|密码|密碼|비밀번호";
const MAY_NAME_SECRET = new RegExp(`pass|pw|psk|secret|token|key|credential|auth|cookie|sig|${FOREIGN_PASSWORD}`, "i");
const IN_OTHER_LANGUAGE = new RegExp(FOREIGN_PASSWORD, "i");
const MARK = /\[redacted[^\]]*\]/;
const CHARS_PER_SECRET = 4000;

/** Redacts the cells under a heading such as Password, which the scrubber cannot see in a CSV or an HTML table. */
export class GuardedList extends BlockList {
  readonly #secrets: (Run & { mark: string })[] = [];
  readonly #isSecretName = new Map<string, boolean>();

  override cellText(name: string, { line, text }: Run): string {
    if (!this.#namesSecret(name) || text.includes("[redacted") || text.includes("⟦redacted")) return text;
    // The scrubber takes a cell with spaces for prose, but a password may stand in it beside a remark.
    const word = text
      .split(/\s+/)
      .find((part) => part.length >= 8 && /\d/.test(part) && /\p{Ll}/u.test(part) && markFor(name, part));
    const mark = markFor(name, text) ?? (word && markFor(name, word));
    if (mark) this.#secrets.push({ line, text, mark });
    return mark || text;
  }

  /** Takes the cells that were redacted out of the text that they were read from. */
  concealIn(source: string): string {
    if (this.#secrets.length === 0) return source;
    const lines = source.split("\n");
    for (const { line, text, mark } of this.#secrets) {
      for (const [offset, part] of text.split("\n").entries()) {
        const at = line - 1 + offset;
        if (part.trim()) lines[at] = (lines[at] ?? "").replace(writtenForms(part.trim()), mark);
      }
    }
    return lines.join("\n");
  }

  #namesSecret(name: string): boolean {
    if (!MAY_NAME_SECRET.test(name)) return false;
    let known = this.#isSecretName.get(name);
    if (known === undefined) {
      known = namesSecret(name);
      this.#isSecretName.set(name, known);
    }
    return known;
  }
}

export function namesSecret(name: string): boolean {
  return isSecretUnder(name, GENERATED_VALUE);
}

export function isSecretUnder(name: string, value: string): boolean {
  return MAY_NAME_SECRET.test(name) && markFor(name, value) !== undefined;
}

/** Runs a reader for its secret cells alone, when a text could have any. */
export function concealCells(text: string, read: (list: GuardedList) => void): string {
  if (!MAY_NAME_SECRET.test(text)) return text;
  const list = new GuardedList();
  read(list);
  return list.concealIn(text);
}

/** Asks the scrubber in the form that it knows: a Markdown table. */
function markFor(name: string, value: string): string | undefined {
  if (value.length > CHARS_PER_SECRET) return undefined;
  const cell = value.replaceAll("|", "!").replaceAll("\n", " ");
  const heading = name.replace(IN_OTHER_LANGUAGE, " password");
  const scrubbed = scrubSecrets(`| ${heading} |\n| --- |\n| ${cell} |`).split("\n").at(-1) ?? "";
  const mark = MARK.exec(scrubbed)?.[0];
  return mark && scrubbed === `| ${mark} |` ? mark : undefined;
}

/** In the source, punctuation may be doubled or written as an entity, and tags may stand between the characters. */
function writtenForms(value: string): RegExp {
  const characters = [...value].map((char) =>
    /[a-z\d]/i.test(char)
      ? char
      : `(?:&#?\\w{1,30};|${char === '"' ? '""?' : `\\u{${char.codePointAt(0)?.toString(16)}}`})`,
  );
  return new RegExp(characters.join("(?:</?\\w[^<>]{0,200}>){0,4}"), "gu");
}
