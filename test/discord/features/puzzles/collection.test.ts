import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { fullEndgames } from "../../../../scripts/endgames.js";
import { inPlay } from "../../../../scripts/puzzles/positions.js";
import { isMiddleGame, levelOf } from "../../../../scripts/puzzles/stock.js";
import { allPuzzles, puzzleGame } from "../../../../src/club/puzzles/collection.js";
import { themeByReason } from "../../../../src/club/puzzles/lines.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { THEMES } from "../../../../src/kalah/reasons/themes.js";
import { expectProven } from "./proof.js";

/** The digest of the puzzles, without their themes and sets, and of proof.ts when every puzzle was last proven. */
const PROVEN_DIGEST = "75cd84b41f02";
const TABLE_SEEDS = 18;
/** The sample is proven without a table, which is slow with more seeds in play. */
const SAMPLE_SEEDS = 27;

const digestOf = (text) => createHash("sha1").update(text).digest("hex").slice(0, 12);
const count = (test) => allPuzzles().filter(test).length;

describe("the puzzles", () => {
  it("each have one right move at every step, and best play after every move", {
    timeout: 1_800_000,
  }, async () => {
    const proof = readFileSync(new URL("proof.ts", import.meta.url));
    const digest = digestOf(JSON.stringify(allPuzzles().map(({ theme, set, ...proven }) => proven)) + proof);
    // While the puzzles and their check are unchanged, a sample shows that the engine still agrees.
    const random = seededRandom(1);
    const isSampled = (puzzle) => random() < 0.015 && inPlay(puzzleGame(puzzle, 0)) <= SAMPLE_SEEDS;
    if (digest === PROVEN_DIGEST) expectProven(allPuzzles().filter(isSampled));
    else expectProven(allPuzzles(), (await fullEndgames(undefined, TABLE_SEEDS)).tables);
    expect(digest, "Every puzzle has now been proven, so put this in PROVEN_DIGEST.").toBe(PROVEN_DIGEST);
  });

  it("have the themes that the reasons give them", () => {
    const stale = allPuzzles().filter((puzzle) => puzzle.theme !== (themeByReason(puzzle) ?? "ending"));
    expect(stale.length, "Tag them again with npm run puzzles.").toBe(0);
  });

  it.each(THEMES)("have %s at every level", (name) => {
    for (const level of ["easy", "medium", "hard"])
      expect(
        count((puzzle) => puzzle.theme === name && levelOf(puzzle) === level),
        level,
      ).toBeGreaterThan(25);
  });

  it("are all different, and include middle games, draws to save and long chains", () => {
    expect(new Set(allPuzzles().map(({ id }) => id)).size).toBe(allPuzzles().length);
    expect(count(isMiddleGame)).toBeGreaterThan(400);
    expect(count(({ goal }) => goal === "draw")).toBeGreaterThan(50);
    expect(
      count(({ steps }) => steps.length >= 5 && steps.slice(0, 4).every(({ reply }) => !reply)),
    ).toBeGreaterThan(10);
  });

  it("begin with starters that are won at once by a capture, or by an extra move and one more", () => {
    const starters = allPuzzles().filter(({ set }) => set === "starter");
    expect(starters.length).toBeGreaterThan(80);
    for (const puzzle of starters) {
      const { history, ending } = puzzleGame(puzzle, puzzle.steps.length);
      expect(ending).not.toBeNull();
      expect(history).toMatchObject(
        history.length === 1 ? [{ capture: expect.any(Object) }] : [{ extraMove: true }, {}],
      );
      expect(inPlay(puzzleGame(puzzle, 0))).toBeLessThanOrEqual(12);
    }
  });
});
