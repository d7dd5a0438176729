import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import { type Db, rowsOf, subquery } from "../../db/database.js";
import {
  ESTABLISHED_BANDS,
  seasons as finishedSeasons,
  isRanked,
  scoreBands,
  standings,
} from "../../db/schema.js";
import type { Club } from "../club.js";
import {
  GLOBAL,
  isTally,
  type Ladder,
  monthPeriod,
  onLadder,
  PUZZLES,
  seasonPeriod,
  weekPeriod,
} from "../ladders.js";
import { nameIn, usernameOf } from "../players/players.js";
import { settingsOf } from "../servers/servers.js";
import type { Standing } from "./standings.js";

export const LEADERBOARD_KINDS = ["rating", "week", "month", "puzzles"] as const;
export type LeaderboardKind = (typeof LEADERBOARD_KINDS)[number];
const PAGE_SIZE = 10;

export interface RankedStanding extends Standing {
  readonly name: string | null;
  readonly username: string | null;
  /** Figures that are shown as equal share a rank. Null without a place, or if unlisted, idle or barred. */
  readonly rank: number | null;
}

export interface LeaderboardQuery {
  /** Null for the global board. */
  readonly serverId: string | null;
  readonly kind: LeaderboardKind;
  /** Zero for the current season. */
  readonly season: number;
  /** From 0. */
  readonly page: number;
}

export interface Leaderboard extends LeaderboardQuery {
  readonly seasons: number;
  readonly pages: number;
  readonly entries: readonly RankedStanding[];
  readonly own: RankedStanding | null;
  /** Whether some entries may still count a voided game. */
  readonly recomputing: boolean;
}

export async function leaderboard(
  club: Club,
  query: LeaderboardQuery,
  viewerId: string,
): Promise<Leaderboard> {
  const { serverId, kind } = query;
  const now = club.now();
  const { season: seasons, recomputeAt } = await settingsOf(club.db, serverId);
  const recomputing = kind !== "puzzles" && recomputeAt !== null;
  const season = Math.min(query.season || seasons, seasons);
  const periods = {
    rating: seasonPeriod(season),
    week: weekPeriod(now),
    month: monthPeriod(now),
    puzzles: PUZZLES,
  };
  const ladder = { pool: serverId ?? GLOBAL, period: periods[kind] };
  const [page, own] = await Promise.all([
    ladderPage(club, ladder, query.page),
    rankedStandingOf(club, ladder, viewerId),
  ]);
  return { ...query, ...page, season, seasons, own, recomputing };
}

type Row = Omit<RankedStanding, "rank"> & { readonly ranksEverybody: boolean };

export function selectStandings(db: Db, ladder: Ladder) {
  return db
    .select({
      ...getTableColumns(standings),
      name: nameIn(standings.pool, standings.playerId),
      username: usernameOf(standings.playerId),
      ranksEverybody: subquery<boolean>(sql`exists (select from ${finishedSeasons}
        where ${onLadder(finishedSeasons, ladder)} and ${finishedSeasons.ranksEverybody})`),
    })
    .from(standings);
}

/** Whether the player has a line on the leaderboard, with or without a rank. */
export function isOnBoard({ listed, idle, barred }: Standing): boolean {
  return listed && !idle && !barred;
}

function hasRank(row: Row): boolean {
  return isOnBoard(row) && (row.established || row.ranksEverybody);
}

/** Whether ranks on this row's ladder go by a rounded score, as ratings are shown. */
function isRounded({ period, ranksEverybody }: Row): boolean {
  return !isTally(period) && !ranksEverybody;
}

function sharesRank(one: Row, other: Row): boolean {
  const figureOf = (row: Row): number => (isRounded(row) ? Math.round(row.score) : row.score);
  return one.established === other.established && figureOf(one) === figureOf(other);
}

export async function rankedStandingOf(
  club: Club,
  ladder: Ladder,
  playerId: string,
): Promise<RankedStanding | null> {
  const [row] = await selectStandings(club.db, ladder).where(
    and(onLadder(standings, ladder), eq(standings.playerId, playerId)),
  );
  if (!row) return null;
  return { ...row, rank: hasRank(row) ? await rankOf(club.db, ladder, row) : null };
}

async function rankOf(db: Db, ladder: Ladder, own: Row): Promise<number> {
  const { established } = own;
  const limit = isRounded(own) ? Math.round(own.score) + 0.5 : own.score;
  const isHigher = isRounded(own) ? sql`score >= ${limit}` : sql`score > ${limit}`;
  const whole = Math.floor(limit);
  const band = whole + (established ? ESTABLISHED_BANDS : 0);
  const [row] = await rowsOf<{ above: number }>(
    db,
    sql`select ((select coalesce(sum(players), 0) from ${scoreBands} where ${onLadder(scoreBands, ladder)} and band > ${band})
      + (select count(*) from ${standings} where ${onLadder(standings, ladder)} and ${isRanked(standings)}
          and established = ${established} and ${isHigher} and score < ${whole + 1}))::int as above`,
  );
  return (row?.above ?? 0) + 1;
}

/** Starts from the score band in which the page begins, so that a deep page costs no more than the first. */
export async function ladderPage(
  club: Club,
  ladder: Ladder,
  requestedPage: number,
): Promise<Pick<Leaderboard, "page" | "pages" | "entries">> {
  const [start] = await rowsOf<{ band: number; above: number; total: number }>(
    club.db,
    sql`select band, above, total from (
        select band, (sum(players) over (order by band desc) - players)::int as above, (sum(players) over ())::int as total
        from ${scoreBands} where ${onLadder(scoreBands, ladder)} and players > 0) bands
      where above <= least(${requestedPage}::int, (total - 1) / ${PAGE_SIZE}) * ${PAGE_SIZE} order by band limit 1`,
  );
  if (!start) return { page: 0, pages: 1, entries: [] };
  const pages = Math.ceil(start.total / PAGE_SIZE);
  const page = Math.min(requestedPage, pages - 1);
  // A rating can be below zero.
  const established = start.band > ESTABLISHED_BANDS / 2;
  const ceiling = start.band + 1 - (established ? ESTABLISHED_BANDS : 0);
  const fromBand = sql`(${standings.established}, ${standings.score}) < (${established}, ${ceiling})`;
  const rows = await selectStandings(club.db, ladder)
    .where(and(onLadder(standings, ladder), isRanked(standings), fromBand))
    .orderBy(desc(standings.established), desc(standings.score), desc(standings.playerId))
    .offset(page * PAGE_SIZE - start.above)
    .limit(PAGE_SIZE);
  const topRank = rows[0] && page > 0 && hasRank(rows[0]) ? await rankOf(club.db, ladder, rows[0]) : 1;
  const entries = rows.map((row) => {
    const firstEqual = rows.findIndex((other) => sharesRank(row, other));
    const rank = firstEqual === 0 ? topRank : page * PAGE_SIZE + firstEqual + 1;
    return { ...row, rank: hasRank(row) ? rank : null };
  });
  return { page, pages, entries };
}
