// An arena gives no game to somebody who is in another fast game, and pairs them again once that has ended.

import { and, eq, inArray, or, sql } from "drizzle-orm";
import { isAny, prepared } from "../../db/database.js";
import { entrants, tournaments } from "../../db/schema.js";
import { formatHas, formatsWith } from "../../pairing/formats.js";
import { idleIds, lastStart } from "../../pairing/progress.js";
import { busyAmong } from "../challenges/candidates.js";
import type { Club } from "../club.js";
import { isSlow } from "../games/clock.js";
import type { GameRow } from "../games/record.js";
import { lockPlayers } from "../players/players.js";
import type { Tournament } from "./record.js";

/**
 * The entrants who wait for a game here but are playing elsewhere. All who wait are locked, so that nothing else can
 * start a game for them until the caller's transaction has.
 */
export async function busyElsewhere({ db, now }: Club, tournament: Tournament): Promise<string[]> {
  if (!formatHas(tournament.format, "continuous") || now() >= lastStart(tournament)) return [];
  const waiting = idleIds(tournament);
  if (waiting.length < 2) return [];
  await lockPlayers(db, waiting);
  return busyAmong(db, tournament, waiting, now());
}

/** The players whom this game keeps from an arena while it runs. */
export function keptBusyBy(game: GameRow): string[] {
  const { firstId, secondId } = game;
  return firstId !== null && secondId !== null && !isSlow(game) ? [firstId, secondId] : [];
}

/** Makes the tournament `id` due at `at`, and with it every running arena in which one of `playerIds` wants a game. */
export const wakeTournaments = prepared("wake_tournaments", (db) => {
  const { id, state, format } = tournaments;
  const entered = db
    .select({ id: entrants.tournamentId })
    .from(entrants)
    .where(and(isAny(entrants.playerId, "playerIds"), eq(entrants.status, "playing")));
  const theirs = and(eq(state, "running"), inArray(format, formatsWith("continuous")));
  const own = sql`(select ${sql.placeholder("id")}::text)`;
  // One statement takes all the locks, in order of id, so that two arenas that share players cannot deadlock.
  const locked = db
    .select({ id })
    .from(tournaments)
    .where(and(sql`${id} = any (array${entered} || ${own})`, or(eq(id, own), theirs)))
    .orderBy(id)
    .for("no key update");
  return db
    .update(tournaments)
    .set({ dueAt: sql`${sql.placeholder("at")}::timestamptz` })
    .where(sql`${id} = any (array${locked})`);
});
