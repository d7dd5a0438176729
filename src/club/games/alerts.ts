// What a game tells its players: an alert when their turn has waited, and a notice of an offer or of the end.

import { and, eq, isNull, lt } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { games } from "../../db/schema.js";
import { lastMoveBy, otherSide, SIDES, type Side } from "../../kalah/sides.js";
import { formatHas } from "../../pairing/formats.js";
import { type Club, MINUTE, SECOND } from "../club.js";
import { type NewNotice, type Notice, queueNotices } from "../notifications/outbox.js";
import { subjectOf } from "../subjects.js";
import { isSlow } from "./clock.js";
import {
  type GameRecord,
  isNewTo,
  loadGame,
  opponentSide,
  originOf,
  playerOn,
  sideOf,
  sideOnTurn,
} from "./record.js";
import { awayAfter, timeForTurn, turnStart } from "./turns.js";
import { changeGames, type GameChange, saveChange } from "./writer.js";

/** The alerts that call one player to a running game. */
export const CALLS_TO_PLAYER = [
  "turn",
  "deadline",
  "draw",
  "takeback",
  "draw-declined",
  "takeback-declined",
] as const;
export type GameNoticeKind = (typeof CALLS_TO_PLAYER)[number] | "end" | BoardNews;
/** A board that the bot has posted unprompted, has posted again, has nowhere to post, or has back after an outage. */
export type BoardNews = "begun" | "reposted" | "lost" | "resumed";

/** The alert of a deadline is sent when this fraction of the turn's time is left. */
const REMINDER_SHARE = 0.2;
/** A ping that follows its board within this time is not late. */
const PING_DELAY = 3 * SECOND;
/** Somebody who has clicked in a game within this time is taken to be looking at its board. */
const STILL_LOOKING = 2 * MINUTE;

/** Whether the turn under way has a tournament's no-show limit, and not the clock's time. */
export function awaitsArrival(record: GameRecord): boolean {
  const side = sideOnTurn(record);
  return record.format !== null && side !== null && lastMoveBy(record.game, side) === null;
}

function noticeTo(
  record: GameRecord,
  playerId: string,
  kind: GameNoticeKind,
  occasion: string | number,
): NewNotice {
  const site = originOf(record, playerId) ?? record;
  return { subject: subjectOf("game", record.id), kind, playerId, occasion: String(occasion), site };
}

/**
 * Tells the players of their board. A board cannot ping them itself, because a phone shows no text for a mention in
 * Components V2. A league's daily reminder lists its boards instead.
 */
export function boardNotices(record: GameRecord, kind: BoardNews): NewNotice[] {
  if (record.endedAt !== null || formatHas(record.format, "remindsDaily")) return [];
  // Somebody who asked in another channel hears of their first game from their offer.
  const isFirst = kind === "begun" && (record.series?.number ?? 1) === 1;
  return SIDES.flatMap((side) => playerOn(record, side) ?? [])
    .filter((id) => !(isFirst && originOf(record, id)))
    .map((id) => noticeTo(record, id, kind, kind === "reposted" ? record.moves.length : ""));
}

/** All of a player's league games share this one notice. tournaments/league-reminders.ts decides when it is sent. */
export function leagueReminder(playerId: string, site: NewNotice["site"]): NewNotice {
  return { subject: subjectOf("leagues", playerId), kind: "leagues", playerId, site };
}

/**
 * Whether the game's offers and its end cause notices. An edit pings nobody, and in a slow game the other player has
 * probably left. A league's games cause none, because its daily reminder lists their offers.
 */
export function tellsOfChanges(record: GameRecord): boolean {
  return record.level === null && isSlow(record) && !formatHas(record.format, "remindsDaily");
}

function isLooking(record: GameRecord, playerId: string, now: number): boolean {
  const clickedAt = record[`${sideOf(record, playerId) ?? "first"}ClickedAt`];
  return clickedAt !== null && now - clickedAt < STILL_LOOKING;
}

export function noticesOf(record: GameRecord, change: GameChange): NewNotice[] {
  if (!tellsOfChanges(record)) return [];
  const tell = (kind: GameNoticeKind, cause: Side | null | undefined): NewNotice[] =>
    SIDES.filter((side) => side !== cause).map((side) =>
      noticeTo(record, playerOn(record, side) ?? "", kind, ""),
    );
  const offer = (kind: GameNoticeKind, by: Side): NewNotice[] =>
    tell(kind, by).map((notice) => ({ ...notice, causedBy: playerOn(record, by) }));
  const { endedAt } = change;
  if (endedAt)
    return tell("end", change.endedBy).filter(({ playerId }) => !isLooking(record, playerId, endedAt));
  // A move declines too, and then the alert of the turn is enough.
  if (change.declined && !change.game)
    return tell(`${change.declined.offer}-declined`, otherSide(change.declined.asker));
  if (change.drawOfferBy && !record.drawOfferBy) return offer("draw", change.drawOfferBy);
  return change.takebackBy ? offer("takeback", change.takebackBy) : [];
}

/** Identifies the turn under way by its first step, so that a turn that is replayed after a takeback is new. */
function turnOf({ step, moves, game }: GameRecord): number {
  return step - moves.length + turnStart(game);
}

/** Whether the game's board was deleted with its channel, and the bot has found nowhere to post another. */
export function hasNowhereToPost({ shared, endedAt, messageId, canPost }: GameRecord): boolean {
  return shared && endedAt === null && messageId === null && !canPost;
}

export function isStillTrue(record: GameRecord, { kind, playerId, occasion }: Notice): boolean {
  const sameTurn = record.endedAt === null && occasion === String(turnOf(record));
  const declined = record.declined?.asker === sideOf(record, playerId) && record.declined?.offer;
  const truths: Record<GameNoticeKind, boolean> = {
    // In a slow game the deadline's alert replaces this one. `alertAt` is null once that has been queued.
    turn: sameTurn && !(isSlow(record) && record.alertAt === null),
    deadline: sameTurn,
    end: true,
    begun: record.endedAt === null && isNewTo(record, playerId),
    // Its occasion is the number of moves before it, and the player has found the board once they have moved again.
    reposted:
      record.endedAt === null &&
      (lastMoveBy(record.game, sideOf(record, playerId) ?? "first") ?? -1) < Number(occasion),
    resumed: record.endedAt === null,
    lost: hasNowhereToPost(record),
    draw: record.drawOfferBy === opponentSide(record, playerId),
    takeback: record.takebackBy === opponentSide(record, playerId),
    "draw-declined": declined === "draw",
    "takeback-declined": declined === "takeback",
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

/** However late the news of a tournament's board was sent, its first player gets their whole time to turn up. */
export async function restartArrival({ db, now }: Club, record: GameRecord): Promise<void> {
  if (record.step > 0 || !awaitsArrival(record)) return;
  const deadline = now() + timeForTurn(record, record.game, "first");
  const short = and(isNull(games.pausedAt), lt(games.deadline, deadline - PING_DELAY));
  await changeGames(db, and(eq(games.id, record.id), eq(games.step, 0), short), { deadline, showAt: now() });
}
