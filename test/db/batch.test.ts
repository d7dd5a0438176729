import { setImmediate } from "node:timers/promises";
import { expect, it, vi } from "vitest";
import { batched } from "../../src/db/batch.js";

const newDb = () => ({ _: { session: {} } });

function doubler() {
  const batches = [];
  const double = batched(async (_db, items) => {
    batches.push(items);
    return items.map((item) => item * 2);
  });
  return { batches, double };
}

/** Makes a call in each of `count` turns of the event loop, while the clock gains `stepMs` a turn. */
async function stream(call, count, stepMs) {
  let time = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => time);
  try {
    const results = [];
    for (let item = 0; item < count; item++) {
      results.push(call(item));
      await setImmediate();
      time += stepMs;
    }
    return await Promise.all(results);
  } finally {
    clock.mockRestore();
  }
}

it("gathers calls for as long as they keep coming, and answers each with its own result", async () => {
  const [db, { batches, double }] = [newDb(), doubler()];
  const results = await stream((item) => double(db, item), 30, 0);
  expect(results).toEqual(Array.from({ length: 30 }, (_, item) => item * 2));
  expect(batches).toHaveLength(1);
});

it("does not let a steady stream of calls hold a batch up", async () => {
  const [db, { batches, double }] = [newDb(), doubler()];
  await stream((item) => double(db, item), 30, 5);
  expect(batches.flat()).toHaveLength(30);
  expect(Math.max(...batches.map((batch) => batch.length))).toBeLessThanOrEqual(6);
});

it("keeps a transaction's calls apart from the pool's", async () => {
  const { batches, double } = doubler();
  await Promise.all([double(newDb(), 1), double(newDb(), 2)]);
  expect(batches).toEqual([[1], [2]]);
});

it("does not wait for an earlier batch that is stuck", async () => {
  const db = newDb();
  const run = vi.fn(async (_db, items) => (items.includes("stuck") ? new Promise(() => {}) : items));
  const echo = batched(run);
  void echo(db, "stuck");
  await vi.waitFor(() => expect(run).toHaveBeenCalled());
  expect(await echo(db, "next")).toBe("next");
});
