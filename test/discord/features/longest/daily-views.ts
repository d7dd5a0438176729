import { dailyPuzzle, FIRST_DAY } from "../../../../src/club/puzzles/schedule.js";
import { many, NAME, SNOWFLAKE } from "./samples.js";

export async function* longest(views, render) {
  for (const name of [NAME, "😀".repeat(16)]) {
    const named = many(4, (index) => ({ id: SNOWFLAKE + index, name, username: "_".repeat(16) }));
    const groups = many(3, (index) => ({ tries: index + 1, size: 99_999, named }));
    for (let day = FIRST_DAY; day < FIRST_DAY + 14; day++)
      yield views.dailyPostView(render, {
        day,
        solvers: 99_999,
        streak: 9999,
        yesterday: { solved: true, groups },
      });
  }
  for (let day = FIRST_DAY + 4; day < FIRST_DAY + 7; day++) {
    const puzzle = dailyPuzzle(day);
    const misses = (count) => many(count, () => ({ step: 0, move: Object.keys(puzzle.steps[0].wrong)[0] }));
    const daily = { day, puzzle, step: 0, misses: misses(2), ratingChange: -100, nextAt: 2e12 };
    const over = { ...daily, streak: { days: 9999, best: 9999, reminds: true } };
    const solved = { ...over, state: "solved", step: puzzle.steps.length };
    yield views.dailyView(render, { ...daily, state: "open", streak: null });
    yield views.dailyView(render, { ...over, state: "failed", misses: misses(3) });
    yield views.dailyView(render, solved);
    yield views.dailySolutionView(render, solved, { step: 0, shown: 99 });
    yield views.sharedResultView(render, solved, NAME, 9999);
    yield views.stillOpenView(render, day);
    const standing = { score: 1500, streak: 10, bestStreak: 10 };
    yield views.pastDailyView(render, day, { ...solved, standing, rating: 2000 });
  }
}
