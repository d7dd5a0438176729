import { and, eq, inArray, isNotNull, isNull, not, or, type SQL, sql } from "drizzle-orm";
import { textArray } from "../../db/database.js";
import { at, shardKeyFrom } from "../../db/schema/columns.js";
import { games } from "../../db/schema.js";
import { type Club, DAY, SECOND } from "../club.js";
import { type GameRecord, loadGame } from "./record.js";
import { changeGames, saveChange } from "./writer.js";

// A clock runs only while its player has a board. Every move sets `unshownSince`, and it is cleared once Discord
// has taken a board with that move. Until then, the deadline is moved on whenever the game is looked at.

/** A board that takes less than this is on time, and its player pays for it as for any other lag. */
const LATE_AFTER = SECOND;
/** The least that a player has once a late board arrives. */
const TIME_TO_LOOK = 3 * SECOND;
/** How long a game waits, beyond its clock, for a board that cannot be delivered. */
const MAX_WAIT = DAY;

/** The same record if no time is owed. */
export function withUnshownTimeBack(record: GameRecord, now: number): GameRecord {
  const { unshownSince, deadline } = record;
  if (unshownSince === null || deadline === null) return record;
  if (now - unshownSince < LATE_AFTER && now < deadline) return record;
  return { ...record, unshownSince: now, deadline: now + Math.max(deadline - unshownSince, TIME_TO_LOOK) };
}

/** The game for a board that is about to be sent, so that the deadline on it is true. */
export async function gameToShow(club: Club, read: GameRecord): Promise<GameRecord | null> {
  for (let stored: GameRecord | null = read; stored; stored = await loadGame(club.db, read.id)) {
    const record = withUnshownTimeBack(stored, club.now());
    const saved = record === stored ? record : await saveChange(club.db, record, {});
    if (saved) return saved;
  }
  return null;
}

/** The board that the clock waits for has arrived. If it was on time, `markShown` does the rest, for many games at once. */
export function refundLateBoard(club: Club, record: GameRecord): Promise<void> | undefined {
  const late = record.unshownSince !== null && club.now() - record.unshownSince >= LATE_AFTER;
  return late ? markSeen(club, record) : undefined;
}

/** The player on turn has this position in front of them, so their clock runs from now. */
export async function markSeen(club: Club, { id, step, unshownSince }: GameRecord): Promise<void> {
  if (unshownSince === null) return;
  const now = club.now();
  await changeGames(club.db, and(eq(games.id, id), eq(games.step, step), isNotNull(games.unshownSince)), {
    deadline: sql`${games.deadline} + greatest(interval '0', ${at(now)} - ${games.unshownSince})`,
    unshownSince: null,
    redrawAt: now,
  });
}

/** Whether the clock waits for a board that has been tried, and could not be delivered. */
export function isClockPaused({ unshownSince, redrawAt, redrawFailures }: GameRecord): boolean {
  return unshownSince !== null && (redrawAt === null || redrawFailures > 0);
}

/** Time alone does not show it, because the bot may have been down, and not have tried yet. */
export function isUndeliverable(record: GameRecord, now: number): boolean {
  return isClockPaused(record) && now - record.turnStartedAt > record.clockMs + MAX_WAIT;
}

function runningIn(serverIds: string[]): SQL | undefined {
  // A game found anywhere is in no server, but has the shard key of the one where the player on turn is.
  const shardKeys = sql`array(select ${shardKeyFrom(sql`id`)} from unnest(${textArray(serverIds)}) id)`;
  const anywhere = and(
    isNull(games.serverId),
    not(games.shared),
    sql`${games.shardKey} = any (${shardKeys})`,
  );
  return and(
    or(inArray(games.serverId, serverIds), anywhere),
    isNull(games.endedAt),
    isNotNull(games.deadline),
  );
}

/** Discord says that these servers are down, so their boards are out of reach until they are drawn again. */
export async function hideBoards({ db, now }: Club, serverIds: string[]): Promise<void> {
  await changeGames(db, and(runningIn(serverIds), isNull(games.unshownSince)), { unshownSince: now() });
}

/** These servers are there again, so the boards that their players are waiting for are drawn. */
export async function showBoards({ db, now }: Club, serverIds: string[]): Promise<void> {
  const waiting = and(isNotNull(games.unshownSince), isNull(games.redrawAt));
  await changeGames(db, and(runningIn(serverIds), waiting), { redrawAt: now() });
}
