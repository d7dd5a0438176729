import { expect, it } from "vitest";
import { Limiter } from "../../../src/discord/interactions/limiter.js";

it("lets waiting interactions through in order, one for each slot however often it is released", async () => {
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

it("gives up on a long wait, and loses no slot by it", async () => {
  const limiter = new Limiter(1, 1);
  const release = await limiter.acquire();
  expect(await limiter.acquire()).toBeNull();
  release();
  expect(await limiter.acquire()).toBeTypeOf("function");
});
