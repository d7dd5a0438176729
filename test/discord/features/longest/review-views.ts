import { finished, many, SNOWFLAKE, states } from "./samples.js";

export async function* longest(views, render) {
  const moveReview = { side: "first", best: "*", before: -10.5, after: 0, cost: 10.5, proven: false };
  yield* [20, 999].map((made) =>
    views.replayView(
      render,
      finished,
      { moves: many(states.length - 1, () => moveReview) },
      { viewerId: SNOWFLAKE, moveCount: made },
    ),
  );
  yield views.reviewView(render, finished, {
    moves: many(states.length - 1, () => moveReview),
    accuracy: { first: 100, second: 100 },
    turningPoints: [10, 11, 12],
  });
}
