import type { Challenge } from "../../club/challenges/record.js";
import { DAY, newId } from "../../club/club.js";
import type { PlayerDetails } from "../../club/games/player-details.js";
import type { GameRecord } from "../../club/games/record.js";
import { newGameRow } from "../../club/games/start.js";
import { type BoardStyle, DEFAULT_STYLE } from "../../club/players/styles.js";
import type { LeaderboardKind } from "../../club/ratings/leaderboard.js";
import { DEFAULT_SETTINGS } from "../../club/servers/servers.js";
import { type Tournament, tournamentOf } from "../../club/tournaments/record.js";
import { newTournamentRow } from "../../club/tournaments/tournaments.js";
import { TRANSLATORS } from "../../i18n/translate.js";
import { replay } from "../../kalah/game.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { DEFAULT_FORMAT } from "../../pairing/formats.js";
import { challengeView } from "../features/challenges/views.js";
import { dailyPostView } from "../features/daily/post-view.js";
import { type BoardOptions, boardView } from "../features/games/board-view.js";
import { alertView, movedView } from "../features/games/notice-views.js";
import { formerLobbyView, postedLobbyView } from "../features/lobby/views.js";
import { leaderboardView } from "../features/ratings/leaderboard-view.js";
import { podiumView } from "../features/tournaments/podium-view.js";
import { tournamentView } from "../features/tournaments/views.js";
import type { Message } from "../ui/message.js";
import { PATIENT_LIMITS, Painter } from "../ui/picture/painter.js";
import type { RenderOptions, Tiles } from "../ui/render-options.js";

/** One kind of public message, as it is posted and as it is edited. */
export interface Sample {
  readonly name: string;
  readonly posted: Message;
  readonly edited: Message;
}

interface SampleSite {
  readonly serverId: string;
  readonly channelId: string;
  /** The bot's id stands in for the players', so that no person is mentioned. */
  readonly botId: string;
  readonly now: number;
}

const NAMES = ["Test One", "Test Two"] as const;
const NEWCOMER: Omit<PlayerDetails, "name"> = {
  ...{ username: null, language: null, boardStyle: null, textMode: false, confirmMoves: false },
  ...{ bestLevel: null, standing: null },
};

/** Made-up rows for the samples. They are in no database, so the samples' buttons change nothing. */
function rowsAt({ serverId, channelId, botId, now }: SampleSite): {
  challenge: Challenge;
  game: GameRecord;
  tournament: Tournament;
} {
  const post = {
    ...{ id: newId(), serverId, shardKey: 0, channelId, messageId: null, locale: "en-US", language: null },
    ...{ canPost: true, messageVersion: 0, needsThread: false, boardStyle: DEFAULT_STYLE },
    ...{
      rules: DEFAULT_RULES,
      startPosition: null,
      deal: null,
      headStart: 0,
      clockMs: DAY,
      incrementMs: null,
    },
  };
  const offer = {
    ...post,
    rated: false,
    threaded: false,
    state: "open",
    createdAt: now,
    dueAt: now + DAY,
  } as const;
  const entry = { username: null, status: "playing", statusAt: null, late: false, answeredAt: now } as const;
  const entrants = NAMES.map((name) => ({ playerId: name, name, ...entry }));
  const byes = [{ round: 1, playerId: NAMES[0], points: 1 }];
  return {
    challenge: {
      ...offer,
      ...{ challengerId: botId, opponentId: botId, challengerName: NAMES[0], opponentName: NAMES[1] },
      ...{ pingsOpponent: false, challengerAlerts: "channel" },
      ...{ first: "me", rematchOf: null, challengerUsername: null, opponentUsername: null },
      ...{
        matchLength: null,
        series: null,
        ratedGames: null,
        gameId: null,
        searchAt: null,
      },
      ...{
        seek: false,
        ownLocale: null,
        pairingKey: null,
        rating: null,
        anywhereRating: null,
        parentId: null,
      },
    },
    game: {
      ...newGameRow({ ...post, firstId: botId, secondId: "nobody", stakes: "casual" }, now),
      ...post,
      firstDetails: { ...NEWCOMER, name: NAMES[0] },
      secondDetails: { ...NEWCOMER, name: NAMES[1] },
      ...{ game: replay(post), textMode: false, ratingChanges: [] },
    },
    tournament: tournamentOf(
      newTournamentRow({ ...post, name: "Test", organiserId: botId, format: DEFAULT_FORMAT, rounds: 1 }, now),
      { language: null, entrants, excludedIds: [], games: [], byes },
    ),
  };
}

