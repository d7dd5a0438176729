import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // Generous, because no test is about speed and some start whole processes.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
    // Each worker holds an embedded database of several hundred megabytes.
    maxWorkers: 2,
    coverage: { include: ["src/**/*.ts"], reporter: ["text-summary", "html"] },
  },
});
