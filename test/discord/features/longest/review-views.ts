import { legalMoves } from "../../../../src/kalah/game.js";
import { finished, many, SNOWFLAKE, states } from "./samples.js";

export async function* longest(views, render) {
  const mistake = {
    side: "first",
    best: "*",
    before: -10.5,
    after: 10.5,
    beforeProven: false,
    afterProven: false,
    cost: 10.5,
    proven: false,
    mistake: true,
  };
  const accuracy = { percent: 100, proven: false };
  const review = {
    moves: many(states.length - 1, () => mistake),
    accuracy: { first: accuracy, second: accuracy },
    withheld: [],
    turningPoints: [10, 11, 12],
    deepening: true,
  };
  yield* [20, 999].map((moveCount) =>
    views.replayView(render, finished, review, { viewerId: SNOWFLAKE, moveCount }),
  );
  yield views.reviewView(render, finished, review, SNOWFLAKE);
  const partly = { ...review, moves: review.moves.with(1, null).with(2, null), withheld: [1, 2] };
  yield views.reviewView(render, finished, partly, SNOWFLAKE);
  yield views.replayView(render, finished, partly, { viewerId: SNOWFLAKE, moveCount: 1 });

  const game = states[20];
  const [move] = legalMoves(game);
  const retry = {
    record: finished,
    index: 20,
    game,
    mistake: { ...mistake, best: move },
    mistakes: [20, 30],
  };
  const attempt = { move, cost: 10.5, proven: false, wins: false };
  yield views.retryView(render, { ...retry, attempt: { ...attempt, right: false }, gaveUp: false });
  yield views.retryView(render, { ...retry, attempt: { ...attempt, right: true }, gaveUp: false });
  yield views.retryView(render, { ...retry, attempt: null, gaveUp: true });
}
