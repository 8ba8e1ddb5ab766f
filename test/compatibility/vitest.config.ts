import { defineConfig } from "vitest/config";

/** For `npm run record:brain`, which runs under vitest so that it can use the tests' fakes and scratch databases. */
export default defineConfig({
  test: { include: ["test/compatibility/record-brain.ts"], provide: { database: "sqlite" }, testTimeout: 300_000 },
});
