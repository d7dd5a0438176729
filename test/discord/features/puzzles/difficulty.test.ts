import { describe, expect, it } from "vitest";
import { GLOBAL, PUZZLES } from "../../../../src/club/ladders.js";
import { upsertPlayer } from "../../../../src/club/players/players.js";
import { allPuzzles } from "../../../../src/club/puzzles/collection.js";
import { learnFromTry, learntRating } from "../../../../src/club/puzzles/difficulty.js";
import { newStanding, saveStandings } from "../../../../src/club/ratings/standings.js";
import { puzzleRatings } from "../../../../src/db/schema.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { read } from "../../../support/figures.js";
import { useBot } from "../../../support/harness.js";
import { control } from "../../../support/player.js";
import { fail, open, puzzleOn, solve } from "./support.js";

const bot = useBot();
const singles = allPuzzles().filter(({ steps, rating }) => steps.length === 1 && rating > 800);
const ratingOf = (puzzle) => learntRating(bot.db, puzzle);

async function seasoned(player, score) {
  await upsertPlayer(bot.db, player.person, null);
  const standing = newStanding({ pool: GLOBAL, period: PUZZLES }, player.id, bot.time, score);
  await saveStandings(bot.db, [{ ...standing, won: 20, deviation: 80 }]);
  return player;
}

describe("a puzzle's rating", () => {
  it("rises when it is failed and falls when it is solved, by little and only once for a person", async () => {
    const { one, two } = bot.server();
    const [puzzle] = singles;
    const message = await open(await seasoned(one, 3000), puzzle);
    const wrong = control(message, Object.keys(puzzle.steps[0].wrong)[0]).custom_id;
    await one.send(message, wrong);
    await one.send(await open(one, puzzle), wrong);
    expect(await ratingOf(puzzle)).toBeCloseTo(puzzle.rating + 32, 1);
    const solved = await solve(two, await open(await seasoned(two, puzzle.rating + 32), puzzle));
    expect(read(solved)).toContain(`this puzzle: ${puzzle.rating + 32}`);
    expect(await ratingOf(puzzle)).toBeCloseTo(puzzle.rating + 32 - 15, 0);
  });

  it("learns nothing from a newcomer", async () => {
    const { one } = bot.server();
    await fail(one, await open(one, singles[1]));
    expect(await ratingOf(singles[1])).toBe(singles[1].rating);
  });

  it("counts everybody who tries it at the same moment", async () => {
    const { channel } = bot.server();
    const puzzle = singles[2];
    const players = await Promise.all(
      [..."ABCDEFGH"].map((name) => seasoned(bot.player(name, channel), 3000)),
    );
    const messages = await Promise.all(players.map((player) => open(player, puzzle)));
    await Promise.all(players.map((player, index) => fail(player, messages[index])));
    const steps = players.reduce((sum, _, tries) => sum + 640 / (20 + tries), 0);
    expect(await bot.db.select().from(puzzleRatings)).toContainEqual({
      puzzleId: puzzle.id,
      rating: expect.closeTo(puzzle.rating + steps, 1),
      tries: 8,
    });
  });

  it("comes close to the true difficulty from 400 points away", async () => {
    const puzzle = singles[3];
    const truth = puzzle.rating + 400;
    const random = seededRandom(5);
    for (let tries = 0; tries < 200; tries++) {
      const rating = await ratingOf(puzzle);
      const score = rating + (random() - 0.5) * 200;
      const solved = random() < 1 / (1 + 10 ** ((truth - score) / 400));
      await learnFromTry(bot.db, { puzzle, rating, solved }, { score, won: 20, lost: 0 });
    }
    expect(Math.abs((await ratingOf(puzzle)) - truth)).toBeLessThan(100);
  });

  it("decides who is given the puzzle", async () => {
    const { one } = bot.server();
    const risen = singles.slice(10, 25);
    await bot.db
      .insert(puzzleRatings)
      .values(risen.map(({ id }) => ({ puzzleId: id, rating: 5000, tries: 99 })));
    expect(risen).toContain(puzzleOn(await (await seasoned(one, 5000)).type("/kalah puzzle")));
  });
});
