export { scrubSecrets } from "./scrub-secrets.ts";
export { scrubValue } from "./scrub-value.ts";
