import { allPuzzles } from "../../../../src/club/puzzles/collection.js";
import { DECIDED_ENDS } from "../../../../src/db/schema.js";
import { playOut } from "../../../support/games.js";
import { finished, ID, many, NAME, PICTURE, post, recordOf, rules, SNOWFLAKE, states } from "./samples.js";

export async function* longest(views, render) {
  const moveReview = { side: "first", best: "*", before: -10.5, after: 0, cost: 10.5, proven: false };
  const own = { viewerId: SNOWFLAKE, liveUntil: 2e12 };
  for (const game of states.slice(0, -1)) yield views.boardView(render, recordOf(game), { pinging: true });
  // The row of controls is fullest against the computer, with the swap on offer.
  const computer = {
    firstId: null,
    firstDetails: null,
    level: 6,
    aided: true,
    takebackBy: null,
    stakes: "casual",
    tournamentId: null,
    drawOfferBy: null,
  };
  for (const game of playOut({ ...rules, opening: "pie" }, [1]).slice(0, 4))
    yield views.boardView(render, { ...recordOf(game), ...computer }, { warned: true });
  yield* [
    views.boardView(render, finished),
    ...[{ own }, { retired: true }, { own, preview: "A" }].map((options) =>
      views.boardView(render, recordOf(states[0]), options),
    ),
    ...[0, 1].map((sown) => views.turnView(render, finished, { viewerId: SNOWFLAKE, upTo: 999, sown })),
    views.animationView(render, finished, PICTURE, { shared: false }),
    ...["own", "server"].map((whose) => views.styleView(render, whose, render.style)),
    views.movedView(render, post),
    ...["turn", "deadline", "end", "draw", "takeback"].map((kind) =>
      views.alertView(render, finished, { kind, playerId: SNOWFLAKE }),
    ),
    views.exportView(render, finished),
    views.refusalView(render, { code: "channel-not-allowed", channelIds: many(25, () => SNOWFLAKE) }),
    views.termsView(render, post),
    views.gamesView(
      render,
      {
        records: many(12, () => recordOf(states[1])),
        numbers: [ID],
        tournaments: many(5, () => ({ id: ID, name: NAME })),
        elsewhere: many(4, () => ({ ...post, name: NAME + NAME, startsAt: 2e12, entrants: 128 })),
        hasPast: true,
      },
      SNOWFLAKE,
      1,
    ),
  ];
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
  for (const endReason of DECIDED_ENDS) {
    const records = many(5, (index) => ({
      ...finished,
      id: String(index).padStart(12, "0"),
      endReason,
      stakes: "voided",
    }));
    yield views.historyView(render, { playerId: SNOWFLAKE, page: 9998, pages: 99_999, records });
  }
  yield views.preferencesView(
    render,
    { language: null, textMode: true, alerts: "dm", listedGlobally: false },
    many(49, () => SNOWFLAKE),
    1,
  );
  yield* [
    ...[0, 1, 2, 3].flatMap((page) =>
      [null, "B", "D", "F"].map((move) => views.lessonView(render, page, move)),
    ),
  ];
  for (const puzzle of allPuzzles().slice(-40)) {
    yield views.dailyPuzzleView(render, puzzle);
    const attempt = {
      puzzle,
      standing: { score: 1500, streak: 10, bestStreak: 10 },
      ratingChange: -100,
      step: 0,
    };
    for (const mistake of Object.keys(puzzle.steps[0].wrong))
      yield views.puzzleView(render, { ...attempt, state: "failed", mistake });
    yield views.puzzleView(render, { ...attempt, state: "solved", step: puzzle.steps.length });
  }
}
