export { accessSummary } from "./access-summary.ts";
export { auditTail } from "./audit-tail.ts";
export { doctor } from "./doctor.ts";
export { settingsGet, settingsUpdate } from "./settings-actions.ts";
