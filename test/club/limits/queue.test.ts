import { expect, it } from "vitest";
import { FairQueue } from "../../../src/club/limits/queue.js";

const refusal = (code) => ({ ok: false, error: { code } });

it("gives turns in order, and ignores a second end of one turn", async () => {
  const queue = new FairQueue({ slots: 1, placesEach: 1, maxWaitMs: 60_000 });
  const order = [];
  const { value: leave } = await queue.enter("first");
  const [a, b] = ["a", "b"].map((name) => queue.enter(name).finally(() => order.push(name)));
  leave();
  leave();
  const turn = await a;
  await new Promise(setImmediate);
  expect(order).toEqual(["a"]);
  turn.value();
  await b;
  expect(order).toEqual(["a", "b"]);
});

it("lets somebody who keeps asking hold only their own places", async () => {
  const queue = new FairQueue({ slots: 1, placesEach: 2, maxWaitMs: 60_000 });
  const [first, second, ...rest] = Array.from({ length: 5 }, () => queue.enter("greedy"));
  const other = queue.enter("other");
  expect(await Promise.all(rest)).toEqual(Array(3).fill(refusal("one-at-a-time")));
  (await first).value();
  const again = queue.enter("greedy");
  (await second).value();
  expect(await Promise.race([again.then(() => "greedy"), other.then(() => "other")])).toBe("other");
  (await other).value();
  expect((await again).ok).toBe(true);
});

it("gives up on a long wait, and keeps neither its slot nor its place", async () => {
  const queue = new FairQueue({ slots: 1, placesEach: 1, maxWaitMs: 1 });
  const { value: leave } = await queue.enter("a");
  expect(await queue.enter("b")).toEqual(refusal("busy"));
  leave();
  expect((await queue.enter("b")).ok).toBe(true);
});
