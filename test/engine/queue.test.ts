import { describe, expect, it } from "vitest";
import { SearchQueue } from "../../src/engine/queue.js";

/** Queues the searches at once on one worker, with a clock that moves only by the time that each is given. */
async function runAll(searches) {
  let now = 0;
  const queue = new SearchQueue(1, () => now);
  const ended = [];
  await Promise.all(
    searches.map(([name, ms, withinMs]) =>
      queue.run(ms, withinMs, async (given) => {
        now += given;
        ended.push({ name, given, at: now });
      }),
    ),
  );
  expect(queue.load).toBe(0);
  return ended;
}

describe("the queue of searches", () => {
  it("gives a search all its time when there is enough for everybody", async () => {
    const ended = await runAll([
      ["move", 1000, 1100],
      ["review", 1000, 4000],
    ]);
    expect(ended.map(({ given }) => given)).toEqual([1000, 1000]);
  });

  it("ends twenty moves that were asked for together within a second and a half", async () => {
    const ended = await runAll(Array.from({ length: 20 }, () => ["move", 1000, 1100]));
    expect(ended.at(-1).at).toBeLessThan(1500);
    expect(Math.min(...ended.map(({ given }) => given))).toBe(20);
  });

  it("lets a move pass a review, and shares the time among the reviews", async () => {
    const ended = await runAll([
      ...Array.from({ length: 9 }, () => ["review", 1000, 4000]),
      ["move", 100, 1100],
    ]);
    expect(ended[1].name).toBe("move");
    expect(ended.at(-1).at).toBeCloseTo(4000);
  });

  it("goes on after a search fails", async () => {
    const queue = new SearchQueue(1);
    const failed = queue.run(10, 10, () => Promise.reject(new Error("The worker died.")));
    const next = queue.run(10, 10, async (ms) => ms);
    await expect(failed).rejects.toThrow("died");
    expect(await next).toBe(10);
  });
});
