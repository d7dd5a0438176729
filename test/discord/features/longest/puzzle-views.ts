import { allPuzzles } from "../../../../src/club/puzzles/collection.js";
import { DECIDED_ENDS } from "../../../../src/db/schema.js";
import { finished, many, SNOWFLAKE } from "./samples.js";

export async function* longest(views, render) {
  for (const endReason of DECIDED_ENDS) {
    const records = many(5, (index) => ({
      ...finished,
      id: String(index).padStart(12, "0"),
      endReason,
      stakes: "voided",
      ...(index % 2 === 0 && { level: 5, aided: true }),
    }));
    yield views.historyView(render, { playerId: SNOWFLAKE, page: 9998, pages: 99_999, records });
  }
  for (const puzzle of allPuzzles().slice(-40)) {
    yield views.dailyPuzzleView(render, puzzle);
    const attempt = {
      puzzle,
      standing: { score: 1500, streak: 10, bestStreak: 10 },
      ratingChange: -100,
      step: 0,
      justEnded: true,
    };
    for (const mistake of Object.keys(puzzle.steps[0].wrong))
      yield views.puzzleView(render, { ...attempt, state: "failed", mistake });
    yield views.puzzleView(render, { ...attempt, state: "solved", step: puzzle.steps.length });
    for (const made of [0, 1, 99]) yield views.solutionView(render, { ...attempt, state: "failed" }, made);
  }
}
