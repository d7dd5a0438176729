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
  yield views.themesView(render);
  const draws = allPuzzles().filter(({ goal }) => goal);
  for (const puzzle of [...allPuzzles().slice(-6), ...draws.slice(-2)]) {
    const attempt = {
      puzzle,
      standing: { score: 1500, streak: 10, bestStreak: 10 },
      rating: 2000,
      themed: true,
      ratingChange: -100,
      step: 0,
      justEnded: true,
    };
    for (const mistake of Object.keys(puzzle.steps[0].wrong))
      yield views.puzzleView(render, { ...attempt, state: "failed", mistake });
    yield views.puzzleView(render, { ...attempt, state: "solved", step: puzzle.steps.length });
    yield views.puzzleView(render, { ...attempt, state: "open", step: puzzle.steps.length - 1 });
    for (const shown of [0, 1, 99])
      yield views.solutionView(render, { ...attempt, state: "failed" }, { step: 0, shown });
  }
}
