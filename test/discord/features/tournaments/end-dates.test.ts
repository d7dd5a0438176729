import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { loadGame } from "../../../../src/club/games/record.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { started } from "./started.js";

const bot = useBot();

describe("an arena's end", () => {
  it("ends the games whose boards never arrived", async () => {
    const { channel, playRound, wait, load } = await started(bot, "AB", "format:arena length:10m");
    await playRound("AB");
    channel.denied = ["SendMessages"];
    await wait(MINUTE);
    await wait(10 * MINUTE);
    expect((await load()).games.map(({ endReason }) => endReason)).toEqual(["resignation", "unbegun"]);
  });
});

describe("a league's end date", () => {
  it.each([
    [3.4, "forfeit", 1],
    [4, undefined, 1],
  ])("does not let a player dodge a game by coming back on day %d", async (day, endReason, points) => {
    const { add, press, wait, load, boards, players, rows } = await started(
      bot,
      "AB",
      "format:league clock:2d length:7d",
    );
    const [kept] = await boards();
    // C joins late and beats A, and B stays away from C.
    await press("B", "pause");
    await press("A", "pause");
    add("C");
    await press("C", "join");
    await bot.play(kept, kept.board, "Aa");
    await bot.resign(players.B, kept.board);
    await press("A", "join");
    await wait(0);
    const [other] = await boards();
    await bot.play(other, other.board, "Aa");
    await bot.resign(players.A, other.board);
    await wait(day * DAY);
    await press("B", "join");
    await wait(1.9 * DAY);
    for (const { one, board } of await boards()) if (one === players.C) await one.click(board, "A");
    await wait(1.7 * DAY);
    await press("C", "here");
    await wait(0);
    const game = (await load()).games[2];
    expect([game?.endReason, (await rows()).find(([name]) => name === "C")[2] - 1]).toEqual([
      endReason,
      points,
    ]);
  });

  it("decides running games by the stores, unrated, and finishes the league", async () => {
    const { boards, wait, load } = await started(bot, "ABC", "format:league clock:2d length:7d");
    const [led, level] = await boards();
    const ids = [led, level].map(({ board }) => gameIdOf(board));
    // These end with a lead of five seeds, and of four.
    for (const [turn, moves] of ["A", "d", "BA", "c"].entries()) {
      await bot.play(led, led.board, turn === 3 ? "ca" : moves);
      await bot.play(level, level.board, turn === 3 ? "cf" : moves);
      await wait(1.75 * DAY);
    }
    expect(await Promise.all(ids.map((id) => loadGame(bot.db, id)))).toMatchObject([
      { endReason: "adjudicated", outcome: "first", stakes: "casual", ratingChanges: [] },
      { endReason: "adjudicated", outcome: "draw", stakes: "casual", ratingChanges: [] },
    ]);
    expect((await load()).state).toBe("finished");
  });
});
