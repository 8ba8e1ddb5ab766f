export { writersOf } from "./destination.ts";
export { LONGEST_CAPTURE } from "./fields.ts";
export { BATCH, importCapture, importMarkdown, importTranscript } from "./import-actions.ts";
export { importFiles, LARGEST_UPLOAD_BYTES } from "./import-files.ts";
export { quarantineList, quarantineReview } from "./quarantine-actions.ts";
export { captureGet, captureList } from "./read-actions.ts";
export { resanitize } from "./resanitize.ts";
export { admitPush, newWebhookToken, type Push } from "./webhook.ts";
