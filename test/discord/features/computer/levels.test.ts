import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { changeGame } from "../../../../src/club/games/change.js";
import { sideOf } from "../../../../src/club/games/record.js";
import { withEnding } from "../../../../src/club/games/turns.js";
import { players } from "../../../../src/db/schema.js";
import { nextSteps } from "../../../../src/discord/features/games/next-steps.js";
import { resultText } from "../../../../src/discord/features/games/result.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";
import { succeed } from "../../../../src/kalah/result.js";
import { otherSide } from "../../../../src/kalah/sides.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";

const bot = useBot();
const render = { t: TRANSLATORS.en };
const PLAYER = { isOwn: false, onlooker: false };

/** Plays a game out by fixed moves, and awards it as asked, so that no test depends on the computer's strength. */
async function finish(player, board, result, change = {}) {
  await changeGame(bot.club, gameIdOf(board), (record, now) => {
    const side = sideOf(record, player.id);
    const outcome = { won: side, lost: otherSide(side), drawn: "draw" }[result];
    let { game } = record;
    while (game.position.turn) game = playAll(game, legalMoves(game)[0]);
    return succeed({
      ...withEnding("board", outcome, now),
      game,
      step: game.history.length,
      showAt: now,
      ...change,
    });
  });
  await bot.pass(MINUTE);
  return board;
}

const play = async (player, options, result, change = {}) =>
  finish(player, await player.type(`/kalah play ${options}`), result, change);
const stepsOf = async (board, viewer = PLAYER) =>
  nextSteps(render, await bot.record(board), viewer).map(({ label }) => label);

describe("beating a level", () => {
  it("is celebrated by name in public, and as you in private", async () => {
    const { one } = bot.server();
    const [shared, own] = [await play(one, "level:1", "won"), await play(one, "private:true", "won")];
    expect(shared.content).toMatch(/🎉 \*\*One\*\* beat Seedling, \d+–\u2060\d+!/);
    expect(own.content).toMatch(/🎉 You beat Sprout, \d+–\u2060\d+!/);
    expect(resultText(render, await bot.record(own), { isPublic: true })).toContain("**One** beat Sprout");
    expect(await stepsOf(shared)).toEqual(["Next level", "Review", "Rematch"]);
    expect(await stepsOf(shared, { isOwn: true, onlooker: true })).toEqual(["Review"]);
  });

  it.each([true, false])("leads to the next on the same terms (private: %s)", async (isPrivate) => {
    const { one } = bot.server();
    const board = await play(one, `level:2 seeds:3 first:opponent private:${isPrivate}`, "won");
    const next = await one.click(board, "Next level");
    expect(next.onlyFor).toBe(isPrivate ? one.id : null);
    expect(await bot.record(next)).toMatchObject({
      level: 3,
      rules: { seeds: 3 },
      firstId: one.id,
      series: null,
    });
  });

  it("keeps a chosen position, and the player's side of it", async () => {
    const { one } = bot.server();
    const board = await play(one, "level:1 first:opponent position:1,2,3,4,5,6/0/4,4,4,4,4,4/0 S", "won");
    expect(board.content).toContain("A custom start earns no level.");
    const { startPosition } = await bot.record(board);
    expect(await bot.record(await one.click(board, "Next level"))).toMatchObject({
      startPosition,
      secondId: one.id,
    });
  });

  it("starts one game for a double tap, and another from the same board later", async () => {
    const { one } = bot.server();
    const board = await play(one, "level:1", "won");
    const replies = await Promise.all([0, 1].map(() => one.click(board, "Next level")));
    expect(replies.filter(({ onlyFor }) => onlyFor)).toMatchObject([privateTo(one, /just started/)]);
    const next = replies.find(({ onlyFor }) => !onlyFor);
    await one.click(next, "C");
    expect(await one.click(board, "Next level")).toMatchObject(privateTo(one, /just started/));
    await finish(one, next, "lost");
    expect(await bot.record(await one.click(board, "Next level"))).toMatchObject({
      level: 2,
      endedAt: null,
    });
  });

  it("is followed up only by its player, at a level that exists", async () => {
    const table = bot.server();
    const { one, two } = table;
    const board = await play(one, "level:1", "won");
    const human = await bot.win(table);
    const replies = [
      await two.click(board, "Next level"),
      await one.send(board, `level:${gameIdOf(board)}:7`),
      await one.send(human, `level:${gameIdOf(human)}:2`),
    ];
    expect(replies.map(({ content }) => /not playing|can't find/.test(content))).toEqual([true, true, true]);
  });

  it.each([
    [{ aided: true }, "Win without Hint or Undo to earn the level."],
    [{ movedAtRandom: true }, "No level earned: the computer made a random move."],
  ])("with %o says so and puts Rematch first, unless it was beaten before", async (change, note) => {
    const { one } = bot.server();
    const board = await play(one, "level:1", "won", change);
    expect(board.content).toContain(note);
    expect(await stepsOf(board)).toEqual(["Rematch", "Next level", "Review"]);
    await bot.db.update(players).set({ bestLevel: 3 }).where(eq(players.id, one.id));
    const again = await play(one, "level:1", "won", change);
    expect([again.content.includes(note), (await stepsOf(again))[0]]).toEqual([false, "Next level"]);
  });

  it("leads on in avalanche, where no rematch could earn it", async () => {
    const board = await play(bot.server().one, "level:1 preset:avalanche", "won");
    expect(board.content).toContain("Avalanche games earn no level.");
    expect((await stepsOf(board))[0]).toBe("Next level");
  });

  it("ends at the top level", async () => {
    const board = await play(bot.server().one, "level:6", "won");
    expect(board.content).toContain("That's the top level!");
    expect(await stepsOf(board)).toEqual(["Rematch", "Review"]);
  });
});

describe("losing twice in a row", () => {
  it("offers an easier level, with or without a rematch between", async () => {
    const { one } = bot.server();
    const first = await play(one, "level:3", "lost");
    const second = await finish(one, await one.click(first, "Rematch"), "lost");
    const third = await play(one, "level:3", "lost");
    expect(await stepsOf(first)).toEqual(["Rematch", "Review"]);
    for (const board of [second, third])
      expect(await stepsOf(board)).toEqual(["Rematch", "Easier level", "Learn the rules", "Review"]);
    expect(await bot.record(await one.click(third, "Easier level"))).toMatchObject({ level: 2 });
  });

  it("offers the lesson at the first level", async () => {
    const { one } = bot.server();
    await play(one, "level:1", "lost");
    const board = await play(one, "level:1", "lost");
    expect(await stepsOf(board)).toEqual(["Rematch", "Learn the rules", "Review"]);
    expect((await one.click(board, "Learn the rules")).content).toBe(
      (await one.type("/kalah rules")).content,
    );
  });

  it.each(["won", "drawn"])("is not counted across a game that was %s", async (between) => {
    const { one } = bot.server();
    for (const result of ["lost", between]) await play(one, "level:2", result);
    expect(await stepsOf(await play(one, "level:2", "lost"))).toEqual(["Rematch", "Review"]);
  });
});
