import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { InvalidArgumentError } from "commander";
import { ROLES, type Role, roleSchema } from "../access/index.ts";

/** For an option given as `a,b`, or several times. */
export function commaList(value: string, earlier: string[] = []): string[] {
  const items = value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one name.");
  return [...earlier, ...items];
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

export function roleList(value: string, earlier: Role[] = []): Role[] {
  const roles = roleSchema.array().safeParse(commaList(value, earlier));
  if (!roles.success) throw new InvalidArgumentError(`Choose from ${ROLES.join(", ")}.`);
  return roles.data;
}

/** The shells of Windows pass a leading `~` on as it is. */
export function absolutePath(path: string): string {
  return /^~(?:$|[/\\])/.test(path) && !existsSync(path) ? join(homedir(), path.slice(1)) : resolve(path);
}
