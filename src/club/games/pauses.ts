// The one way to stop a clock. `pause` notes since when and why, and `resume` moves the deadline on by the time
// in between. Every move pauses the clock until Discord has taken a board that shows it.

import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { type Db, textArray } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { games } from "../../db/schema.js";
import { type Club, DAY, SECOND } from "../club.js";
import { idsOf } from "../queries.js";
import { IS_OWN_BOARD } from "./own-boards.js";
import { type GameRecord, type GameRow, loadGame } from "./record.js";
import { changeGames, clearPauses, saveChange } from "./writer.js";

export type PauseReason = NonNullable<GameRow["pauseReason"]>;

/** A board that arrives within this time is not late. Its delay counts on the player's clock like any lag. */
const LATE_AFTER = SECOND;
/** The least time that a player has once a late board arrives. */
const TIME_TO_LOOK = 3 * SECOND;
/** How long a game waits, beyond its clock, for a board that cannot be delivered. */
const MAX_WAIT = DAY;

/** Stops the clocks of the games that match. A stopped clock keeps its `pausedAt` and takes the new reason. */
export function pause(
  db: Db,
  where: SQL | undefined,
  pauseReason: PauseReason,
  since: SQL,
): Promise<Pick<GameRow, "id">[]> {
  const pausedAt = sql`coalesce(${games.pausedAt}, ${since})`;
  return changeGames(db, and(where, isNotNull(games.deadline)), { pausedAt, pauseReason });
}

/** Starts the stopped clocks among the games that match, and redraws their boards with the new deadline. */
export async function resume(db: Db, where: SQL | undefined, now: number): Promise<void> {
  const { deadline, pausedAt, pauseReason } = games;
  const stopped = and(where, isNotNull(pausedAt));
  const left = sql`${deadline} - ${pausedAt}`;
  const least = sql`case when ${pauseReason} in ('board', 'unreachable') then ${TIME_TO_LOOK}::int * interval '1 millisecond' end`;
  const resumed = {
    deadline: sql`${at(now)} + greatest(${left}, ${least})`,
    pausedAt: null,
    pauseReason: null,
  };
  // An outage of under 1% of the time left is not shown, so that a restart does not redraw thousands of boards.
  const unnoticed = sql`${pauseReason} = 'outage' and (${at(now)} - ${pausedAt}) * 100 <= ${left}`;
  await changeGames(db, and(stopped, unnoticed), resumed);
  // A board that was drawn just now has the right deadline. Only the own boards still say that the clock is stopped.
  const justDrawn = sql`${pauseReason} = 'unreachable' and ${pausedAt} > ${at(now - LATE_AFTER)}`;
  await changeGames(db, and(stopped, justDrawn), { ...resumed, showAt: now }, IS_OWN_BOARD);
  await changeGames(db, stopped, { ...resumed, showAt: now });
}

/** The game with the deadline that `resume` would give it now. If no time is owed, this is `record` itself. */
export function withTimeBack(record: GameRecord, now: number): GameRecord {
  const { pausedAt, deadline } = record;
  if (pausedAt === null || deadline === null) return record;
  if (now - pausedAt < LATE_AFTER && now < deadline) return record;
  return { ...record, pausedAt: now, deadline: now + Math.max(deadline - pausedAt, TIME_TO_LOOK) };
}

/** Loads the game for a board that is about to be sent, and saves any time owed, so that its deadline is true. */
export async function gameToShow(club: Club, id: string): Promise<GameRecord | null> {
  for (let stored = await loadGame(club.db, id); stored; stored = await loadGame(club.db, id)) {
    const now = club.now();
    const record = withTimeBack(stored, now);
    const saved = record === stored ? record : await saveChange(club.db, record, {}, now);
    if (saved) return saved;
  }
  return null;
}

/** Names the position whose board a stopped clock is waiting for. */
export type AwaitedTurn = Pick<GameRow, "id" | "step">;

export function awaitedTurn({ id, step, pausedAt }: GameRow): AwaitedTurn | undefined {
  return pausedAt === null ? undefined : { id, step };
}

function isAmong(turns: readonly AwaitedTurn[]): SQL {
  return sql`${games.id} = any (${textArray(idsOf(turns))}) and ${games.pausedAt} is not null
    and ${games.id} || ' ' || ${games.step} = any (${textArray(turns.map(({ id, step }) => `${id} ${step}`))})`;
}

/** Starts the clocks of games whose boards have arrived. Returns the ids of those it skipped as locked. */
export async function boardsArrived({ db, now }: Club, turns: readonly AwaitedTurn[]): Promise<string[]> {
  if (turns.length === 0) return [];
  const { pausedAt, pauseReason, deadline } = games;
  const onTime = sql`(${pauseReason} = 'board' and ${pausedAt} > ${at(now() - LATE_AFTER)} and ${deadline} > ${at(now())})`;
  const stopped = await clearPauses(db, isAmong(turns), onTime);
  const late = turns.filter((turn) => stopped.some(({ id, locked }) => id === turn.id && !locked));
  if (late.length > 0) await resume(db, isAmong(late), now());
  return stopped.flatMap(({ id, locked }) => (locked ? id : []));
}

/** Starts the clock of one game. If the game is locked, this waits for it, and counts the board as late. */
export async function boardArrived(club: Club, record: GameRow): Promise<void> {
  if (record.pausedAt !== null && (await boardsArrived(club, [record])).length > 0)
    await resume(club.db, isAmong([record]), club.now());
}

/** The board for this position could not be delivered. The game's own boards then say that its clock is stopped. */
export async function boardMissed({ db, now }: Club, turn: AwaitedTurn): Promise<void> {
  const waiting = and(isAmong([turn]), eq(games.pauseReason, "board"));
  await changeGames(db, waiting, { pauseReason: "unreachable", showAt: now() }, IS_OWN_BOARD);
}

/** Whether boards say that the clock is stopped. The short wait for a board that is on its way is not shown. */
export function isClockPaused({ pauseReason }: GameRow): boolean {
  return pauseReason === "unreachable";
}

/** Whether to give a game up. A board must have failed, since a long wait may only mean that the bot was down. */
export function isUndeliverable(record: GameRow, now: number): boolean {
  return isClockPaused(record) && now - record.turnStartedAt > record.clockMs + MAX_WAIT;
}
