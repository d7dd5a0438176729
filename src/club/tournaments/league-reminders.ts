import { and, desc, eq, inArray, isNull, lt, lte, or } from "drizzle-orm";
import { entrants, games, players, tournaments } from "../../db/schema.js";
import { lastMoveBy } from "../../kalah/sides.js";
import { formatHas, formatsWith } from "../../pairing/formats.js";
import { type Club, DAY, HOUR, MINUTE } from "../club.js";
import { cutShortAt } from "../games/event-end.js";
import {
  type GameRecord,
  opponentSide,
  playerOn,
  runningGames,
  sideOf,
  sideOnTurn,
  waitsFor,
} from "../games/record.js";
import { withUnshownTimeBack } from "../games/unshown.js";
import { changeGames } from "../games/writer.js";

// League games share one reminder a person a day. Each game's alert job asks for it when its turn needs one,
// and the first to get it sends a list of them all. A forfeited game's notice job asks for it too.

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
  readonly dueAt: number;
  /** When the one before was sent, if that is known. */
  readonly lastAt: number | null;
}

/** A league that the player sits out of, because they missed a board. */
export type Absence = Pick<typeof tournaments.$inferSelect, "id" | "name" | "serverId"> & {
  readonly since: number | null;
};

type Player = typeof players.$inferSelect;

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
  const lastCall = Math.min(clockMs / 2, DAY);
  const endsAt = cutShortAt(record);
  const times = [
    (deadline ?? 0) - clockMs / 2,
    endsAt === null
      ? (deadline ?? 0) - lastCall
      : Math.max(endsAt - lastCall, turnStartedAt + ANNOUNCE_AFTER),
  ];
  return times
    .map(Math.round)
    .sort((a, b) => a - b)
    .find((at) => at > after);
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
  const unsent = unsentBy(player, record.id, now);
  if (unsent) return unsent;
  const last = player.remindedAt ?? -Infinity;
  const dueAt = Math.max(nextLookAt(record, playerId, last, now), last + BETWEEN_REMINDERS);
  if (dueAt > now) return dueAt;
  // There is no board to link to yet, and the clock waits for it.
  if (record.messageId === null) return now + LOOK_AGAIN;
  if (player.alerts === "none") return nextLookAt(record, playerId, now, now);
  return take(club, player, record.id, dueAt);
}

/** The same for a forfeited game, until a reminder has told its loser that they are sitting out. */
export async function claimForAbsence(club: Club, record: GameRecord): Promise<Reminder | number | null> {
  const now = club.now();
  const playerId = playerOn(record, record.outcome === "first" ? "second" : "first") ?? "";
  const [player] = await club.db.select().from(players).where(eq(players.id, playerId));
  if (!player) return null;
  const unsent = unsentBy(player, record.id, now);
  if (unsent) return unsent;
  const due = and(eq(tournaments.id, record.tournamentId ?? ""), lte(tournaments.dueAt, now));
  // It is the league's next step that benches them.
  if ((await club.db.$count(tournaments, due)) > 0) return now + MINUTE;
  const absence = (await absencesOf(club, playerId)).find(({ id }) => id === record.tournamentId);
  if (!absence || player.alerts === "none") return null;
  const [last, since] = [player.remindedAt ?? -Infinity, absence.since ?? 0];
  // One that is still being sent may yet be refused.
  if (last > since && player.remindingOf === null) return null;
  const dueAt = Math.max(since + MINUTE, last + BETWEEN_REMINDERS);
  if (dueAt <= now) return take(club, player, record.id, dueAt);
  return player.remindingOf === null ? dueAt : Math.min(dueAt, now + LOOK_AGAIN);
}

/** The reminder that this game took, if its sending failed or its process died. */
function unsentBy({ id, remindedAt, remindingOf }: Player, gameId: string, now: number): Reminder | null {
  if (remindingOf !== gameId || remindedAt === null || now >= remindedAt + BETWEEN_REMINDERS) return null;
  return { playerId: id, gameId, claimedAt: remindedAt, dueAt: remindedAt, lastAt: null };
}

async function take(club: Club, player: Player, gameId: string, dueAt: number): Promise<Reminder | number> {
  const now = club.now();
  const { id: playerId, remindedAt: lastAt } = player;
  const free = or(isNull(players.remindedAt), lte(players.remindedAt, now - BETWEEN_REMINDERS));
  const claimed = await club.db
    .update(players)
    .set({ remindedAt: now, remindingOf: gameId })
    .where(and(eq(players.id, playerId), free))
    .returning({ id: players.id });
  if (claimed.length === 0) return now + LOOK_AGAIN;
  await leaveTimeToMove(club, playerId, lastAt ?? -Infinity);
  return { playerId, gameId, claimedAt: now, dueAt, lastAt };
}

/** When to try again a reminder that was refused everywhere. The wait grows with how late it is. */
export function retryAt({ dueAt }: Reminder, now: number): number {
  return now + Math.round(Math.min(Math.max((now - dueAt) / 2, MINUTE), HOUR));
}

/** At a day a move, a turn that began just after the last reminder would be listed only at its very end. */
async function leaveTimeToMove(club: Club, playerId: string, lastReminder: number): Promise<void> {
  const now = club.now();
  for (const record of await gamesToList(club, playerId)) {
    const { id, step, turnStartedAt, clockMs } = record;
    if (!waitsFor(record, playerId) || turnStartedAt < lastReminder || (record.deadline ?? 0) <= now)
      continue;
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
    .set({ remindedAt: sent ? club.now() : reminder.lastAt, remindingOf: null })
    .where(and(eq(players.id, reminder.playerId), eq(players.remindingOf, reminder.gameId)));
}

/** The league games that are new to the player or wait for them, most urgent first. */
export async function gamesToList(club: Club, playerId: string): Promise<GameRecord[]> {
  const concerns = (record: GameRecord): boolean =>
    waitsFor(record, playerId) || isNewTo(record, playerId) || offersTo(record, playerId).length > 0;
  return (await runningGames(club.db, playerId))
    .filter((record) => formatHas(record.format, "remindsDaily") && concerns(record))
    .map((record) => withUnshownTimeBack(record, club.now()));
}

/** The leagues to which the player can still come back, the latest absence first. */
export function absencesOf({ db }: Club, playerId: string): Promise<Absence[]> {
  const { id, name, serverId, format, state, rollCallEndsAt } = tournaments;
  const underWay = and(
    inArray(format, formatsWith("remindsDaily")),
    eq(state, "running"),
    isNull(rollCallEndsAt),
  );
  return db
    .select({ id, name, serverId, since: entrants.statusAt })
    .from(entrants)
    .innerJoin(tournaments, eq(id, entrants.tournamentId))
    .where(and(eq(entrants.playerId, playerId), eq(entrants.status, "absent"), underWay))
    .orderBy(desc(entrants.statusAt), id);
}
