import { expect, it } from "vitest";
import { Limiter } from "../../../src/discord/interactions/limiter.js";

it("lets waiting interactions through in order, and ignores a second release of one slot", async () => {
  const limiter = new Limiter(1, 60_000);
  const order = [];
  const release = await limiter.acquire();
  const [a, b] = ["a", "b"].map((name) => limiter.acquire().finally(() => order.push(name)));
  release();
  release();
  const releaseA = await a;
  await new Promise(setImmediate);
  expect(order).toEqual(["a"]);
  releaseA();
  await b;
  expect(order).toEqual(["a", "b"]);
});

it("times out a long wait without leaking a slot", async () => {
  const limiter = new Limiter(1, 1);
  const release = await limiter.acquire();
  expect(await limiter.acquire()).toBeNull();
  release();
  expect(await limiter.acquire()).toBeTypeOf("function");
});
