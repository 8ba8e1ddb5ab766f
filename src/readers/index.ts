export { decodeText } from "./decode-text.ts";
export { describe } from "./describe.ts";
export { type Found, layOut } from "./extracted.ts";
export { generatedKindOf, hasSlackLists, packedFormatOf, SLACK_DAY, unsupportedReason } from "./file-kinds.ts";
export { IsolatedReader } from "./isolation/isolated-reader.ts";
export { LIMITS, longPathReason, refuseLarger } from "./limits.ts";
export { readerFor } from "./reader-for.ts";
export { splitPassages } from "./split-passages.ts";
export { asParticipant, clockTime } from "./turns.ts";
export const loadSlackThreads = (): Promise<typeof import("./slack/thread.ts")> => import("./slack/thread.ts");

export const loadOwnText = (): Promise<typeof import("./mail/own-text.ts")> => import("./mail/own-text.ts");
