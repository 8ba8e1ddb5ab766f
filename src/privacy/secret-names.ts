/** What a field's name says about its value. */
export interface SecretName {
  kind: string;
  /** The name alone condemns even a plain word. Otherwise the value must look like a credential too. */
  certain: boolean;
}

const NOUN =
  "pass(?:word|wd|phrase|code|wort)?|pwd?|psk|secret|token|key|credentials?|auth(?:orization)?|cookie|sig(?:nature)?";
const VARIANT = "\\d{1,2}|base|b64|base64|value|data|prod|production|staging|dev|test|live|old|new|confirmation";

/** The end of any name that `classifyName` might accept, for scanning a text quickly. */
export const NAME_ENDING = `(${NOUN})(?:[_-]?(?:${VARIANT}))?`;
const ENDS_NAME = new RegExp(`${NAME_ENDING}$`, "i");

const SECRET_KEY =
  /(?:api|secret|private|priv|access|signing|encryption|master|licen[cs]e|account|auth|client|app|application|admin|subscription|service|session|hmac|shared|recovery)$/;
const HARMLESS_KEY =
  /(?:public|pub|publishable|site|host|primary|foreign|sort|partition|cache|idempotency|object|s3|project|issue|gpg|pgp|ssh)$/;
const HARMLESS_TOKEN =
  /(?:^|_)(?:page|next|continuation|cursor|sync|cancel|cancellation|pad|eos|bos|unk|sep|cls|mask|start|end|stop|last|first|prev|current|per|max|min|design)$/;
/** In Kubernetes such fields hold the name of a Secret object. */
const NAMES_STORED_SECRET = /(?:existing|pull|tls|credentials)$/;
const QUESTION = /^(?:is|has|use|uses|show|hide|require|requires|allow|enable|ask|no|need|needs|forgot)_/;

/** Reads names such as `DB_PASSWORD`, `clientSecret`, `x-api-key` and `API key`. */
export function classifyName(fullName: string): SecretName | undefined {
  const name = fullName.slice(-80);
  const ending = ENDS_NAME.exec(name);
  const noun = ending?.[1]?.toLowerCase();
  if (!ending || !noun) return undefined;

  const before = name.slice(0, ending.index);
  const qualifier = before
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .join("_");
  if (QUESTION.test(`${qualifier}_`) && !before.includes(" ")) return undefined;
  // "monkey" and "bypass" only end like secret names.
  const standsAlone = !/[A-Za-z]$/.test(before) || /[a-z][A-Z]$/.test(name.slice(0, ending.index + 1));
  return classify(noun, qualifier, standsAlone, name);
}

function classify(noun: string, qualifier: string, standsAlone: boolean, name: string): SecretName | undefined {
  if (/^pass./.test(noun)) {
    // 1Password is a product.
    return /(?:^|\W)1password$/i.test(name) ? undefined : { kind: "password", certain: true };
  }
  if (noun === "secret") return NAMES_STORED_SECRET.test(qualifier) ? undefined : { kind: "secret", certain: true };
  if (noun === "token") {
    if (HARMLESS_TOKEN.test(qualifier)) return undefined;
    return { kind: "token", certain: /[\w-]token|^TOKEN/i.test(name) && name !== "token" && name !== "Token" };
  }
  if (noun === "key" && SECRET_KEY.test(qualifier)) return { kind: "key", certain: true };
  if (!standsAlone) return undefined;

  switch (noun) {
    case "key":
      return HARMLESS_KEY.test(qualifier) ? undefined : { kind: "key", certain: false };
    case "pass":
    case "pw":
    case "pwd":
    case "psk":
      return {
        kind: "password",
        certain: /(?:db|smtp|mail|user|admin|root|sql|redis|ftp|ssh|wifi|wpa|auth|proxy)$/.test(qualifier),
      };
    case "sig":
    case "signature":
      return { kind: "signature", certain: false };
    case "credential":
      return { kind: "credentials", certain: false };
    default:
      return { kind: noun, certain: false };
  }
}
