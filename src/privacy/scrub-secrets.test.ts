import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scrubSecrets } from "./index.ts";

// Tokens are assembled here so that no secret scanner fires on this file.
const ALPHANUMERIC = "q7Wm2ZxK9bTr4LpV8cNd3HyF6gJs5";
const random = (length, alphabet = ALPHANUMERIC) =>
  alphabet.repeat(Math.ceil(length / alphabet.length)).slice(0, length);
const hex = (length) => random(length, "9f3a7c1e5b2d8");
const armour = (edge, label) => `-----${edge} ${label}-----`;
const RSA = ["RSA PRIVATE", "KEY"].join(" ");
const PGP = ["PGP PRIVATE", "KEY BLOCK"].join(" ");
const url = (scheme, login, rest) => `${scheme}://${login}@${rest}`;
const AWS_ID = `AKIA${random(16, "Q7WM2ZXK")}`;

const TOKENS = [
  ["onrecord-token", `onr_${random(41)}-_`],
  ["aws-key-id", AWS_ID],
  ["google-key", `AIza${random(35)}`],
  ["google-token", `ya29.${random(80)}`],
  ["github-token", `ghp_${random(36)}`],
  ["github-token", `github_pat_${random(22)}_${random(59)}`],
  ["gitlab-token", `glpat-${random(20)}`],
  ["slack-token", `xoxb-${random(12, "1739")}-${random(24)}`],
  ["anthropic-key", `sk-ant-api03-${random(90)}`],
  ["openai-key", `sk-proj-${random(120)}`],
  ["api-key", `sk-${random(48)}`],
  ["stripe-key", `sk_live_${random(24)}`],
  ["npm-token", `npm_${random(36)}`],
  ["pypi-token", `pypi-Ag${random(90)}`],
  ["sendgrid-key", `SG.${random(22)}.${random(43)}`],
  ["twilio-key", `SK${hex(32)}`],
  ["huggingface-token", `hf_${random(34)}`],
  ["notion-token", `ntn_${random(46)}`],
  ["atlassian-token", `ATATT3${random(180)}`],
  ["linear-key", `lin_api_${random(40)}`],
  ["shopify-token", `shpat_${hex(32)}`],
  ["digitalocean-token", `dop_v1_${hex(64)}`],
  ["docker-token", `dckr_pat_${random(27)}`],
  ["vault-token", `hvs.${random(90)}`],
  ["grafana-token", `glsa_${random(32)}_${hex(8)}`],
  ["sentry-token", `sntryu_${hex(64)}`],
  ["jwt", `eyJ${random(30)}.eyJ${random(60)}.${random(43)}`],
];

