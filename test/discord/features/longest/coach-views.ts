import { legalMoves } from "../../../../src/kalah/game.js";
import { THEMES } from "../../../../src/kalah/reasons/themes.js";
import { finished, SNOWFLAKE, states } from "./samples.js";

export async function* longest(views, render) {
  const games = { won: 10, drawn: 10, lost: 10 };
  const report = {
    ...{ games: 30, lacks: 0, trendLacks: 5, mistakes: 999, habit: null, needsLines: false },
    ...{ results: { first: games, second: games }, trend: null, toReview: finished.id, due: 999 },
  };
  yield* THEMES.map((theme) => views.reportView(render, { ...report, habit: { theme, count: 999 } }));
  for (const direction of ["up", "down", "level"])
    yield views.reportView(render, { ...report, trend: { direction, earlier: 100, recent: 100 } });
  yield views.reportView(render, { ...report, needsLines: true });
  yield views.reportView(render, { ...report, lacks: 3, toReview: null });

  const [index, game] = [20, states[20]];
  const [played, better] = legalMoves(game);
  const lines = { played, better, proven: false };
  const mistake = { side: "first", best: better, before: 0, after: -10, cost: 10, proven: true, lines };
  const puzzle = { record: finished, index, game, mistake, missed: true, attempt: null, gaveUp: false };
  const attempt = { move: played, cost: 10, proven: true, right: false, lines: { ok: true, value: lines } };
  yield views.ownPuzzleView(render, { ...puzzle, attempt }, 0);
  yield views.ownPuzzleView(render, { ...puzzle, gaveUp: true }, 999);
  const shown = { record: finished, index, lines, step: 1, viewerId: SNOWFLAKE };
  yield views.ownLinesView(render, shown, played, "answer");
}
