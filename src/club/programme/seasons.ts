import { and, eq, sql } from "drizzle-orm";
import { DateTime } from "luxon";
import type { Db } from "../../db/database.js";
import { moderationLog, servers, standings } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import { onLadder, seasonPeriod } from "../ladders.js";
import { lockRows } from "../locks.js";
import { finishSeason, loadSeason } from "../ratings/seasons.js";
import { addProgrammePost, type Programme } from "../servers/programme.js";
import { settingsOf } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";

const PODIUM_IS_NEWS = 7 * DAY;

/** The midnight that begins the next month or quarter. */
export function nextSeasonEnd({ seasonLength, timeZone: zone }: Programme, now: number): number | null {
  return seasonLength && DateTime.fromMillis(now, { zone }).endOf(seasonLength).toMillis() + 1;
}

export async function seasonHasGames(db: Db, serverId: string): Promise<boolean> {
  const ladder = { pool: serverId, period: seasonPeriod((await settingsOf(db, serverId)).season) };
  const { playerId, won, drawn, lost } = standings;
  const played = and(onLadder(standings, ladder), sql`${won} + ${drawn} + ${lost} > 0`);
  return (await db.select({ playerId }).from(standings).where(played).limit(1)).length > 0;
}

/** Ends the season whose time has come. One without a rated game goes on until the next such time. */
export async function endSeason(club: Club, programme: Programme): Promise<Programme> {
  const { db, now } = club;
  const { id: serverId } = programme;
  const next = { ...programme, seasonEndsAt: nextSeasonEnd(programme, now()) };
  await lockRows(db, servers, eq(servers.id, serverId), "update");
  if (!(await seasonHasGames(db, serverId))) return next;
  const { season } = await settingsOf(db, serverId);
  await db
    .insert(moderationLog)
    .values({ serverId, action: "season", detail: String(season + 1), at: now() });
  return { ...next, podiumId: await finishSeason(club, serverId, season) };
}

/** Asks for the waiting podium, unless it is no longer news. Says whether it did. */
export async function postPodium(club: Club, programme: Programme): Promise<boolean> {
  const season = await loadSeason(club.db, programme.podiumId ?? "");
  if (!season || club.now() - season.endedAt >= PODIUM_IS_NEWS) return false;
  await addProgrammePost(club, programme, { subject: subjectOf("season", season.id), view: "season-podium" });
  return true;
}
