import type { TestProject } from "vitest/node";
import { findPostgresBin, queryAt, startPostgres } from "./postgres-server.ts";

/** The global setup of the postgres project. */
export default async function setUp(project: TestProject) {
  const given = process.env.ONRECORD_TEST_DATABASE_URL;
  const server = given ? { url: given, stop: async () => {} } : await startPostgres(findPostgresBin());
  try {
    await queryAt(server.url, "create extension if not exists vector schema public");
  } catch (error) {
    await server.stop();
    throw error;
  }
  project.provide("postgresUrl", server.url);
  return server.stop;
}
