import { configDefaults, defineConfig } from "vitest/config";

/** What `npm run test:slow` runs, and `npm test` leaves out. */
const SLOW = [
  // Simulations
  "test/club/*/voiding.test.ts",
  "test/discord/features/tournaments/{arena,league}.test.ts",
  "test/discord/features/programme/five-weeks.test.ts",
  "test/pairing/simulation.test.ts",
  // The engine's self-play and proofs
  "test/engine/{avalanche,endgames,engine,hard-moves,reasons,review,small-table,study}.test.ts",
  // Every view in every language and style, and backups of many databases
  "test/discord/features/views.test.ts",
  "test/db/{automatic-backups,damage}.test.ts",
  // The browser
  "test/discord/features/styles/steady.test.ts",
  "test/discord/ui/{painter,picture}.test.ts",
  "test/sandbox/page/*.test.ts",
  // Child processes
  "test/cli/commands/{analyse-tables,backup,bot,damage,demo,doctor,full-disk}.test.ts",
  "test/db/postgres/*.test.ts",
  "test/discord/gateway/rate-limits.test.ts",
  "test/engine/new-rule.test.ts",
  "test/release/{backup,interface}.test.ts",
  // Waits in real time
  "test/discord/gateway/identify-throttler.test.ts",
  "test/club/jobs/sharing.test.ts",
];

/** What each mode leaves out. `npm test` has the mode "test", and any mode but "slow" starts from every file. */
const LEFT_OUT: Record<string, string[]> = {
  test: SLOW,
  // This file measures buttons in a browser, which no database affects.
  postgres: ["test/discord/features/styles/steady.test.ts"],
};

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "slow" ? SLOW : ["test/**/*.test.ts"],
    exclude: [...configDefaults.exclude, ...(LEFT_OUT[mode] ?? [])],
    globalSetup: "test/support/global-setup.ts",
    setupFiles: "test/support/each-file.ts",
    // A worker loads and compiles the bot and the embedded database once, which takes longer than most files do.
    isolate: false,
    // Generous, because no test is about speed and some start whole processes.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 50 } },
    // Each worker holds an embedded database of several hundred megabytes.
    maxWorkers: 2,
    coverage: { include: ["src/**/*.ts"], reporter: ["text-summary", "html"] },
  },
}));
