import { beforeAll, describe, expect, it } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { countWords } from "../../../support/words.js";

const bot = useBot();
beforeAll(() => bot.bot.provideTiles());

/** A reader sees a countdown as "in 23 hours". */
const wordsOn = ({ content }) =>
  countWords(content.replace(/<t:\d+:R>/g, "in 23 hours").replace(/<t:\d+:t>/g, "12:00"));

function expectBrief(board) {
  expect(wordsOn(board), board.content).toBeLessThanOrEqual(14);
  expect(labels(board).filter((label) => !label.includes(" · ")).length).toBeLessThanOrEqual(3);
  expect(board.content).not.toMatch(/South|North/);
}

describe("a running board has at most 14 words and three buttons beside the houses, and names no seat", () => {
  it.each(["clock:1d", "clock:5+3 rated:false", "preset:shuffled", "preset:avalanche"])(
    "with %s",
    async (options) => {
      const table = bot.server();
      const board = await bot.game(table, options);
      const own = await table.two.more(board, "My board");
      for (let move = 0; houses(board).length > 0; move++) {
        for (const shown of [board, own]) expectBrief(shown);
        await bot.play(table, board, houses(board).at(move % 2 ? 0 : -1).label[0]);
        await bot.settle();
      }
      expect((await bot.record(board)).endReason).toBe("board");
    },
  );

  it("against the computer", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play level:1 first:me");
    while ((await bot.record(board)).endedAt === null) {
      expectBrief(board);
      if (houses(board).length > 0) await one.click(board, houses(board)[0].label[0]);
      else await bot.pass(SECOND);
    }
  });
});
