import { z } from "zod";
import { seesEverything, visibleSources } from "../access/index.ts";
import { defineAction } from "../action/index.ts";
import type { AuditLog } from "../events/index.ts";

const detailsSchema = z.record(z.string(), z.unknown());

export const auditTail = defineAction({
  name: "audit_tail",
  title: "Read the audit log",
  description: "Read the audit log, newest first: every call, allowed or refused. It never holds questions or content.",
  role: "admin",
  effect: "read",
  everyday: true,
  audited: ["principal", "action"],
  input: z.strictObject({
    limit: z.int().min(1).max(1000).default(100),
    before: z
      .int()
      .min(1)
      .max(2 ** 31 - 1)
      .optional()
      .describe("The previous page's next"),
    principal: z.string().max(300).optional(),
    action: z.string().max(100).optional(),
    allowed: z.boolean().optional(),
    since: z
      .string()
      .regex(
        /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(T\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?$/,
        "a UTC date or time, like 2026-03-01 or 2026-03-01T09:30Z",
      )
      .optional(),
  }),
  output: z.object({
    entries: z.array(
      z.object({
        id: z.int(),
        at: z.string(),
        principal: z.string(),
        action: z.string(),
        allowed: z.boolean(),
        outcome: z.string().describe("ok, or the error's code"),
        via: z.string(),
        request_id: z.string().nullable(),
        details: detailsSchema,
      }),
    ),
    next: z.int().nullable().describe("Pass it as before for the next page"),
  }),
  async handler({ limit, since, ...filter }, { caller, view }, { audit }: { audit: AuditLog }) {
    const rows = await audit.tail({ ...filter, since: since?.replace(/Z$/, ""), limit: limit + 1 });
    const visible = new Set<unknown>((await visibleSources(view)).map((source) => source.name));
    const entries = rows.slice(0, limit).map((row) => {
      const details = detailsSchema.parse(JSON.parse(row.details));
      // Even a source's name can tell too much, and the admin role alone reads nothing more.
      const known = visible.has(details.source) || row.principal === caller.name || seesEverything(caller);
      if ("source" in details && !known) details.source = "(hidden)";
      return { ...row, allowed: row.allowed === 1, details };
    });
    return { entries, next: rows.length > limit ? (entries.at(-1)?.id ?? null) : null };
  },
});
