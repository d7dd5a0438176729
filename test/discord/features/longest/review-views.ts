import { legalMoves } from "../../../../src/kalah/game.js";
import { finished, many, SNOWFLAKE, states } from "./samples.js";

const NUMBERS = {
  before: 100,
  after: -100,
  beforeProven: false,
  afterProven: false,
  cost: 200,
  proven: false,
};

export async function* longest(views, render) {
  const linesAt = (index) => {
    const other = legalMoves(states[index]).at(-1);
    return { played: finished.moves.slice(index), better: other, proven: false };
  };
  const moves = many(states.length - 1, (index) => {
    const lines = linesAt(index);
    return { ...NUMBERS, side: "first", best: lines.better, mistake: true, lines };
  });
  const accuracy = { percent: 100, proven: false };
  const story = ["deciding", "worst", "turning", "find"].map((kind, place) => ({ kind, index: 20 + place }));
  const review = {
    moves: moves.with(1, null).with(2, null),
    accuracy: { first: accuracy, second: accuracy },
    withheld: [1, 2],
    story: [...story, { kind: "end", index: moves.length }],
    deepening: true,
  };
  const viewerId = SNOWFLAKE;
  for (const moveCount of [1, 20, 999])
    yield views.replayView(render, finished, review, { viewerId, moveCount });
  for (const page of [...review.story.map(({ index }) => index), "summary"])
    yield views.reviewView(render, finished, review, { viewerId, page });

  const mistake = moves[20];
  const shown = { record: finished, index: 20, lines: mistake.lines, step: 999, viewerId };
  yield views.moveLinesView(render, shown, "answer");
  yield views.triedLinesView(render, shown, mistake.best);

  const retry = { record: finished, index: 20, game: states[20], mistake, mistakes: [20, 30] };
  const attempt = { ...NUMBERS, move: mistake.best, wins: false, lines: { ok: true, value: mistake.lines } };
  for (const right of [false, true])
    yield views.retryView(render, { ...retry, attempt: { ...attempt, right }, gaveUp: false });
  yield views.retryView(render, { ...retry, attempt: null, gaveUp: true });
}
