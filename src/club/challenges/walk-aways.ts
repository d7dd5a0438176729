import { and, eq, isNull, sql } from "drizzle-orm";
import { type Db, prepared, subquery } from "../../db/database.js";
import { challenges, players } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { otherSide, type Side, sideToMove } from "../../kalah/sides.js";
import { type Club, DAY, MINUTE } from "../club.js";
import { isSlow } from "../games/clock.js";
import type { GameEnd } from "../games/events.js";
import { isOwnBoardFailing } from "../games/own-boards.js";
import { type GameRecord, playerOn } from "../games/record.js";
import { TIME_TO_ARRIVE, timeForTurn } from "../games/turns.js";
import { lockPlayers } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { closeOffers } from "./record.js";

// Walking away is leaving a game from a seek or an open challenge before both have moved, by aborting it or by never coming.

const COUNTED_FOR = DAY;
/** How long somebody may not be paired after walking away twice. The time doubles with each further time. */
const FIRST_REST = 5 * MINUTE;
/** How many games may be waiting for somebody's first move before they get no more opponents. */
const MAX_UNBEGUN = 3;
/** Who aborts after waiting for this share of the opponent's first turn is not the one who walked away. */
const PATIENCE = 1 / 5;

export interface WalkAway {
  readonly side: Side;
  /** False if they may not have had the chance to come. */
  readonly blamed: boolean;
}

export function walkAwayFrom({ running, ended, at }: GameEnd): WalkAway | null {
  const { origins, series, game, deadline, pausedAt, pauseReason } = running;
  const awaited = sideToMove(game);
  if (!origins || (series?.number ?? 1) > 1 || !awaited) return null;
  const couldBeTold = (origins[awaited] ?? running).canPost;
  if (ended.endReason === "idle") return { side: awaited, blamed: couldBeTold };
  if (ended.endReason !== "aborted" || !ended.endedBy) return null;
  const allowed = timeForTurn(running, game, awaited);
  const waited = allowed - ((deadline ?? at) - at);
  if (ended.endedBy === awaited || waited < allowed * PATIENCE)
    return { side: ended.endedBy, blamed: pauseReason !== "unreachable" };
  const wasLate = !isSlow(running) && pausedAt === null && waited >= TIME_TO_ARRIVE;
  return { side: awaited, blamed: couldBeTold && wasLate };
}

export function stayerIn(record: GameRecord, { side }: WalkAway): string {
  return playerOn(record, otherSide(side)) ?? "";
}

function restEnd(walkAways: readonly number[]): number {
  if (walkAways.length < 2) return 0;
  return Math.max(...walkAways) + Math.min(FIRST_REST * 2 ** (walkAways.length - 2), COUNTED_FOR);
}

/** Counts the game that has just ended against whoever walked away from it. */
export async function countWalkAway(club: Club, end: GameEnd): Promise<void> {
  const { db: tx } = club;
  const { running, at: now } = end;
  const walkAway = walkAwayFrom(end);
  const id = walkAway?.blamed ? playerOn(running, walkAway.side) : null;
  // A player is not to blame if the bot could not turn their seek's message into a board.
  if (id === null || (await isOwnBoardFailing(tx, running.id, id))) return;
  const [player] = await lockPlayers(tx, [id]);
  if (!player) return;
  const noShows = [...player.noShows.filter((at) => at > now - COUNTED_FOR), now];
  await tx.update(players).set({ noShows }).where(eq(players.id, id));
  const waiting = and(eq(challenges.challengerId, id), isNull(challenges.opponentId));
  // Waiting for an offer's lock here would be against the order of locks.
  if (restEnd(noShows) > now) await closeOffers(club, waiting, "withdrawn", { skipLocked: true });
}

const selectManners = prepared("manners", (db) => {
  const unbegun = (seat: string, moves: string) => sql`(select count(*) from games g
    where g.${sql.raw(seat)} = players.id and g.started_at > (select ${sql.placeholder("now")}::timestamptz) - interval '3 days'
      and g.ended_at is null and g.origins is not null and g.moves ~ ${sql.raw(moves)})`;
  return db
    .select({
      walkAways: players.noShows,
      unbegun: subquery<number>(
        sql`(${unbegun("first_id", "'^$'")} + ${unbegun("second_id", "'^[A-F]+$'")})::int`,
      ),
    })
    .from(players)
    .where(eq(players.id, sql.placeholder("id")));
});

/** Refuses somebody who keeps walking away, or who leaves the opponents that they have waiting. */
export async function mayBePaired(db: Db, id: string, now: number): Promise<ClubResult<null>> {
  const [{ walkAways, unbegun } = { walkAways: [], unbegun: 0 }] = await selectManners(db, {
    id,
    now: new Date(now),
  });
  const until = restEnd(walkAways);
  if (until > now) return refuse("walked-away", { until });
  return unbegun >= MAX_UNBEGUN ? refuse("unbegun-games", { limit: unbegun }) : succeed(null);
}
