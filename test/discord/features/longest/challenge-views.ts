import { CHALLENGE_STATES } from "../../../../src/db/schema.js";
import { finished, ID, NAME, post, recordOf, SNOWFLAKE, states } from "./samples.js";

export function* longest(views, render) {
  const challenge = {
    ...post,
    ...{
      state: "open",
      first: "me",
      rated: true,
      ratedGames: 3,
      matchLength: 4,
      createdAt: 2e12,
      dueAt: 2e12,
    },
    ...{ challengerId: "8".repeat(20), challengerName: NAME, challengerUsername: null },
    ...{ opponentId: SNOWFLAKE, opponentName: NAME, opponentUsername: null },
    series: { first: 100.5, second: 100.5 },
  };
  const seek = { ...challenge, opponentId: null, first: "random", clockMs: 86_400_000, incrementMs: null };
  for (const state of CHALLENGE_STATES) {
    yield views.challengeView(render, { ...challenge, state });
    yield views.challengeView(render, { ...seek, state });
    for (const anywhereRating of [null, 1500])
      yield views.seekView(render, { ...seek, state, anywhereRating }, { mayWiden: true });
  }
  yield* [
    views.pairedView(render, challenge, finished),
    ...[null, SNOWFLAKE].map((messageId) => views.boardLinkView(render, { ...finished, messageId })),
    views.seekRenewedView(render, seek),
    views.onlyAnywhereView(render, "daily"),
    views.rolePingView(render, seek, SNOWFLAKE),
    ...[true, false].map((blocked) => views.strangerBlockView(render, ID, NAME, blocked)),
  ];

  const origins = { first: post, second: post };
  const anywhere = {
    shared: false,
    origins,
    tournamentId: null,
    series: null,
    clockMs: 300_000,
    incrementMs: 3000,
  };
  const own = { viewerId: SNOWFLAKE, liveUntil: 2e12 };
  for (const record of [recordOf(states[2]), finished])
    yield views.boardView(render, { ...record, ...anywhere }, { own });
  yield views.replayView(render, { ...finished, ...anywhere }, null, { viewerId: SNOWFLAKE, moveCount: 999 });
  for (const kind of ["found", "rematch", "turn", "deadline", "end", "draw", "takeback"])
    for (const shared of [true, false])
      yield views.alertView(render, { ...finished, origins, shared }, { kind, playerId: SNOWFLAKE });
}
