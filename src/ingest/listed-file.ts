import type { SourceItem } from "../connectors/index.ts";
import type { FileRecord } from "./file-records.ts";
import type { Hold } from "./holds.ts";
import type { Pipeline } from "./linker.ts";

export interface KnownDocument {
  id: number;
  path: string;
  stamp: string | null;
  content_hash: string;
  pipeline: string;
  readers_hash: string | null;
}

/** A file, and what the brain has of it. */
export interface ListedFile {
  item: SourceItem;
  known: KnownDocument[];
  holds: Hold[];
  record: FileRecord | undefined;
}

export function hasSameStamp({ item, record }: ListedFile, { version }: Pipeline): boolean {
  return record?.pipeline === version && item.stamp !== null && item.stamp === record.stamp;
}
