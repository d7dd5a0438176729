// Keeps an outage of the bot from breaking streaks.

import { and, between, eq, inArray, max, sql } from "drizzle-orm";
import { memberships, players, shards, streaks } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import type { Outage } from "../games/events.js";
import { dueAfter, endOf, SHORTEST_OUTAGE } from "./days.js";
import { planReminders } from "./reminders.js";
import { CURRENT_ZONE, type StoredStreak, selectStreaks } from "./stored.js";

/** Moves the due day of the streaks that an outage may have cost a day. It takes one update for each zone and day. */
export async function excuseOutage(club: Club, outage: Outage): Promise<void> {
  const { db } = club;
  const { since, until, affects } = outage;
  if (until - since < SHORTEST_OUTAGE) return;
  const { playerId, dueDay, timeZone, reminder } = streaks;
  const near = between(dueDay, Math.floor(since / DAY) - 1, Math.floor(until / DAY) + 1);
  const atRisk = and(eq(players.id, playerId), affects(streaks), near);
  const deadlines = await db
    .selectDistinct({ dueDay, timeZone, currentZone: CURRENT_ZONE })
    .from(streaks)
    .innerJoin(players, atRisk);
  for (const deadline of deadlines) {
    const excused = dueAfter(deadline, outage);
    if (excused === deadline.dueDay) continue;
    const alike = and(
      ...[atRisk, eq(dueDay, deadline.dueDay), eq(timeZone, deadline.timeZone)],
      eq(CURRENT_ZONE, deadline.currentZone),
    );
    const moved = await db
      .update(streaks)
      .set({ dueDay: excused })
      .from(players)
      .where(alike)
      .returning({ playerId, reminder });
    const ids = moved.flatMap((row) => (row.reminder === "on" ? row.playerId : []));
    if (ids.length > 0) await planReminders(club, await selectStreaks(db).where(inArray(playerId, ids)));
  }
}

/** Somebody may solve a puzzle elsewhere while their usual server or shard is still down, and its outage not yet excused. */
export async function withOngoingOutage({ db, now }: Club, streak: StoredStreak): Promise<StoredStreak> {
  const [until, { shardKey }] = [now(), streak];
  if (until < endOf(streak)) return streak;
  const serverDownSince = db
    .select({ since: max(memberships.downSince) })
    .from(memberships)
    .where(and(eq(memberships.shardKey, shardKey), sql`${memberships.downSince} is not null`));
  const [down] = await db
    .select({ since: sql`least(max(${shards.aliveAt}), ${serverDownSince})`.mapWith(shards.aliveAt) })
    .from(shards)
    .where(sql`${shardKey}::bigint % ${shards.count} = ${shards.id}`);
  return { ...streak, dueDay: dueAfter(streak, { since: down?.since ?? until, until }) };
}
