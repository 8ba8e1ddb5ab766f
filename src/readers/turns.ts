import { tidy } from "./block-list.ts";

export function secondsOf(time: string): number {
  return time.split(":").reduce((total, part) => total * 60 + Number(part), 0);
}

export function clockTime(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** Directories write "Lovelace, Ada", which a list of names would take for two people. */
export function asParticipant(name: string): string {
  return tidy(name.replace(/^([^,()]+), *([^,()]+)/, "$2 $1 ").replaceAll(",", " "));
}
