import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { HOUR } from "../../../../src/club/club.js";
import { allPuzzles, isForced } from "../../../../src/club/puzzles/collection.js";
import { puzzleAttempts } from "../../../../src/db/schema.js";
import { read } from "../../../support/figures.js";
import { useBot } from "../../../support/harness.js";
import { control, houses } from "../../../support/player.js";
import { open, solve } from "./support.js";

const bot = useBot();
const shaped = (pattern) =>
  allPuzzles().find(({ steps }) => pattern.test(steps.map((step) => (isForced(step) ? "f" : "c")).join("")));
const firstForced = ({ steps }) => steps.findIndex(isForced);
const ofPlayer = ({ id }) => eq(puzzleAttempts.playerId, id);

/** As a release that asked for forced moves would have stored it. */
async function leftAtForcedMove(player, puzzle) {
  const message = await open(player, puzzle);
  await bot.db
    .update(puzzleAttempts)
    .set({ step: firstForced(puzzle) })
    .where(ofPlayer(player));
  return message;
}

describe("a forced move", () => {
  it("is played for the solver in the middle of a puzzle", async () => {
    const { one } = bot.server();
    const puzzle = shaped(/^c+fc/);
    const message = await open(one, puzzle);
    const forced = firstForced(puzzle);
    for (const { move } of puzzle.steps.slice(0, forced)) await one.click(message, move);
    expect(message.content).toMatch(
      new RegExp(`played \\*\\*${puzzle.steps[forced].move}.* \\(played for you\\)`),
    );
    expect(houses(message)[0].custom_id).toContain(`solve:${puzzle.id}:${forced + 1}:`);
  });

  it("ends the puzzle, if no choice is left", async () => {
    const { one } = bot.server();
    const puzzle = shaped(/^cff$/);
    const message = await one.click(await open(one, puzzle), puzzle.steps[0].move);
    expect(message.content).toMatch(/Solved!.*played for you.*\(\+\d+\)/s);
  });

  it("is still played by its old button, and counts once", async () => {
    const { one } = bot.server();
    const puzzle = shaped(/^cf$/);
    const message = await leftAtForcedMove(one, puzzle);
    const old = `solve:${puzzle.id}:1:${puzzle.steps[1].move}`;
    expect((await one.send(message, old)).content).toMatch(/Solved!.*\(\+\d+\)/s);
    await bot.pass(HOUR);
    expect((await one.send(message, old)).content).toMatch(/Already solved.*rating: \d+$/s);
  });

  it("is played when an attempt that stopped at it is opened", async () => {
    const { one, two } = bot.server();
    const [middle, last] = [shaped(/^c+fc/), shaped(/^cf$/)];
    await leftAtForcedMove(one, middle);
    const message = await one.type("/kalah puzzle");
    expect((await one.click(message, middle.steps[firstForced(middle) + 1].move)).content).toContain("✅");
    await leftAtForcedMove(two, last);
    expect((await two.type("/kalah puzzle")).content).toMatch(/Solved!.*\(\+\d+\)/s);
  });
});

describe("a double tap on the last move", () => {
  it.each([
    ["right", "right", /Solved!.*\(\+\d+\)/s],
    ["right", "wrong", /Solved!.*\(\+\d+\)/s],
    ["wrong", "wrong", /Not that one.*\(−\d+\)/s],
    ["wrong", "right", /Not that one.*\(−\d+\)/s],
  ])("leaves the screen as it is: %s, then %s", async (first, second, expected) => {
    const { one } = bot.server();
    const puzzle = shaped(/^c$/);
    const [{ move, wrong }] = puzzle.steps;
    const message = await open(one, puzzle);
    const ids = {
      right: control(message, move).custom_id,
      wrong: control(message, Object.keys(wrong)[0]).custom_id,
    };
    await Promise.all([one.send(message, ids[first]), one.send(message, ids[first])]);
    const { content } = message;
    expect(content).toMatch(expected);
    expect((await one.send(message, ids[second])).content).toBe(content);
  });
});

describe("a failed puzzle", () => {
  async function failAtSecondStep(player) {
    const puzzle = allPuzzles().find(
      ({ steps }) => steps.length === 2 && !steps[0].reply && !isForced(steps[1]),
    );
    const message = await player.click(await open(player, puzzle), puzzle.steps[0].move);
    const board = message.content.split("\n").slice(1, 4).join("\n");
    await player.click(message, Object.keys(puzzle.steps[1].wrong)[0]);
    return { puzzle, message, board };
  }

  it("keeps the position of the mistake, and plays the mistake out beside the solution", async () => {
    const { one } = bot.server();
    const { puzzle, message, board } = await failAtSecondStep(one);
    const { move, wrong } = puzzle.steps[1];
    expect(message.content).toContain(board);
    expect((await one.click(message, "Show me")).content).toMatch(
      new RegExp(`❌ .*\\*\\*${Object.keys(wrong)[0]}\\*\\*.*✅ .*\\*\\*${move}\\*\\*`, "s"),
    );
    expect((await one.click(message, "Start")).content).toContain(board);
    const { content } = await open(one, puzzle);
    expect(content).toContain(`Already tried\n${board}`);
    expect(content).toContain(`move was **${move}**`);
  });

  it("still answers a Show solution button, and any step or move that is sent", async () => {
    const { one } = bot.server();
    const { puzzle, message, board } = await failAtSecondStep(one);
    const ids = [
      `solution:${puzzle.id}:1`,
      `puzzle-show:${puzzle.id}:99:A:0`,
      `puzzle-show:${puzzle.id}:0:*:0`,
    ];
    for (const id of ids) expect((await one.send(message, id)).content).toContain(board);
  });

  it("keeps its solution from an attempt that counts", async () => {
    const { one } = bot.server();
    const { puzzle, message } = await failAtSecondStep(one);
    await bot.db.delete(puzzleAttempts).where(ofPlayer(one));
    await one.click(message, "Show me");
    expect(houses(message)[0].custom_id).toContain(`solve:${puzzle.id}:0:`);
    await one.send(message, `solution:${puzzle.id}:0`);
    expect(houses(message)[0].custom_id).toContain(`solve:${puzzle.id}:0:`);
  });
});

describe("a solved puzzle", () => {
  it("that stops before the end names the final score, and Show me plays on to it", async () => {
    const { one } = bot.server();
    const message = await open(
      one,
      allPuzzles().find(({ rest, goal }) => rest.length > 10 && !goal),
    );
    expect(message.content).not.toContain("25");
    const [, score] = /cannot stop you.* win (\d+–\d+)/.exec(read(await solve(one, message)));
    await one.click(message, "Show me");
    expect(
      read(await one.click(message, "End"))
        .split("✅")
        .at(-1),
    ).toContain(`wins ${score}`);
  });

  it("can be a draw, if its task says so", async () => {
    const { one } = bot.server();
    const message = await open(
      one,
      allPuzzles().find(({ goal }) => goal),
    );
    expect(message.content).toContain("saves a draw");
    expect((await solve(one, message)).content).toMatch(/Solved!.*draw.*\(\+\d+\)/s);
  });
});
