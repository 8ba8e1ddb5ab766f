import { z } from "zod";
import { groupNameSchema, roleSchema } from "../access/index.ts";
import { OnrecordError } from "../text/errors.ts";
import { DAY_MS, timestamp } from "../text/time.ts";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS };

export const rolesField = z.array(roleSchema).max(20);

export const groupsField = z.array(groupNameSchema).max(1000);

export const expiryField = z
  .string()
  .regex(/^([1-9]\d{0,4}[smhd]|\d{4}-\d\d-\d\d)$/, "a lifetime such as 90d, 12h or 30m, or a date as YYYY-MM-DD")
  .describe("A lifetime such as 90d, 12h or 30m, or the last day (UTC) as YYYY-MM-DD");

export function expiryTime(expires: string): string {
  const unit = UNIT_MS[expires.slice(-1)];
  if (unit) return timestamp(Number.parseInt(expires, 10) * unit);
  const endOfDay = `${expires}T23:59:59.999Z`;
  if (z.iso.datetime().safeParse(endOfDay).success && endOfDay > timestamp()) return endOfDay;
  throw new OnrecordError(
    "invalid_input",
    `${expires} is not a day still to come. Give a later one, or a lifetime like 90d.`,
  );
}
