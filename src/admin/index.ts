export { accessSummary } from "./access-summary.ts";
export { doctor } from "./doctor.ts";
export { settingsGet, settingsUpdate } from "./settings-actions.ts";
