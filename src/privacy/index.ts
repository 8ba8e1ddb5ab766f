export type { Classifier } from "./classifiers/classifier.ts";
export { CATEGORIES, type Category, POLICY_VERSION, RELEASABLE, STAGES, type Verdict } from "./policy.ts";
export type { Screen } from "./screen.ts";
export { scrubSecrets } from "./scrub-secrets.ts";
export { scrubValue } from "./scrub-value.ts";
export { Vault } from "./vault.ts";

// Every command imports the secret scrubber; only an import needs the rest.
export const loadScreen = (): Promise<typeof import("./screen.ts")> => import("./screen.ts");
export const loadSanitizer = (): Promise<typeof import("./sanitize.ts")> => import("./sanitize.ts");
export const loadLocalClassifier = (): Promise<typeof import("./classifiers/local.ts")> =>
  import("./classifiers/local.ts");
export const loadJevClassifier = (): Promise<typeof import("./classifiers/jev.ts")> => import("./classifiers/jev.ts");
export const loadModelClassifier = (): Promise<typeof import("./classifiers/model.ts")> =>
  import("./classifiers/model.ts");

export async function loadConversationScrubber(): Promise<(text: string) => string> {
  return (await import("./scrub-conversation.ts")).scrubConversation;
}
