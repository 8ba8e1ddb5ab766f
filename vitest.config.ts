import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    // These only stop a hang: no test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