/** Each secret stands between « and ». */
const MARKED = [
  "DB_PASSWORD=«sunshine»",
  "export API_TOKEN=«sunshine» # staging",
  "PGPASSWORD=«sunshine» psql -h db",
  "docker run -e MYSQL_ROOT_PASSWORD=«sunshine» mysql",
  "SMTP_PASS=«p@ss;w0rd)»",
  "DB_PASSWORD=«my.secret.words»",
  "ENV APP_SECRET «sunshine»",
  "password: «swordfish»",
  "password: «correct horse battery staple»",
  "password: «пароль»",
  "password = «swordfish»",
  "spring.datasource.password=«swordfish»",
  "  - client_secret: '«it''s me»'\r\n    port: 80",
  "db:\n  password: |\n    «first\n\n    second»\n  host: db",
  "- name: DB_PASSWORD\n  value: «sunshine»",
  '{"name":"DB_PASSWORD","value":"«sunshine»"}',
  '{"user":"ada","password":"«a \\"b\\" c9»","port":1}',
  '"{\\"apiKey\\":\\"«sunshine»\\"}"',
  '"A=1\\nDB_PASSWORD=«sunshine»\\nB=2"',
  'secret_key = """«sunshine»"""',
  "<password>«swordfish»</password>",
  '<add key="ApiKey" value="«swordfish»"/>',
  "<tr><td>Password</td><td>«swordfish»</td></tr>",
  'const dbPassword = "«swordfish»";',
  'password: str = "«swordfish»"',
  "connect(user='ada', password='«swordfish»')",
  'config["secret"] = "«swordfish»"',
  "'password' => '«swordfish»',",
  "**Password:** «swordfish»",
  "- **Wifi password**: `«swordfish»` (changes monthly)",
  "Guest wifi password: «swordfish»",
  "User: ada, password: «hunter22», then press enter.",
  "| Setting | Value |\n|---|---|\n| Network | Guest |\n| Password | «swordfish» |",
  "| Host | Password | Owner |\n|---|---|---|\n| db1 | `«swordfish»` | ada |\n| db2 | ask Ada | bo |\n\n| a | plain | c |",
  "the wifi password is «Tr0ub4dor&3».",
  "The password for the guest network is «Summer2024!»",
  'Our password is "«swordfish»", for now.',
  "I changed the password to «hunter22» today",
  "Log in as admin with password «Tr0ub4dor&3» first",
  `My API key is «${hex(32)}»`,
  `MAILER_KEY=«${hex(32)}»`,
  `token: «${random(600)}»`,
  `aws_secret_access_key = «${random(20)}/${random(19)}»`,
  `deploy,«${AWS_ID}»,«${random(20)}/${random(19)}»`,
  `AccountName=files;AccountKey=«${random(86)}==»;EndpointSuffix=core.windows.net`,
  "Server=db;Uid=ada;Pwd=«swordfish»;Pooling=true",
  `https://files.example.com/a?sv=2024-01-01&sig=«${random(43)}%3D»&sp=r`,
  "[report](https://example.com/r?access_token=«swordfish»)",
  url("postgres", "ada:«swordfish»", "db:5432/app"),
  url("redis", ":«p@ss:w0rd»", "cache"),
  url("https", `«ghp_${random(36)}»`, "example.com/repo.git"),
  `https://hooks.slack.com/services/«T0${random(8)}/B0${random(8)}/${random(24)}»`,
  `curl -H "Authorization: Bearer «${random(20)}»" https://example.com`,
  `Authorization: Basic «${btoa("ada:swordfish")}»`,
  `Authorization: «${random(30)}»`,
  `send Bearer «${random(30)}».`,
  "Cookie: «session=abc; theme=dark»",
  "curl -H 'x-api-key: «abc123def»' https://example.com",
  "curl -s \\\n  -u ada:«swordfish» https://example.com",
  "login --password «swordfish» --verbose",
  "mysql -u root -p«swordfish» app",
  `«${armour("BEGIN", RSA)}\n${random(64)}\n${random(10)}==\n${armour("END", RSA)}»\nafter`,
  `key:\r\n  «${armour("BEGIN", RSA)}\r\n  ${random(64)}\r\n  ${random(10)}==»\r\n\r\nThanks`,
  `«${armour("BEGIN", PGP)}\nVersion: 2\n\n${random(64)}\n${random(64)}»\nThe rest was lost.`,
  `{"private_key": "«${armour("BEGIN", RSA)}\\n${random(64)}\\n${armour("END", RSA)}»\\n", "id": 1}`,
];

