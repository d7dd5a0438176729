import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { games, puzzleAttempts, standings } from "../../../../src/db/schema.js";
import { changesResult } from "../../../../src/engine/story.js";
import { DEFAULT_RULES } from "../../../../src/kalah/rules.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { controls, houses, labels } from "../../../support/player.js";
import { ENDGAME, rowOf } from "../history/support.js";
import { exportOf, leave } from "../privacy/support.js";
import { CAPTURE, coachOf, MISSED, reviewed } from "./support.js";

const bot = useBot();
const TASK = "You had this position in a game";

/** A table whose `one` went wrong three days ago. */
async function rested(position = CAPTURE, moves = MISSED, columns = {}) {
  const table = bot.server();
  const board = await reviewed(bot, table, position, moves, columns);
  await bot.pass(3 * DAY);
  return { ...table, board };
}

const waiting = async (player) => labels(await coachOf(player)).find((label) => label.startsWith("From my"));
const open = async (player) => player.click(await coachOf(player), await waiting(player));

describe("a player's own mistake", () => {
  it("comes back after three days, once however often it was made, and only to them", async () => {
    const table = bot.server();
    const { one, two } = table;
    await reviewed(bot, table, CAPTURE, MISSED);
    const board = await reviewed(bot, table, CAPTURE, MISSED);
    await bot.pass(3 * DAY - MINUTE);
    expect(await waiting(one)).toBeUndefined();
    const posted = bot.posted(table.channel).length;
    await bot.pass(MINUTE);
    expect([await waiting(one), await waiting(two)]).toEqual(["From my games (1)", undefined]);
    expect(bot.posted(table.channel)).toHaveLength(posted);
    expect((await two.send(board, `own-puzzle:${gameIdOf(board)}:0`)).content).toContain("not one to retry");
    expect((await two.send(board, "own-puzzle-next")).content).toContain("No puzzle from your games");
  });

  it.each(["D", "F"])("hides the game's move, takes %s, and is then done, unrated", async (move) => {
    const { one } = await rested();
    const ratings = await bot.db.select().from(standings);
    const puzzle = await open(one);
    expect(puzzle).toMatchObject(privateTo(one, /Find a move that wins!/));
    expect(puzzle.content).not.toContain("**A**");
    expect(labels(puzzle).slice(-2)).toEqual(["Show answer", "Next puzzle"]);
    expect((await one.click(puzzle, move)).content).toMatch(/✅.*In the game: .*\*\*A\*\*/s);
    await one.click(await one.click(puzzle, "Try again"), "B");
    expect(puzzle.content).not.toContain("again in a few days");
    await bot.pass(30 * DAY);
    expect(await waiting(one)).toBeUndefined();
    expect(await bot.db.select().from(standings)).toHaveLength(ratings.length);
  });

  it("explains a wrong move, shows it, and comes back though the second try is right", async () => {
    const { one } = await rested();
    const puzzle = await open(one);
    expect((await one.click(puzzle, "B")).content).toContain("❌ **B** misses a capture. Try another.");
    expect((await one.click(puzzle, "Show me")).content).toContain("both sides play perfectly");
    await one.send(puzzle, controls(puzzle).at(-1).custom_id);
    expect((await one.click(puzzle, "D")).content).toMatch(/✅.*again in a few days/s);
    expect(await waiting(one)).toBeUndefined();
    await bot.pass(3 * DAY);
    expect((await one.click(await open(one), "D")).content).not.toContain("again in a few days");
    await bot.pass(3 * DAY);
    expect(await waiting(one)).toBeUndefined();
  });

  it("counts Show answer as a miss, and goes on to the next", async () => {
    const { one } = await rested(ENDGAME, "CbFaDbEd");
    const before = await waiting(one);
    const puzzle = await one.click(await open(one), "Show answer");
    await one.click(puzzle, "Show me");
    await one.send(puzzle, controls(puzzle).at(-1).custom_id);
    expect(puzzle.content).toMatch(/I would play.*again in a few days/s);
    const after = labels(puzzle).at(-2);
    expect(after).toBe(before.replace(/\d/, (count) => count - 1));
    expect((await one.click(puzzle, after)).content).toContain(TASK);
  });

  it.each([
    { capture: "empty", finish: "play-out" },
    { ending: "no-move", leftovers: "uncounted" },
    { ending: "feeding" },
  ])("holds for both players under %j", async (changes) => {
    const { one, two } = await rested(ENDGAME, "CbFaDbEd", { rules: { ...DEFAULT_RULES, ...changes } });
    for (const player of [one, two]) {
      const puzzle = await open(player);
      expect(puzzle.content).toContain(TASK);
      const verdicts = [];
      for (const { custom_id } of controls(puzzle).filter(
        ({ custom_id, disabled }) => !disabled && custom_id.includes("-move:"),
      ))
        verdicts.push((await player.send(puzzle, custom_id)).content.match(/✅|❌/)?.[0]);
      expect(verdicts).toEqual(expect.arrayContaining(["✅", "❌"]));
    }
  });

  it("is never one from the first turns, which only the book can prove", async () => {
    const table = bot.server();
    const board = await reviewed(bot, table, "start", "AaDdFf", {}, 100);
    await bot.pass(3 * DAY);
    const [first] = (await rowOf(bot, board)).moves;
    expect([first.proven, changesResult(first)]).toEqual([true, true]);
    expect(await waiting(table.one)).toBeUndefined();
  });

  it("comes back anew when it is made again after being solved", async () => {
    const table = await rested();
    await table.one.click(await open(table.one), "D");
    await reviewed(bot, table, CAPTURE, MISSED);
    await bot.pass(3 * DAY);
    expect(await waiting(table.one)).toBe("From my games (1)");
  });

  it("is every fourth ordinary puzzle, but never ahead of an unfinished one", async () => {
    const { one } = await rested(ENDGAME, "CbFaDbEd");
    const own = [];
    for (let asked = 0; asked < 8; asked++) {
      await bot.pass(MINUTE);
      const puzzle = await (asked < 4
        ? one.type("/kalah puzzle")
        : one.send(await coachOf(one), "puzzle-next"));
      own.push(puzzle.content.includes(TASK));
      if (own.at(-1)) continue;
      expect(houses(await one.type("/kalah puzzle"))).toEqual(houses(puzzle));
      while (houses(puzzle).length > 0) await one.send(puzzle, houses(puzzle)[0].custom_id);
    }
    expect(own).toEqual([false, false, false, true, false, false, false, true]);
  });

  it("waits while it would help in their running game, and goes with a voided game", async () => {
    const table = await rested();
    const { one, board } = table;
    const puzzle = await open(one);
    const change = (game, columns) =>
      bot.db
        .update(games)
        .set(columns)
        .where(eq(games.id, gameIdOf(game)));
    const running = await bot.game(table);
    await change(running, { startPosition: (await bot.record(board)).startPosition });
    expect(await waiting(one)).toBeUndefined();
    expect((await one.click(puzzle, "D")).content).toContain("your running games");
    await bot.resign(one, await bot.play(table, running, "Af"));
    expect(await waiting(one)).toBe("From my games (1)");
    await change(board, { stakes: "voided" });
    expect(await waiting(one)).toBeUndefined();
  });

  it("is exported and deleted with their other puzzles", async () => {
    const { one } = await rested();
    await one.click(await open(one), "B");
    const puzzleId = `own:${CAPTURE}`;
    expect((await exportOf(one)).puzzles).toMatchObject([{ puzzleId, state: "failed", ratingChange: null }]);
    const stored = await bot.db.$count(puzzleAttempts);
    await leave(one);
    expect(await bot.db.$count(puzzleAttempts)).toBe(stored - 1);
  });
});
