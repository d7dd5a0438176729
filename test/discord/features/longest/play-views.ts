import { LONGEST_TURN, MOST_RELAYS } from "../../../support/avalanche.js";
import { playOut } from "../../../support/games.js";
import { finished, ID, many, NAME, PICTURE, post, recordOf, rules, SNOWFLAKE, states } from "./samples.js";

export async function* longest(views, render) {
  const own = { viewerId: SNOWFLAKE, liveUntil: 2e12 };
  for (const game of states.slice(0, -1)) yield views.boardView(render, recordOf(game));
  for (const left of [5000, 60_000, 120_000, 1e8])
    for (const format of [null, "swiss"])
      yield views.boardView(render, {
        ...recordOf(states[0]),
        format,
        pausedAt: null,
        deadline: render.now + left,
      });
  // The row of controls is fullest against the computer, with the swap on offer.
  const computer = {
    firstId: null,
    firstDetails: null,
    level: 6,
    aided: true,
    movedAtRandom: true,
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
    ...[recordOf(states[3]), finished].flatMap((record) => [
      views.moreView(render, record, { viewerId: SNOWFLAKE, isOwn: false }),
      views.doneView(render, record, false),
    ]),
    views.doneView(render, { ...recordOf(states[3]), ...computer }, true),
    views.animationView(render, finished, PICTURE, { shared: false }),
    ...["own", "server"].map((whose) => views.styleView(render, whose, render.style)),
    views.movedView(render, post),
    ...[
      "turn",
      "deadline",
      "end",
      "draw",
      "takeback",
      "takeback-declined",
      "begun",
      "reposted",
      "lost",
      "resumed",
    ].map((kind) => views.alertView(render, finished, { kind, playerId: SNOWFLAKE })),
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
  for (const game of [LONGEST_TURN, MOST_RELAYS]) {
    const record = { ...recordOf(game), rules: game.rules, stakes: "casual" };
    yield* [
      views.boardView(render, game.ending ? { ...finished, ...record, endedAt: 2e12 } : record),
      views.termsView(render, record),
      ...[1, 2, 999].map((sown) => views.turnView(render, record, { viewerId: SNOWFLAKE, upTo: 999, sown })),
    ];
  }
  yield views.preferencesView(
    render,
    { language: null, textMode: true, alerts: "dm", listedGlobally: false },
    many(49, () => SNOWFLAKE),
    1,
  );
}