/** Every kind of public message, drawn by the views that the bot uses. Only `ping` pings, and only the bot itself. */
export async function samplesOf(
  tiles: Tiles | null,
  site: SampleSite,
): Promise<{ challenge: Sample; board: Sample; ping: Message; all: Sample[] }> {
  const painter = new Painter(PATIENT_LIMITS);
  const render: RenderOptions = {
    t: TRANSLATORS.en,
    language: "en",
    tiles,
    painter,
    textMode: false,
    style: "grid",
    now: site.now,
  };
  const { serverId, botId, now } = site;
  const { challenge, game, tournament } = rowsAt(site);
  const moved = { ...game, game: replay(game, "CF"), moves: "CF", step: 2 };
  const over: GameRecord = {
    ...moved,
    deadline: null,
    endedAt: now,
    endReason: "resignation",
    outcome: "first",
  };
  const finished: Tournament = { ...tournament, state: "finished", round: 1 };
  const draw = (record: GameRecord, style: BoardStyle = "grid", options?: BoardOptions): Promise<Message> =>
    boardView({ ...render, style }, record, options);
  const alert = (kind: "turn" | "deadline"): Message => alertView(render, game, { kind, playerId: botId });
  const puzzle = (solvers: number): Message =>
    dailyPostView(render, { day: Math.floor(now / DAY), solvers, streak: 0, yesterday: null });
  const emptyLadder = { serverId, season: 1, seasons: 1, page: 0, pages: 1, entries: [], own: null };
  const ladder = (kind: LeaderboardKind): Message =>
    leaderboardView(render, { ...emptyLadder, kind, recomputing: false }, { inServer: true });
  const listing = { waiting: [], games: [], tournaments: [] };
  const panel = { site: { channelId: site.channelId, parentId: null }, settings: DEFAULT_SETTINGS, listing };
  const sample = (name: string, posted: Message, edited: Message): Sample => ({
    name,
    posted: { ...posted, pings: [] },
    edited: { ...edited, pings: [] },
  });
  const board = sample("board", await draw(game), await draw(moved));
  const offer = sample(
    "challenge",
    // The challenge has a position, so that it also shows a board's emojis.
    challengeView(render, { ...challenge, startPosition: moved.game.position }),
    challengeView(render, { ...challenge, state: "expired" }),
  );
  const all = [
    offer,
    board,
    sample("upright board", await draw(game, "upright"), await draw(moved, "upright")),
    sample("picture board", await draw(game, "picture"), await draw(moved, "picture")),
    sample("picture added in an edit", await draw(game), await draw(moved, "picture")),
    sample("result", await draw(over), movedView(render, over)),
    sample("alert", alert("turn"), alert("deadline")),
    sample("tournament", tournamentView(render, tournament), tournamentView(render, finished)),
    sample("winner", podiumView(render, finished), podiumView(render, { ...finished, name: null })),
    sample("daily puzzle", puzzle(0), puzzle(1)),
    sample("leaderboard", ladder("rating"), ladder("week")),
    sample("lobby", postedLobbyView(render, panel, true), formerLobbyView(render, null)),
  ];
  await painter.close();
  return { challenge: offer, board, ping: alert("turn"), all };
}
