import { and, desc, eq, gte, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { type Db, subquery } from "../../db/database.js";
import { isRanked, seasons, servers, standings } from "../../db/schema.js";
import { type Club, newId } from "../club.js";
import { publish } from "../events.js";
import { type Ladder, onLadder, seasonPeriod } from "../ladders.js";
import { settingsOf } from "../servers/servers.js";
import { ladderPage, type RankedStanding, selectStandings } from "./leaderboard.js";
import { HAS_GAMES_FOR_TITLE } from "./places.js";
import { ageLadder } from "./ranking.js";
import { standingsChanged } from "./standings.js";

// A server's finished seasons. A podium is not stored: it is the top of the table, so a later void mends it too.

const PODIUM_PLACES = 3;

export type Season = typeof seasons.$inferSelect;

type Champion = Pick<RankedStanding, "playerId" | "name" | "username">;

export interface Podium {
  readonly season: number;
  /** At most one page of the table. */
  readonly entries: readonly RankedStanding[];
  /** Whether more players tie for the last of these places. */
  readonly moreTied: boolean;
  /** The best of those who have played enough for a title. They need not be on the podium. */
  readonly champions: readonly Champion[];
  /** Whether the podium may still count a voided game. */
  readonly recomputing: boolean;
}

/** Fixes the current season's table as it stands, begins the next, and returns the old one's id. The caller has locked the server. */
export async function finishSeason(club: Club, serverId: string, number: number): Promise<string> {
  const [tx, now, id] = [club.db, club.now(), newId()];
  const ladder = { pool: serverId, period: seasonPeriod(number) };
  await tx
    .update(servers)
    .set({ season: number + 1 })
    .where(eq(servers.id, serverId));
  await ageLadder(tx, ladder, now);
  await tx.insert(seasons).values({ id, ...ladder, number, endedAt: now });
  await publish(club, tx, standingsChanged, { serverId });
  return id;
}

export async function loadSeason(db: Db, id: string): Promise<Season | undefined> {
  return (await db.select().from(seasons).where(eq(seasons.id, id)))[0];
}

export async function podiumOf(club: Club, serverId: string, season: number): Promise<Podium> {
  const ladder = { pool: serverId, period: seasonPeriod(season) };
  const onPodium = ({ rank }: RankedStanding): boolean => rank !== null && rank <= PODIUM_PLACES;
  const recomputing = (await settingsOf(club.db, serverId)).recomputeAt !== null;
  const { entries, pages } = await ladderPage(club, ladder, 0);
  const moreTied =
    pages > 1 && entries.every(onPodium) && (await ladderPage(club, ladder, 1)).entries.some(onPodium);
  const champions = await championsOn(club.db, ladder);
  return { season, entries: entries.filter(onPodium), moreTied, champions, recomputing };
}

async function championsOn(db: Db, ladder: Ladder): Promise<Champion[]> {
  const [season] = await db.select().from(seasons).where(onLadder(seasons, ladder));
  if (!season) return [];
  const { established, score, playerId } = standings;
  const eligible = and(
    onLadder(standings, ladder),
    isRanked(standings),
    season.ranksEverybody ? undefined : HAS_GAMES_FOR_TITLE,
  );
  const [best] = await db
    .select()
    .from(standings)
    .where(eligible)
    .orderBy(desc(established), desc(score))
    .limit(1);
  if (!best) return [];
  const lowestEqual = season.ranksEverybody ? best.score : Math.round(best.score) - 0.5;
  return selectStandings(db, ladder)
    .where(and(eligible, eq(established, best.established), gte(score, lowestEqual)))
    .orderBy(playerId);
}

export interface Medal {
  readonly season: number;
  /** From 1. Ratings that are shown as equal share one. */
  readonly rank: number;
}

/**
 * The ids of the champions of the server's last finished season: several after a tie, and none if nobody played
 * enough. A champion who has deleted their data keeps the title, and is left out here.
 */
export async function championsOf(db: Db, serverId: string): Promise<string[]> {
  const season = (await settingsOf(db, serverId)).season - 1;
  const champions = await championsOn(db, { pool: serverId, period: seasonPeriod(season) });
  return champions.filter(({ name }) => name !== null).map(({ playerId }) => playerId);
}

/** A standing's rank, counted no further than one place past the podium. */
function podiumRank(db: Db): SQL<number> {
  const other = alias(standings, "other");
  const ahead = db
    .select({ id: other.playerId })
    .from(other)
    .where(
      sql`(${other.pool}, ${other.period}) = (${standings.pool}, ${standings.period}) and ${isRanked(other)}
        and (${other.established}, ${other.score}) > (${standings.established}, ${standings.score})
        and (${seasons.ranksEverybody} or floor(${other.score} + 0.5) > floor(${standings.score} + 0.5))`,
    )
    .orderBy(desc(other.established), desc(other.score))
    .limit(PODIUM_PLACES);
  return subquery(sql`(select count(*)::int + 1 from ${ahead} ahead)`);
}

/** A player's podium places in a server, latest first. */
export async function medalsOf(db: Db, serverId: string, playerId: string): Promise<Medal[]> {
  const hasPlace = or(standings.established, seasons.ranksEverybody);
  const places = await db
    .select({ season: seasons.number, rank: podiumRank(db) })
    .from(seasons)
    .innerJoin(standings, and(eq(standings.pool, seasons.pool), eq(standings.period, seasons.period)))
    .where(and(eq(seasons.pool, serverId), eq(standings.playerId, playerId), isRanked(standings), hasPlace))
    .orderBy(desc(seasons.number));
  return places.filter(({ rank }) => rank <= PODIUM_PLACES);
}
