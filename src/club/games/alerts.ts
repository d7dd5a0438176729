import { and, eq, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { alerts, games, players } from "../../db/schema.js";
import { lastMoveBy } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import type { Claim } from "../jobs/job.js";
import { reschedule } from "../jobs/job.js";
import { isSlow } from "./clock.js";
import { type GameRecord, playerOn, sideOnTurn } from "./record.js";
import { awayAfter, timeForTurn, turnStart } from "./turns.js";
import { changeGames } from "./writer.js";

type AlertRow = typeof alerts.$inferSelect;
export type AlertKind = AlertRow["kind"];
export type AlertMessage = NonNullable<AlertRow["message"]>;

export interface AlertPlan {
  readonly record: GameRecord;
  /** An earlier alert to delete. Its `message` is null if none was sent. */
  readonly remove: AlertRow | null;
  readonly send: { readonly kind: AlertKind; readonly playerId: string; readonly turn: number } | null;
  readonly nextAt: number | null;
}

/** The reminder is sent when this fraction of the turn's time is left. */
const REMINDER_SHARE = 0.2;

/** Whether the turn under way has a tournament's no-show limit, and not the clock's time. */
export function awaitsArrival(record: GameRecord): boolean {
  const side = sideOnTurn(record);
  return record.format !== null && side !== null && lastMoveBy(record.game, side) === null;
}

export async function planAlert(club: Club, record: GameRecord): Promise<AlertPlan> {
  const [last = null] = await club.db.select().from(alerts).where(eq(alerts.gameId, record.id));
  const side = sideOnTurn(record);
  const playerId = side && playerOn(record, side);
  const awayMs = awayAfter(record, record.game);
  if (!side || !playerId || awayMs === null || record.deadline === null)
    return { record, remove: last, send: null, nextAt: null };

  // Counted in steps, so that a turn that begins again after a takeback is a new one.
  const turn = record.step - record.moves.length + turnStart(record.game);
  const sent = last?.turn === turn ? last.kind : null;
  const turnMs = awaitsArrival(record) ? timeForTurn(record, record.game, side) : record.clockMs;
  const reminderAt = isSlow(record) ? record.deadline - turnMs * REMINDER_SHARE : null;
  const dueAt = sent === "deadline" ? null : sent === "turn" ? reminderAt : record.turnStartedAt + awayMs;
  const now = club.now();
  if (dueAt === null || now < dueAt) return { record, remove: sent ? null : last, send: null, nextAt: dueAt };
  const kind = reminderAt !== null && now >= reminderAt ? "deadline" : "turn";
  return {
    record,
    remove: last,
    send: { kind, playerId, turn },
    nextAt: kind === "turn" ? reminderAt : null,
  };
}

/** `message` is the alert that was sent, if one could be. */
export async function recordAlert(
  club: Club,
  claim: Claim,
  { remove, send, nextAt }: AlertPlan,
  message: AlertMessage | null,
): Promise<void> {
  await transact(club.db, async (tx) => {
    if (!send) {
      await reschedule(tx, claim, nextAt);
      if (remove) await tx.delete(alerts).where(eq(alerts.gameId, claim.id));
      return;
    }
    // If a move came meanwhile, this alert is outdated already, so the job runs again at once to delete it.
    // The new version makes a move that is still being decided read the game again, and see the alert.
    const stillClaimed = eq(games.alertAt, claim.until);
    const alertAt = sql`case when ${stillClaimed} then ${sql.param(nextAt, games.alertAt)} else ${at(club.now())} end`;
    await changeGames(tx, eq(games.id, claim.id), { alertAt });
    const sent = { turn: send.turn, kind: send.kind, message };
    await tx
      .insert(alerts)
      .values({ gameId: claim.id, ...sent })
      .onConflictDoUpdate({ target: alerts.gameId, set: sent });
  });
}

/** Discord refused the DM, so use the channel from now on. */
export async function stopDirectAlerts({ db }: Club, playerId: string): Promise<void> {
  await db
    .update(players)
    .set({ alerts: "channel" })
    .where(and(eq(players.id, playerId), eq(players.alerts, "dm")));
}
