import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { seasons } from "../../db/schema.js";
import { type Club, newId, type Place } from "../club.js";
import { seasonPeriod } from "../ladders.js";
import { addMessages } from "../messages/messages.js";
import { loadServer } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";
import { pageOf, type RankedStanding } from "./leaderboard.js";
import { PODIUM_PLACES } from "./podiums.js";
import { ageLadder } from "./ranking.js";

export type Season = typeof seasons.$inferSelect;

export interface Podium {
  readonly season: number;
  /** At most one page of the table. */
  readonly entries: readonly RankedStanding[];
  /** Whether more players tie for the last of these places. */
  readonly moreTied: boolean;
  /** Whether it may still count a voided game. */
  readonly recomputing: boolean;
}

/**
 * Fixes a season's table as it stands. Its podium becomes due to be announced in `place`, if the bot can post there.
 * The caller has locked the server.
 */
export async function finishSeason(
  tx: Db,
  { serverId, shardKey, channelId, locale, hasSendPermission }: Place & { serverId: string },
  number: number,
  now: number,
): Promise<void> {
  const ladder = { pool: serverId, period: seasonPeriod(number) };
  await ageLadder(tx, ladder, now);
  const id = newId();
  await tx.insert(seasons).values({ id, ...ladder, number, endedAt: now });
  const site = { serverId, shardKey, channelId, options: { locale } };
  if (hasSendPermission)
    await addMessages(tx, { ...site, subject: subjectOf("season", id), view: "season-podium", dueAt: now });
}

export async function loadSeason(db: Db, id: string): Promise<Season | undefined> {
  return (await db.select().from(seasons).where(eq(seasons.id, id)))[0];
}

export async function podiumOf(club: Club, serverId: string, season: number): Promise<Podium> {
  const ladder = { pool: serverId, period: seasonPeriod(season) };
  const onPodium = ({ rank }: RankedStanding): boolean => rank !== null && rank <= PODIUM_PLACES;
  const recomputing = Boolean((await loadServer(club.db, serverId))?.recomputeAt);
  const { entries, pages } = await pageOf(club, ladder, 0);
  const moreTied =
    pages > 1 && entries.every(onPodium) && (await pageOf(club, ladder, 1)).entries.some(onPodium);
  return { season, entries: entries.filter(onPodium), moreTied, recomputing };
}
