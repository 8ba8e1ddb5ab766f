import { fileURLToPath } from "node:url";

/** A folder for each release, with the same brain as each database held it and as a backup. */
export const BRAINS = fileURLToPath(new URL("brains", import.meta.url));
export const FILES = {
  sqlite: "brain.db.gz",
  postgres: "postgres.sql.gz",
  backup: "backup.gz",
  replies: "replies.json",
};

/** The schema in the PostgreSQL dump, for whoever loads it to replace. */
export const DUMPED_SCHEMA = "released_brain";

export const BRAIN_ENV = { ONRECORD_ENCRYPTION_KEY: "this brain is invented, and its key is no secret" };

/** What Ada's token is made of, in place of chance, so that no secret has to be kept. */
export const TOKEN_BYTES = Buffer.alloc(32);
export const TOKEN = `onr_${TOKEN_BYTES.toString("base64url")}`;
