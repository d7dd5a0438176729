import { and, eq, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { alerts, games, players } from "../../db/schema.js";
import type { Club } from "../club.js";
import type { Claim } from "../jobs/job.js";
import { isSlow } from "./clock.js";
import { type GameRecord, loadGame, playerOn, sideOnTurn } from "./record.js";
import { awayAfter, turnStart } from "./turns.js";

type AlertRow = typeof alerts.$inferSelect;
export type AlertKind = AlertRow["kind"];
export type AlertMessage = NonNullable<AlertRow["message"]>;

export interface AlertPlan {
  readonly record: GameRecord;
  /** An earlier alert that has served its purpose. It has no message if none could be sent. */
  readonly remove: AlertRow | null;
  readonly send: { readonly kind: AlertKind; readonly playerId: string; readonly turn: number } | null;
  readonly nextAt: number | null;
}

/** The reminder comes with this share of the turn's time left. */
const REMINDER_SHARE = 0.2;

export async function planAlert(club: Club, gameId: string): Promise<AlertPlan | null> {
  const record = await loadGame(club.db, gameId);
  if (!record) return null;
  const [last = null] = await club.db.select().from(alerts).where(eq(alerts.gameId, gameId));
  const side = sideOnTurn(record);
  const playerId = side && playerOn(record, side);
  const away = awayAfter(record, record.game);
  if (!playerId || away === null || record.deadline === null)
    return { record, remove: last, send: null, nextAt: null };

  const turn = turnStart(record.game);
  const sent = last?.turn === turn ? last.kind : null;
  const reminder = isSlow(record) ? record.deadline - record.clockMs * REMINDER_SHARE : null;
  const dueAt = sent === "deadline" ? null : sent === "turn" ? reminder : record.turnStartedAt + away;
  const now = club.now();
  if (dueAt === null || now < dueAt) return { record, remove: sent ? null : last, send: null, nextAt: dueAt };
  const kind = reminder !== null && now >= reminder ? "deadline" : "turn";
  return { record, remove: last, send: { kind, playerId, turn }, nextAt: kind === "turn" ? reminder : null };
}

/** `message` is the alert that was sent, if one could be. */
export async function recordAlert(
  club: Club,
  { id, until }: Claim,
  { remove, send, nextAt }: AlertPlan,
  message: AlertMessage | null,
): Promise<void> {
  await club.db.transaction(async (tx) => {
    const thisGame = eq(games.id, id);
    const untouched = eq(games.alertAt, until);
    if (!send) {
      if (remove) await tx.delete(alerts).where(eq(alerts.gameId, id));
      // A move made meanwhile has set its own time, which stands.
      await tx.update(games).set({ alertAt: nextAt }).where(and(thisGame, untouched));
      return;
    }
    const sent = { turn: send.turn, kind: send.kind, message };
    await tx
      .insert(alerts)
      .values({ gameId: id, ...sent })
      .onConflictDoUpdate({ target: alerts.gameId, set: sent });
    // A move made meanwhile has outdated this alert already. Any later one learns of it by the version.
    const next = sql.param(nextAt, games.alertAt);
    await tx
      .update(games)
      .set({
        alertAt: sql`case when ${untouched} then ${next} else ${at(club.now())} end`,
        version: sql`${games.version} + 1`,
      })
      .where(thisGame);
  });
}

/** Closed DMs are not knocked on twice. */
export async function stopDirectAlerts({ db }: Club, playerId: string): Promise<void> {
  await db
    .update(players)
    .set({ alerts: "channel" })
    .where(and(eq(players.id, playerId), eq(players.alerts, "dm")));
}
