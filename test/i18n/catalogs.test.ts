import { describe, expect, it } from "vitest";
import { allPuzzles } from "../../src/club/puzzles/collection.js";
import { challengeView } from "../../src/discord/features/challenges/views.js";
import { gamesView } from "../../src/discord/features/games/list-view.js";
import { gameViewWithPings, privateGameView } from "../../src/discord/features/games/views.js";
import { replayView } from "../../src/discord/features/history/views.js";
import { helpView, lessonView } from "../../src/discord/features/learning/views.js";
import { moderationView } from "../../src/discord/features/moderation/views.js";
import { preferencesView, privacyView } from "../../src/discord/features/preferences/views.js";
import { puzzleView } from "../../src/discord/features/puzzles/views.js";
import { leaderboardView } from "../../src/discord/features/ratings/leaderboard-view.js";
import { settingsView } from "../../src/discord/features/settings/views.js";
import { termsView } from "../../src/discord/features/terms/views.js";
import { standingsView, tournamentView } from "../../src/discord/features/tournaments/views.js";
import { commandJson } from "../../src/discord/setup/registration.js";
import { ART_VERSION, allTiles, tileName } from "../../src/discord/ui/art/tiles.js";
import { toRequest } from "../../src/discord/ui/message.js";
import { CATALOGS, LANGUAGES, languageFor, TRANSLATORS } from "../../src/i18n/translate.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { checkCommands, checkMessage } from "../../src/sandbox/limits.js";
import { playOut } from "../support/games.js";

const SNOWFLAKE = "9".repeat(20);
const ID = "f".repeat(12);
/** Escaping triples it. */
const NAME = "@".repeat(32);
const TILES = new Map(
  allTiles()
    .map(tileName)
    .map((name) => [name, `<:k${ART_VERSION}_${name}:${SNOWFLAKE}>`]),
);
const rules = {
  seeds: 7,
  capture: "empty",
  ending: "feeding",
  leftovers: "uncounted",
  opening: "no-repeat",
  finish: "play-out",
};
const post = {
  id: ID,
  serverId: SNOWFLAKE,
  channelId: SNOWFLAKE,
  messageId: SNOWFLAKE,
  rules,
  clockMs: 10_800_000,
  incrementMs: 180_000,
};
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Every view, at its longest. */
function* longestMessages(render) {
  const states = playOut(rules, [5, 4, 3, 7, 11]);
  const people = {
    firstId: SNOWFLAKE,
    secondId: "8".repeat(20),
    firstName: NAME,
    secondName: NAME,
    level: null,
    described: true,
  };
  const running = {
    ...post,
    ...people,
    stakes: "pair-cap",
    tournamentId: ID,
    round: 127,
    step: 100,
    firstMs: 1e7,
    secondMs: 1e7,
    deadline: 2e12,
  };
  const recordOf = (game) => ({
    ...running,
    game,
    moves: formatMoves(game),
    drawOfferBy: "first",
    turnStartedAt: 2e12,
    endedAt: null,
    ratingChanges: [],
  });
  const changes = [people.firstId, people.secondId].map((playerId) => ({
    playerId,
    pool: SNOWFLAKE,
    before: 1500,
    after: 1723,
  }));
  const finished = {
    ...recordOf(states.at(-1)),
    endedAt: 2e12,
    endReason: "board",
    outcome: "first",
    ratingChanges: changes,
  };
  const judged = { side: "first", best: "*", before: -10.5, after: 0, cost: 10.5, proven: false };
  for (const game of states.slice(0, -1)) yield gameViewWithPings(render, recordOf(game));
  yield* [
    privateGameView(render, finished),
    termsView(render, post),
    gamesView(
      render,
      { records: many(12, () => recordOf(states[1])), tournaments: many(5, () => ({ id: ID, name: NAME })) },
      SNOWFLAKE,
      1,
    ),
  ];
  yield* [20, 999].map((made) =>
    replayView(render, finished, { moves: many(states.length - 1, () => judged) }, made),
  );
  yield challengeView(render, {
    ...post,
    state: "open",
    challengerName: NAME,
    opponentName: NAME,
    opponentId: SNOWFLAKE,
    first: "me",
    dueAt: 2e12,
  });

  const placing = {
    name: NAME,
    rank: 100_000,
    score: 1500,
    provisional: true,
    won: 10_000,
    drawn: 10_000,
    lost: 10_000,
  };
  yield leaderboardView(render, {
    serverId: SNOWFLAKE,
    board: "rating",
    season: 2,
    seasons: 3,
    page: 5,
    pages: 9999,
    placings: many(10, () => placing),
    own: placing,
  });
  const table = many(128, (index) => ({
    playerId: String(index),
    name: NAME,
    rank: 1,
    points: 126.5,
    tieBreaks: [9999.75, 9999.75],
    withdrawn: true,
  }));
  for (const state of ["open", "running", "finished"]) {
    const byes = many(5, (index) => ({ round: 99, playerId: String(index) }));
    const tournament = {
      ...post,
      state,
      name: NAME + NAME,
      format: "round-robin",
      twice: true,
      round: 99,
      rounds: 127,
      startsAt: 2e12,
      table,
      entrants: table,
      games: [],
      byes,
    };
    yield* [tournamentView(render, tournament), standingsView(render, tournament, 3, "1")];
  }
  const log = many(8, () => ({
    action: "void-all",
    moderatorName: NAME,
    playerName: NAME,
    detail: "1000",
    at: 2e12,
  }));
  const games = many(25, (index) => ({ ...finished, id: String(index).padStart(12, "0") }));
  yield moderationView(render, { season: 1, running: games, rated: games, log, subject: null });
  yield preferencesView(
    render,
    { language: null, textMode: true, alerts: "dm", listedGlobally: false },
    many(50, () => SNOWFLAKE),
  );
  yield settingsView(render, {
    language: null,
    rules,
    channelIds: many(25, () => SNOWFLAKE),
    threads: true,
    puzzleChannelId: SNOWFLAKE,
  });
  yield* [
    helpView(render),
    privacyView(render),
    ...[0, 1, 2, 3].flatMap((page) => [null, "B", "D", "F"].map((move) => lessonView(render, page, move))),
  ];
  for (const puzzle of allPuzzles().slice(-40)) {
    const attempt = {
      puzzle,
      standing: { score: 1500, streak: 10, bestStreak: 10 },
      ratingChange: -100,
      step: 0,
    };
    for (const mistake of Object.keys(puzzle.steps[0].wrong))
      yield puzzleView(render, { ...attempt, state: "failed", mistake });
    yield puzzleView(render, { ...attempt, state: "solved", step: puzzle.steps.length });
  }
}

