export { AuditLog } from "./audit-log.ts";
export { EventLog, forgetQuotes } from "./event-log.ts";
