import { describe, expect, it, vi } from "vitest";
import { BOARD_STYLES } from "../../../src/club/boards/styles.js";
import { allPuzzles } from "../../../src/club/puzzles/collection.js";
import { DECIDED_ENDS, TROUBLE_KINDS } from "../../../src/db/schema.js";
import { settingsPanel } from "../../../src/discord/features/settings/views.js";
import { ART_VERSION, allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { toRequest } from "../../../src/discord/ui/request.js";
import { LANGUAGES, TRANSLATORS } from "../../../src/i18n/translate.js";
import { formatMoves } from "../../../src/kalah/notation.js";
import { FORMAT_NAMES } from "../../../src/pairing/formats.js";
import { checkMessage } from "../../../src/sandbox/limits.js";
import { playOut } from "../../support/games.js";

const modules = import.meta.glob("../../../src/discord/{features,ui}/**/*.ts", { eager: true });
/** Every export with "View" in its name, so that the test can tell which it has not rendered. */
const views = Object.fromEntries(
  Object.values(modules)
    .flatMap(Object.entries)
    .filter(([name]) => name.includes("View"))
    .map(([name, view]) => [name, vi.fn(view)]),
);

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
const PICTURE = { name: "board.gif", data: Buffer.from("GIF") };
const painter = { board: async () => PICTURE };
const DETAILS = { username: "_".repeat(32), textMode: true, standing: [1500, 350, 0.06, 0] };
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Every view, at its longest. */
async function* longestMessages(render) {
  const states = playOut(rules, [5, 4, 3, 7, 11]);
  const people = {
    firstId: SNOWFLAKE,
    secondId: "8".repeat(20),
    firstName: NAME,
    secondName: NAME,
    level: null,
    firstDetails: DETAILS,
    secondDetails: DETAILS,
    startedAt: 2e12,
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
    takebackBy: "first",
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
  yield views.challengeView(render, {
    ...post,
    state: "open",
    challengerId: "8".repeat(20),
    challengerName: NAME,
    challengerUsername: null,
    opponentUsername: null,
    opponentName: NAME,
    opponentId: SNOWFLAKE,
    first: "me",
    dueAt: 2e12,
  });

  const entry = {
    playerId: SNOWFLAKE,
    username: DETAILS.username,
    name: NAME,
    rank: 100_000,
    score: 1500,
    provisional: true,
    won: 10_000,
    drawn: 10_000,
    lost: 10_000,
  };
  yield views.leaderboardView(
    render,
    {
      serverId: SNOWFLAKE,
      kind: "rating",
      season: 2,
      seasons: 3,
      page: 5,
      pages: 9999,
      entries: many(10, (index) => ({ ...entry, playerId: String(index) })),
      own: entry,
    },
    { inServer: true },
  );
  const standing = { ...entry, streak: 10_000, bestStreak: 10_000 };
  const profile = {
    server: standing,
    global: standing,
    puzzles: standing,
    bestLevel: 6,
    record: entry,
    chart: [1500, 1723],
  };
  for (const isViewer of [true, false])
    yield views.profileView(render, { id: SNOWFLAKE, name: NAME, isViewer }, { ...profile, blocked: true });
  const table = many(128, (index) => ({
    playerId: String(index),
    name: NAME,
    username: DETAILS.username,
    rank: 1,
    points: 126.5,
    tieBreaks: [9999.75, 9999.75],
    withdrawn: true,
  }));
  for (const [state, format] of ["open", "running", "finished"].flatMap((each) =>
    FORMAT_NAMES.map((name) => [each, name]),
  )) {
    const byes = many(5, (index) => ({ round: 99, playerId: String(index) }));
    const tournament = {
      ...post,
      state,
      name: NAME + NAME,
      format,
      twice: true,
      round: 99,
      rounds: 127,
      startsAt: 2e12,
      table,
      entrants: table,
      games: [],
      byes,
    };
    yield* [
      views.tournamentView(render, tournament),
      views.podiumView(render, tournament),
      views.standingsView(render, tournament, 3, "1"),
    ];
  }
  const log = many(8, () => ({
    action: "void-all",
    moderatorName: NAME,
    playerName: NAME,
    detail: "1000",
    at: 2e12,
  }));
  const games = many(25, (index) => ({ ...finished, id: String(index).padStart(12, "0") }));
  yield views.moderationView(render, { season: 1, running: games, rated: games, log, subject: null });
  yield views.preferencesView(
    render,
    { language: null, textMode: true, alerts: "dm", listedGlobally: false },
    many(50, () => SNOWFLAKE),
  );
  const channelIds = many(25, (index) => String(BigInt(SNOWFLAKE) - BigInt(index)));
  const settings = {
    language: null,
    rules,
    channelIds,
    boardStyle: "picture",
    threads: true,
    puzzleChannelId: SNOWFLAKE,
  };
  yield views.settingsView(render, settings);
  const missing = ["ViewChannel", "Connect", "SendMessagesInThreads", "CreatePublicThreads", "AttachFiles"];
  const lacking = (channelId, count = 5) => ({
    kind: "permissions",
    channelId,
    missing: missing.slice(-count),
  });
  const obstacles = [
    lacking(SNOWFLAKE),
    ...["no-bot", "gone", "locked", "timed-out"].map((kind) => ({ kind, applicationId: SNOWFLAKE })),
  ];
  for (const cause of [...obstacles, "refused", "unchecked", null]) {
    const findings = TROUBLE_KINDS.map((kind) => ({
      trouble: { kind, channelId: SNOWFLAKE, at: 2e12, code: 200_000 },
      cause,
    }));
    yield* findings.map((_, first) => views.troubleNoticeView(render, findings.slice(first)));
    for (const kinds of [1, 5]) {
      const warnings = channelIds.map((id, index) => ({
        about: "channels",
        obstacle: lacking(id, 1 + (index % kinds)),
      }));
      yield settingsPanel(render, settings, warnings, findings).message;
    }
    yield settingsPanel(render, settings, [{ about: "server", obstacle: obstacles[1] }], findings).message;
  }
  yield* [
    views.helpView(render),
    views.privacyView(render),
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

describe.each(LANGUAGES)("in %s, every view", (language) => {
  it.each([
    ...BOARD_STYLES.map((style) => [`drawn as ${style}`, TILES, false, style]),
    ["in Unicode", null, false, "grid"],
    ["upright in Unicode", null, false, "upright"],
    ["in sentences", null, true, "grid"],
  ])("keeps within Discord's limits with the board %s", async (_name, tiles, textMode, style) => {
    vi.clearAllMocks();
    for await (const message of longestMessages({
      t: TRANSLATORS[language],
      tiles,
      textMode,
      style,
      painter,
    })) {
      const { body, files } = toRequest(message);
      expect(() => checkMessage(body, files.length), message.content).not.toThrow();
      expect(JSON.stringify(body)).not.toMatch(/undefined|NaN|\{\{/);
    }
    expect(Object.keys(views).filter((name) => views[name].mock.calls.length === 0)).toEqual([]);
  });
});