describe.each(LANGUAGES)("the %s catalog", (language) => {
  const catalog = CATALOGS[language];

  it("has every key, with the same values and commands in each sentence", () => {
    const shape = (sentences) =>
      Object.entries(sentences).map(([key, text]) => [
        key,
        (text.match(/\{\{\w+\}\}|`[^`]+`|\*\*/g) ?? []).sort(),
      ]);
    expect(shape(catalog)).toEqual(shape(CATALOGS.en));
  });

  it("keeps its button labels short enough for a phone", () => {
    expect(
      Object.entries(catalog).filter(([key, text]) => key.startsWith("button.") && text.length > 34),
    ).toEqual([]);
  });

  it.each([
    [TILES, false],
    [null, false],
    [null, true],
  ])("overruns no limit of Discord's in any view (%#)", (tiles, textMode) => {
    for (const message of longestMessages({ t: TRANSLATORS[language], tiles, textMode })) {
      expect(() => checkMessage(toRequest(message).body, 0), message.content).not.toThrow();
      expect(message.content).not.toMatch(/undefined|NaN|\{\{/);
    }
  });
});

it("fits the command, with all its translations, into Discord's limits", () => {
  const command = commandJson("everywhere");
  expect(() => checkCommands([command])).not.toThrow();
  expect(Object.keys(command.options[0].description_localizations)).toEqual([
    "es-ES",
    "es-419",
    "de",
    "fr",
    "pt-BR",
  ]);
});

it("takes the language chosen, else Discord's, else English", () => {
  expect([
    languageFor("eo", "de"),
    languageFor(null, "es-419"),
    languageFor(null, "ja"),
    languageFor("gone", "fr"),
  ]).toEqual(["eo", "es", "en", "fr"]);
});