const HARMLESS = [
  "Password: must be 16 characters",
  "Password: required",
  "The password is stored in the vault. The token is base64-encoded.",
  "Your password is 16-characters long, and the password is SHA-256 hashed.",
  "1Password: everyone",
  "Here is the secret: patience",
  "Key: value",
  "token = get_token()",
  "token = tokens[0]",
  "signing_key = key[:16]",
  "def sign(\n    client_secret: str):",
  "self.password = password",
  "const secret = process.env.APP_SECRET;",
  "connect(user=name, password=given)",
  "password = user_input",
  'password = input("Password: ") + other("x")',
  'if password == "": return',
  "max_tokens=500",
  "password: str",
  "  apiKey: string;",
  "password: Optional[str] = None",
  "password_min_length: 12",
  "show_password: always",
  '"password": "Enter your password"',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a shell variable
  "API_SECRET=${SECRET}",
  "API_SECRET=$SECRET",
  "api_key: <your-key>",
  "api_key: <paste the key>",
  "API_KEY=YOUR_API_KEY",
  "token: {{ vault.token }}",
  "password: ********",
  "private_key: /etc/ssl/site.pem",
  "existingSecret: billing-database",
  "PWD=/home/ada",
  "Authorization: Bearer <token>",
  "Use Bearer authentication or Basic authentication.",
  "Use the --password option to sign in.",
  "docker run -u app:staff -p 80:80 web",
  "https://example.com:8080/@ada and ssh://git@example.com:22/repo",
  url("postgres", "user:password", "host/db"),
  `ghp_${"x".repeat(36)}`,
  `commit ${hex(40)}, sha256: ${hex(64)}, cache_key: ${hex(32)}`,
  `public_key: ${random(44)}`,
  `ssh-ed25519 ${random(68)} ada@laptop`,
  `${armour("BEGIN", "PUBLIC KEY")}\n${random(64)}\n${armour("END", "PUBLIC KEY")}`,
  `It starts with ${armour("BEGIN", RSA)} and ends with ${armour("END", RSA)}.`,
  "| Field | Type | Notes |\n|---|---|---|\n| password | string | At least 16 characters |",
  "| Password | Owner |\n|---|---|\n| in the vault | Ada |",
];

const unmarked = (text) => text.replace(/[«»]/g, "");
const lineBreaks = (text) => text.replace(/[^\r\n]/g, "");

describe("scrubSecrets", () => {
  test.each(TOKENS)("recognises a %s by its shape", (kind, token) => {
    expect(scrubSecrets(`Try (${token}), or ${token}.`)).toBe(`Try ([redacted:${kind}]), or [redacted:${kind}].`);
    expect(scrubSecrets(`TOKEN=${token}`)).toBe(`TOKEN=[redacted:${kind}]`);
  });

  test.each(MARKED)("removes exactly the secret from %j", (marked) => {
    const expected = marked.replace(/«[^»]*»/g, (secret) => `█${lineBreaks(secret)}`);
    expect(scrubSecrets(unmarked(marked)).replace(/\[redacted:[a-z-]+\]/g, "█")).toBe(expected);
  });

  test.each(HARMLESS)("leaves %j alone", (text) => {
    expect(scrubSecrets(text)).toBe(text);
  });

  test("keeps every line break, and changes nothing the second time", () => {
    const samples = [...MARKED.map(unmarked), ...HARMLESS, ...TOKENS.map(([, token]) => token)];
    const piece = fc
      .tuple(fc.constantFrom(...samples), fc.nat(30), fc.nat(120), fc.constantFrom("", " ", "\n", "\r\n", '"', "|"))
      .map(([sample, start, length, glue]) => sample.slice(start % 2 ? start : 0, start + length) + glue);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
        const text = pieces.join("");
        const scrubbed = scrubSecrets(text);
        expect(lineBreaks(scrubbed)).toBe(lineBreaks(text));
        expect(scrubSecrets(scrubbed)).toBe(scrubbed);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  // At this size a quadratic scan goes beyond the test's time limit.
  test.each([
    "a",
    " ",
    "|",
    "key=",
    "eyJ-",
    "://a:",
    'token="',
    "cookie:a=${",
    "password: |\n",
    "| password ",
    "curl -u a",
    `${armour("BEGIN", RSA)}\n`,
  ])("gets through a quarter of a megabyte of %j", (unit) => {
    const filler = unit.repeat(250_000 / unit.length);
    expect(scrubSecrets(`${filler}\n\nDB_PASSWORD=sunshine`).slice(-32)).toBe("\nDB_PASSWORD=[redacted:password]");
  });
});
