import { describe, expect, it } from "vitest";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const bot = useBot();

describe("half a position", () => {
  it.each(["1,2,3", "4 4", "363", "2,2,3,4,5,5", "1,2,3/4", "1,2,3 N"])(
    "such as %j is not played as moves when it is given as the position",
    async (typed) => {
      const { one } = bot.server();
      expect(await one.type(`/kalah analyse position:${typed}`)).toMatchObject(
        privateTo(one, /needs four parts/),
      );
    },
  );

  it("is asked about in the form, which reopens with it, and is read as moves where it is given as moves", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse moves:1,2,3");
    expect(labels(board)).toContain("Type…");
    for (const text of ["1,2,3", "4, 4,", "1,2,3/4", "1,2,3 N"]) {
      const refusal = await one.submit(await one.openForm(board, "Type…"), { text });
      expect(refusal).toMatchObject(privateTo(one, /moves or part of a position/));
      expect((await one.openForm(refusal, "Try again")).values).toEqual({ text });
    }
    const { content } = board;
    expect((await one.submit(await one.openForm(board, "Type…"), { text: "1 2 3" })).content).toBe(content);
  });
});
