import { syncBuiltinESMExports } from "node:module";
import { afterAll, vi } from "vitest";

// A worker runs many files with one set of modules, so a file must leave no spy or fake clock to the next.
afterAll(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
  vi.useRealTimers();
});
