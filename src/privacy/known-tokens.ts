import { matchAt } from "./scan.ts";
import type { Secret } from "./secret.ts";
import { isPlaceholder } from "./secret-values.ts";

/** A kind, how its tokens begin, and what follows. */
type Shape = readonly [kind: string, prefix: RegExp, body: RegExp];

const SHAPES: readonly Shape[] = [
  ["onrecord-token", /onr_/, /[\w-]{43}(?![\w-])/y],
  ["aws-key-id", /AKIA|ASIA|ABIA|ACCA/, /[A-Z0-9]{16}(?![A-Za-z0-9])/y],
  ["google-key", /AIza|GOCSPX-/, /[\w-]{28}[\w-]*/y],
  ["google-token", /ya29\./, /[\w.-]{20}[\w-]*/y],
  ["github-token", /gh[pousr]_|github_pat_/, /\w{30}\w*/y],
  ["gitlab-token", /gl(?:pat|dt|rt|ptt|cbt|oas|soat|agent)-/, /[\w-]{20}[\w-]*(?:\.\w\w\.\w+)?/y],
  ["slack-token", /xox[abcdeoprs]-|xapp-/, /\d[A-Za-z0-9%-]{10}[A-Za-z0-9%-]*/y],
  ["anthropic-key", /sk-ant-/, /[\w-]{20}[\w-]*/y],
  ["openai-key", /sk-(?:proj|svcacct|admin)-/, /[\w-]{20}[\w-]*/y],
  ["api-key", /sk-(?:or-v1-)?|gsk_|xai-|pplx-|r8_/, /[A-Za-z0-9]{32}[A-Za-z0-9]*/y],
  ["stripe-key", /[sr]k_(?:live|test)_|whsec_/, /[A-Za-z0-9]{16}[A-Za-z0-9]*/y],
  ["npm-token", /npm_/, /[A-Za-z0-9]{36}[A-Za-z0-9]*/y],
  ["pypi-token", /pypi-Ag/, /[\w-]{40}[\w-]*/y],
  ["sendgrid-key", /SG\./, /[\w-]{16,32}\.[\w-]{16}[\w-]*/y],
  ["twilio-key", /SK/, /[0-9a-f]{32}(?![A-Za-z0-9])/y],
  ["huggingface-token", /hf_/, /[A-Za-z0-9]{30}[A-Za-z0-9]*/y],
  ["notion-token", /ntn_|secret_/, /[A-Za-z0-9]{40}[A-Za-z0-9]*/y],
  ["atlassian-token", /AT[AC]TT3/, /[\w=-]{40}[\w=-]*/y],
  ["linear-key", /lin_(?:api|oauth)_/, /[A-Za-z0-9]{32}[A-Za-z0-9]*/y],
  ["shopify-token", /shp(?:at|ca|pa|ss)_/, /[0-9a-fA-F]{32}/y],
  ["digitalocean-token", /do[opr]_v1_/, /[0-9a-f]{64}/y],
  ["docker-token", /dckr_[po]at_/, /[\w-]{20}[\w-]*/y],
  ["vault-token", /hv[sbr]\./, /[\w-]{24}[\w-]*/y],
  ["grafana-token", /glsa_|glc_/, /[\w+/=]{32}[\w+/=]*/y],
  ["sentry-token", /sntry[su]_/, /[\w+/=]{32}[\w+/=]*/y],
  ["private-key", /AGE-SECRET-KEY-1/, /[A-Z0-9]{58}/y],
  ["jwt", /eyJ/, /[\w-]{8}[\w-]*\.[\w-]*\.[\w-]*(?:\.[\w-]{8}[\w-]*){0,2}/y],
];

const CANDIDATES = SHAPES.map(([kind, prefix, body]) => ({ kind, prefix: new RegExp(prefix, "y"), body }));

// One pass finds every prefix. Looking behind only after a prefix has matched keeps the engine's fast scan.
const PREFIXES = SHAPES.map(([, prefix]) => prefix.source).join("|");
const ANY_PREFIX = new RegExp(PREFIXES, "g");
const STARTS_WORD = /(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2})/y;
const REST_OF_WORD = /[\w-]*/y;

/** An AWS secret key has no prefix, but it usually stands right after its id. */
const AWS_SECRET_NEARBY = /^[\s\S]{0,80}?(?<![A-Za-z0-9/+])([A-Za-z0-9/+]{40})(?![A-Za-z0-9/+=])/;

/** Finds tokens that their issuers made recognisable. */
export function findKnownTokens(text: string): Secret[] {
  const secrets: Secret[] = [];
  let position = 0;
  let noJwtBefore = 0;
  for (let hit = matchAt(ANY_PREFIX, text, 0); hit; hit = matchAt(ANY_PREFIX, text, position)) {
    const start = hit.index;
    position = start + hit[0].length;
    const maybeJwt = hit[0] === "eyJ";
    if (!matchAt(STARTS_WORD, text, start) || (maybeJwt && start < noJwtBefore)) continue;

    const token = tokenAt(text, start);
    // Only a JWT can fail after a long scan, and then it fails from everywhere else in that word too.
    if (!token && maybeJwt) noJwtBefore = start + (matchAt(REST_OF_WORD, text, start)?.[0].length ?? 0);
    if (!token) continue;
    const body = text.slice(position, token.end);
    position = token.end;
    if (isPlaceholder(body) || /^[a-z]+(?:[_-][a-z]+)+$/.test(body.slice(0, 100))) continue;
    secrets.push(token);
    if (token.kind === "aws-key-id") secrets.push(...awsSecretAfter(text, token.end));
  }
  return secrets;
}

function tokenAt(text: string, start: number): Secret | undefined {
  for (const { kind, prefix, body } of CANDIDATES) {
    if (matchAt(prefix, text, start) && matchAt(body, text, prefix.lastIndex)) {
      return { start, end: body.lastIndex, kind };
    }
  }
  return undefined;
}

function awsSecretAfter(text: string, index: number): Secret[] {
  const [found, key] = AWS_SECRET_NEARBY.exec(text.slice(index, index + 130)) ?? [];
  if (!found || !key || !/[A-Z]/.test(key) || !/[a-z]/.test(key)) return [];
  return [{ start: index + found.length - key.length, end: index + found.length, kind: "aws-secret" }];
}
