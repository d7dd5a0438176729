import { expect, it } from "vitest";
import { loginDelay } from "../../../src/discord/gateway/login-budget.js";

it.each([1, 16, 100])("leaves logins to spare after a whole day of crashing with %i shards", (shards) => {
  const limit = { total: 1000, remaining: 1000, reset_after: 86_400_000 };
  expect(loginDelay(limit, shards)).toBe(0);
  for (
    limit.reset_after -= 1000;
    limit.reset_after > 0;
    limit.reset_after -= 1000 + loginDelay(limit, shards)
  )
    limit.remaining -= shards;
  expect(limit.remaining).toBeGreaterThanOrEqual(10);
});
