import { and, eq, isNull, lt, lte, or } from "drizzle-orm";
import { games, players } from "../../db/schema.js";
import { lastMoveBy } from "../../kalah/sides.js";
import { type Club, DAY, HOUR, MINUTE } from "../club.js";
import {
  type GameRecord,
  opponentSide,
  playerOn,
  runningGames,
  sideOf,
  sideOnTurn,
  waitsFor,
} from "./record.js";
import { withUnshownTimeBack } from "./unshown.js";
import { changeGames } from "./writer.js";

// League games share one reminder a person a day. Each game's alert job asks for it when its turn needs one,
// and the first to get it sends a list of them all.

const BETWEEN_REMINDERS = DAY;
/** Lets games that begin together share a reminder, and spares somebody who finds the board unasked. */
const ANNOUNCE_AFTER = HOUR;
const TIME_AFTER_REMINDER = 12 * HOUR;
const LOOK_AGAIN = 10 * MINUTE;

export interface Reminder {
  readonly playerId: string;
  /** The game that asked for it, in whose channel it is posted. */
  readonly gameId: string;
  /** The same at every try to send it. */
  readonly claimedAt: number;
}

/** Whether the player has yet to move in it. */
export function isNewTo(record: GameRecord, playerId: string): boolean {
  return lastMoveBy(record.game, sideOf(record, playerId) ?? "first") === null;
}

/** What the opponent has asked, and the player has yet to answer. */
export function offersTo(record: GameRecord, playerId: string): ("draw" | "takeback")[] {
  const opponent = opponentSide(record, playerId);
  const askedBy = { draw: record.drawOfferBy, takeback: record.takebackBy };
  return (["draw", "takeback"] as const).filter((kind) => askedBy[kind] === opponent);
}

/**
 * When a turn first needs a reminder later than `after`: soon in a new game, when half its time has gone, and on
 * its last day. An earlier one would ping prompt players, and might be missing when a turn is at risk.
 */
function neededAt(record: GameRecord, playerId: string, after: number): number | undefined {
  const { deadline, clockMs, startedAt, turnStartedAt } = record;
  if (isNewTo(record, playerId) && after < startedAt) return turnStartedAt + ANNOUNCE_AFTER;
  const left = [clockMs / 2, Math.min(clockMs / 2, DAY)];
  return left.map((ms) => Math.round((deadline ?? 0) - ms)).find((at) => at > after);
}

/** With nothing more to send, the deadline is looked at once more, as it may have been put back. */
export function nextLookAt(record: GameRecord, playerId: string, after: number, now: number): number {
  return neededAt(record, playerId, after) ?? Math.max(record.deadline ?? 0, now + LOOK_AGAIN);
}

/** Takes the day's reminder if this game's turn needs it now. Otherwise returns when to ask again, if ever. */
export async function claimReminder(club: Club, stored: GameRecord): Promise<Reminder | number | null> {
  const now = club.now();
  const record = withUnshownTimeBack(stored, now);
  const side = sideOnTurn(record);
  const playerId = side && playerOn(record, side);
  if (!playerId) return null;
  const [player] = await club.db.select().from(players).where(eq(players.id, playerId));
  if (!player) return null;
  const { remindedAt, remindingOf } = player;
  const reminder = { playerId, gameId: record.id };
  // Its sending failed, or its process died.
  if (remindingOf === record.id && remindedAt !== null && now < remindedAt + BETWEEN_REMINDERS)
    return { ...reminder, claimedAt: remindedAt };
  const last = remindedAt ?? -Infinity;
  const dueAt = Math.max(nextLookAt(record, playerId, last, now), last + BETWEEN_REMINDERS);
  if (dueAt > now) return dueAt;
  // There is no board to link to yet, and the clock waits for it.
  if (record.messageId === null) return now + LOOK_AGAIN;
  if (player.alerts === "none") return nextLookAt(record, playerId, now, now);
  const free = or(isNull(players.remindedAt), lte(players.remindedAt, now - BETWEEN_REMINDERS));
  const claimed = await club.db
    .update(players)
    .set({ remindedAt: now, remindingOf: record.id })
    .where(and(eq(players.id, playerId), free))
    .returning({ id: players.id });
  if (claimed.length === 0) return now + LOOK_AGAIN;
  await leaveTimeToMove(club, playerId, last);
  return { ...reminder, claimedAt: now };
}

/** At a day a move, a turn that began just after the last reminder would be listed only at its very end. */
async function leaveTimeToMove(club: Club, playerId: string, lastReminder: number): Promise<void> {
  const now = club.now();
  for (const record of await gamesToList(club, playerId)) {
    const { id, step, turnStartedAt, clockMs } = record;
    if (!waitsFor(record, playerId) || turnStartedAt < lastReminder) continue;
    const deadline = Math.min(now, turnStartedAt + clockMs) + TIME_AFTER_REMINDER;
    if (deadline <= (record.deadline ?? 0)) continue;
    const sameTurn = and(eq(games.id, id), eq(games.step, step), lt(games.deadline, deadline));
    await changeGames(club.db, sameTurn, { deadline, redrawAt: now });
  }
}

/** One that could not be left anywhere does not use up the day's reminder. */
export async function recordReminder(club: Club, reminder: Reminder, sent: boolean): Promise<void> {
  await club.db
    .update(players)
    .set({ remindedAt: sent ? club.now() : null, remindingOf: null })
    .where(and(eq(players.id, reminder.playerId), eq(players.remindingOf, reminder.gameId)));
}

/** The league games that are new to the player or wait for them, most urgent first. */
export async function gamesToList(club: Club, playerId: string): Promise<GameRecord[]> {
  const concerns = (record: GameRecord): boolean =>
    waitsFor(record, playerId) || isNewTo(record, playerId) || offersTo(record, playerId).length > 0;
  return (await runningGames(club.db, playerId))
    .filter((record) => record.format === "league" && concerns(record))
    .map((record) => withUnshownTimeBack(record, club.now()));
}
