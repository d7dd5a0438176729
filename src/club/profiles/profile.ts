import { and, desc, eq, isNotNull, ne } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games, ratingChanges } from "../../db/schema.js";
import type { Club } from "../club.js";
import { between, resultFor } from "../games/record.js";
import { GLOBAL, GLOBAL_RATINGS, type Ladder, onLadder, PUZZLES, seasonPeriod } from "../ladders.js";
import { type GameMilestone, milestonesOf } from "../milestones/milestones.js";
import { blockedBy } from "../players/blocks.js";
import { loadPlayer } from "../players/players.js";
import { type RankedStanding, rankedStandingOf } from "../ratings/leaderboard.js";
import { type Medal, medalsOf } from "../ratings/seasons.js";
import { settingsOf } from "../servers/servers.js";
import { type Streak, streakOf } from "../streaks/streaks.js";
import { hasPastEvents, type Trophies, trophiesOf } from "../tournaments/history.js";

export interface Profile {
  readonly server: RankedStanding | null;
  /** The global standing is hidden from others unless the player has opted in. */
  readonly global: RankedStanding | null;
  readonly puzzles: RankedStanding | null;
  /** The player's podium places in this server's finished seasons, latest first. */
  readonly medals: readonly Medal[];
  /** The player's places in this server's tournaments. Null if the server has finished none. */
  readonly trophies: Trophies | null;
  readonly hasSeasons: boolean;
  readonly bestLevel: number | null;
  readonly milestones: readonly GameMilestone[];
  /** Hidden from others if the player stays unnamed. */
  readonly streak: Streak | null;
  /** The rating before the latest games, and after each of them. */
  readonly chart: readonly number[];
  /** The viewer's results against this player, rated or not, wherever they played. */
  readonly record: { readonly won: number; readonly drawn: number; readonly lost: number } | null;
  readonly blocked: boolean;
  /** Whether the server's figures may still count a voided game. */
  readonly recomputing: boolean;
}

const CHART_GAMES = 100;

export async function profileOf(
  club: Club,
  serverId: string | null,
  playerId: string,
  viewerId: string,
): Promise<Profile> {
  const { db } = club;
  const own = playerId === viewerId;
  const [player, { season, recomputeAt }] = await Promise.all([
    loadPlayer(db, playerId),
    settingsOf(db, serverId),
  ]);
  const showsGlobal = own || player?.listedGlobally;
  const serverLadder = serverId === null ? null : { pool: serverId, period: seasonPeriod(season) };
  const charted = serverLadder ?? (showsGlobal ? GLOBAL_RATINGS : null);
  const puzzlePool = serverId ?? (showsGlobal ? GLOBAL : null);
  const [server, global, puzzles, medals, chart, record, blocked, milestones, streak] = await Promise.all([
    serverLadder && rankedStandingOf(club, serverLadder, playerId),
    showsGlobal ? rankedStandingOf(club, GLOBAL_RATINGS, playerId) : null,
    puzzlePool === null ? null : rankedStandingOf(club, { pool: puzzlePool, period: PUZZLES }, playerId),
    serverId !== null && season > 1 ? medalsOf(db, serverId, playerId) : [],
    charted ? chartOf(db, charted, playerId) : [],
    own ? null : recordAgainst(db, viewerId, playerId),
    own ? [] : blockedBy(db, viewerId),
    milestonesOf(db, playerId),
    own || !player?.unnamed ? streakOf(club, playerId) : null,
  ]);
  const hasEvents = serverId !== null && (await hasPastEvents(db, serverId));

  return {
    server,
    global,
    puzzles,
    medals,
    trophies: hasEvents ? await trophiesOf(db, serverId, playerId) : null,
    hasSeasons: season > 1,
    bestLevel: player?.bestLevel ?? null,
    milestones,
    streak,
    chart,
    record,
    blocked: blocked.some((id) => id === playerId),
    recomputing: recomputeAt !== null,
  };
}

async function chartOf(db: Db, ladder: Ladder, playerId: string): Promise<number[]> {
  const latest = await db
    .select({ before: ratingChanges.before, after: ratingChanges.after })
    .from(ratingChanges)
    .where(and(eq(ratingChanges.playerId, playerId), onLadder(ratingChanges, ladder)))
    .orderBy(desc(ratingChanges.id))
    .limit(CHART_GAMES);
  return latest.reverse().flatMap(({ before, after }, index) => (index === 0 ? [before, after] : [after]));
}

async function recordAgainst(db: Db, viewerId: string, playerId: string): Promise<Profile["record"]> {
  // Counting a game that was found anywhere would tell the viewer who the stranger was.
  const counts = and(isNotNull(games.outcome), ne(games.stakes, "voided"), eq(games.shared, true));
  const played = await db
    .select({ firstId: games.firstId, outcome: games.outcome })
    .from(games)
    .where(and(between(viewerId, playerId), counts));
  const results = played.map(({ firstId, outcome }) =>
    resultFor(outcome, firstId === viewerId ? "first" : "second"),
  );
  const count = (wanted: number): number => results.filter((result) => result === wanted).length;
  return played.length > 0 ? { won: count(1), drawn: count(0.5), lost: count(0) } : null;
}
