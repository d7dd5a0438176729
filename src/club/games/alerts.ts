// What a game tells its players: an alert when their turn has waited, and a notice of an offer or of the end.

import { transact } from "../../db/database.js";
import { lastMoveBy, SIDES, type Side } from "../../kalah/sides.js";
import { formatHas } from "../../pairing/formats.js";
import type { Club } from "../club.js";
import { type NewNotice, type Notice, queueNotices } from "../notifications/outbox.js";
import { subjectOf } from "../subjects.js";
import { isSlow } from "./clock.js";
import { type GameRecord, loadGame, opponentSide, originOf, playerOn, sideOnTurn } from "./record.js";
import { awayAfter, timeForTurn, turnStart } from "./turns.js";
import { type GameChange, saveChange } from "./writer.js";

export type GameNoticeKind = "turn" | "deadline" | "end" | "draw" | "takeback";

/** The alert of a deadline is sent when this fraction of the turn's time is left. */
const REMINDER_SHARE = 0.2;

/** Whether the turn under way has a tournament's no-show limit, and not the clock's time. */
export function awaitsArrival(record: GameRecord): boolean {
  const side = sideOnTurn(record);
  return record.format !== null && side !== null && lastMoveBy(record.game, side) === null;
}

function noticeTo(record: GameRecord, playerId: string, kind: string, occasion: number): NewNotice {
  const site = originOf(record, playerId) ?? record;
  return { subject: subjectOf("game", record.id), kind, playerId, occasion: String(occasion), site };
}

/** All of a player's league games share this one notice. tournaments/league-reminders.ts decides when it is sent. */
export function leagueReminder(playerId: string, site: NewNotice["site"]): NewNotice {
  return { subject: subjectOf("leagues", playerId), kind: "leagues", playerId, site };
}

/**
 * The notices that a change of a slow game causes. An edit pings nobody, and the other player has probably left. A
 * league's games have none, because its daily reminder lists their offers.
 */
export function noticesOf(record: GameRecord, change: GameChange): NewNotice[] {
  if (record.level !== null || !isSlow(record) || formatHas(record.format, "remindsDaily")) return [];
  const tell = (kind: GameNoticeKind, cause: Side | null | undefined): NewNotice[] =>
    SIDES.filter((side) => side !== cause).map((side) =>
      noticeTo(record, playerOn(record, side) ?? "", kind, record.version),
    );
  if (change.endedAt) return tell("end", change.endedBy);
  if (change.drawOfferBy && !record.drawOfferBy) return tell("draw", change.drawOfferBy);
  return change.takebackBy ? tell("takeback", change.takebackBy) : [];
}

/** Identifies the turn under way by its first step, so that a turn that is replayed after a takeback is new. */
function turnOf({ step, moves, game }: GameRecord): number {
  return step - moves.length + turnStart(game);
}

export function isStillTrue(record: GameRecord, { kind, playerId, occasion }: Notice): boolean {
  const sameTurn = record.endedAt === null && occasion === String(turnOf(record));
  const truths: Record<GameNoticeKind, boolean> = {
    // In a slow game the deadline's alert replaces this one. `alertAt` is null once that has been queued.
    turn: sameTurn && !(isSlow(record) && record.alertAt === null),
    deadline: sameTurn,
    end: true,
    draw: record.drawOfferBy === opponentSide(record, playerId),
    takeback: record.takebackBy === opponentSide(record, playerId),
  };
  return truths[kind as GameNoticeKind];
}

function planAlert(record: GameRecord, now: number): { alerts: NewNotice[]; alertAt: number | null } {
  const side = sideOnTurn(record);
  const playerId = side && playerOn(record, side);
  const awayMs = awayAfter(record, record.game);
  if (!side || !playerId || awayMs === null || record.deadline === null) return { alerts: [], alertAt: null };
  if (formatHas(record.format, "remindsDaily"))
    return { alerts: [leagueReminder(playerId, record)], alertAt: null };
  if (now < record.turnStartedAt + awayMs) return { alerts: [], alertAt: record.turnStartedAt + awayMs };

  const turnMs = awaitsArrival(record) ? timeForTurn(record, record.game, side) : record.clockMs;
  const lastCallAt = isSlow(record) ? Math.round(record.deadline - turnMs * REMINDER_SHARE) : null;
  const isLastCall = lastCallAt !== null && now >= lastCallAt;
  return {
    alerts: [noticeTo(record, playerId, isLastCall ? "deadline" : "turn", turnOf(record))],
    alertAt: isLastCall ? null : lastCallAt,
  };
}

/** Queues the alert that the game's turn needs now, and sets when the next is due. Safe to run twice at once. */
export async function alertIfAway(club: Club, id: string): Promise<void> {
  const record = await loadGame(club.db, id);
  const now = club.now();
  if (!record?.alertAt || record.alertAt > now) return;
  const { alerts, alertAt } = planAlert(record, now);
  await transact(club.db, async (tx) => {
    if (await saveChange(tx, record, { alertAt }, now)) await queueNotices(tx, alerts, now);
  });
}
