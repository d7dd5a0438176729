import { tournamentOf } from "../../../../src/club/tournaments/record.js";
import { newTournamentRow } from "../../../../src/club/tournaments/tournaments.js";
import { CANCEL_REASONS } from "../../../../src/db/schema/organising.js";
import { dealtStart } from "../../../../src/kalah/setup.js";
import { FORMAT_NAMES, FORMATS } from "../../../../src/pairing/formats.js";
import { ENTRANT_STATUSES } from "../../../../src/pairing/progress.js";
import { DETAILS, many, NAME, post, SNOWFLAKE } from "./samples.js";

const NOW = 2e12;
const idOf = (index) => `${SNOWFLAKE.slice(3)}${String(index).padStart(3, "0")}`;

/** A full field of namesakes, whose first half have beaten the second, and in which some play on. */
function sample(format, change, twice = false) {
  const { maxEntrants: size, length } = FORMATS[format];
  const entrants = many(size, (index) => ({
    ...{ playerId: idOf(index), name: NAME, username: DETAILS.username, late: false, answeredAt: null },
    ...{ status: index < 5 ? "playing" : ENTRANT_STATUSES[index % 5], statusAt: 0 },
  }));
  const games = many(size / 2 - 2, (index) => ({
    ...{ ...post, id: String(index), round: 1, firstId: idOf(index + 1), secondId: idOf(size - 1 - index) },
    ...(index % 4 === 0 ? { endedAt: null, outcome: null } : { endedAt: NOW, outcome: "first" }),
    ...{ movers: index % 3 === 0 ? 1 : 2, noShowId: null, stakes: index === 4 ? "voided" : "rated" },
  }));
  const row = newTournamentRow(
    {
      ...{
        ...post,
        format,
        twice,
        rated: true,
        name: NAME + NAME,
        description: "@".repeat(200),
        weekly: true,
      },
      ...{ round: 1, rounds: length ? null : 127, startsAt: NOW, startedAt: NOW, endedAt: NOW },
      ...{ endsAt: length && NOW + length.max, ...change },
    },
    NOW,
  );
  const byes = length ? [] : [{ round: 1, playerId: idOf(0), points: 1 }];
  return tournamentOf(row, { language: null, entrants, excludedIds: [], games, byes });
}

/** The second entrant, who reads the views, has agreed draws and is in a cooldown. */
function withQuickGames(tournament) {
  const [first] = tournament.games;
  const games = many(20, (index) => ({
    ...{ ...first, id: String(index), round: index + 1, endedAt: NOW, movers: 2 },
    ...(index < 2 ? { outcome: "second", givenUpEarly: true } : { outcome: "draw", agreed: true }),
  }));
  return tournamentOf(tournament, { ...tournament, games });
}

const STATES = [
  { state: "open", startsAt: null, holdReason: "boards", expiresAt: NOW },
  { state: "running" },
  { state: "running", nextRoundAt: NOW },
  { state: "running", recalledAt: NOW, outages: [{ since: 0, until: 0, resumesAt: 2 * NOW }] },
  { state: "running", rollCallEndsAt: NOW },
  { state: "finished", seriesEnd: "idle" },
];
const SAMPLES = [
  ...FORMAT_NAMES.flatMap((format) => STATES.map((state) => sample(format, state, format === "swiss"))),
  ...[null, ...CANCEL_REASONS].map((cancelReason) =>
    sample("league", { state: "cancelled", cancelReason }, true),
  ),
  sample("swiss", { ...STATES[0], rated: false, startPosition: dealtStart([10, 10, 10, 10, 1, 1]) }, true),
  sample("arena", { state: "running", endsAt: NOW }),
  withQuickGames(sample("arena", STATES[1])),
  sample("league", { ...STATES[0], deal: "new" }, true),
];

export async function* longest(views, given) {
  const render = { ...given, now: NOW };
  const viewerId = idOf(1);
  const event = { ...SAMPLES[0], players: 128, winners: SAMPLES[0].entrants, ownPlace: 128 };
  for (const events of [[], many(5, () => event)])
    yield views.pastEventsView(render, { events, page: 998, pages: 1000 });
  // The style of the board changes nothing here.
  for (const tournament of given.tiles && given.style !== "grid"
    ? [sample("league", STATES[1], false)]
    : SAMPLES) {
    yield* [
      views.tournamentView(render, tournament),
      views.droppedCopyView(render, tournament),
      views.eventRulesView(render, tournament),
      views.eventDetailsView(render, tournament),
      views.entryView(render, tournament, viewerId),
      views.podiumView(render, tournament, { unpinged: [], correction: true }),
      views.standingsView(render, tournament, 1, viewerId),
      views.standingsView(render, tournament, 0, viewerId, { tieBreaks: true }),
      views.ownGamesView(render, tournament, 0, viewerId),
      ...[0, 7].map((page) => views.pairingsView(render, tournament, { round: 0, page }, viewerId)),
    ];
    if (tournament.format === "league") yield views.crosstableView(render, tournament, 1);
  }
}
