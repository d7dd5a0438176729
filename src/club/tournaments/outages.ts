import { and, eq, gt, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { tournaments } from "../../db/schema.js";
import type { Club } from "../club.js";
import type { Outage } from "../games/events.js";
import { lockRows } from "../locks.js";

/** Nobody could answer a roll call during the outage, so roll calls get that time back. */
export async function giveTimeBack({ db }: Club, { affects, since, until }: Outage): Promise<void> {
  const calling = and(
    eq(tournaments.state, "running"),
    affects(tournaments),
    gt(tournaments.rollCallEndsAt, since),
  );
  await lockRows(db, tournaments, calling);
  const rollCallEndsAt = sql`${tournaments.rollCallEndsAt} + (${at(until)} - ${at(since)})`;
  await db.update(tournaments).set({ rollCallEndsAt, dueAt: until }).where(calling);
}
