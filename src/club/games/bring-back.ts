// A player can have the shared board posted again, under the chat that has buried it.

import { and, between, eq, isNotNull, sql } from "drizzle-orm";
import { messages, notices } from "../../db/schema.js";
import { formatHas } from "../../pairing/formats.js";
import { type Club, MINUTE, SECOND } from "../club.js";
import { loadMessage } from "../messages/messages.js";
import { subjectOf } from "../subjects.js";
import { isSlow } from "./clock.js";
import { type GameRecord, waitsFor } from "./record.js";

/** The options of a board that has been brought back. The message that it leaves behind inherits them. */
export interface BroughtBack {
  readonly brought?: { readonly at: number; readonly step: number };
}

/** The least time between two moves of a board. It is longer while a move would cost the opponent time on a fast clock. */
export const BOARD_REST = { usual: 20 * SECOND, opponentsClock: 2 * MINUTE };
/** A second tap within this time asks for the board that the first is posting. */
const DOUBLE_TAP = 5 * SECOND;

/** Whether the player may move the board now. Of several who ask together, in any processes, only one may. */
export async function claimBoardMove(
  { db, now }: Club,
  record: GameRecord,
  playerId: string,
): Promise<"granted" | "under-way" | "too-soon"> {
  const id = subjectOf("game", record.id);
  const isHarmless = isSlow(record) || record.level !== null || waitsFor(record, playerId);
  const restedSince = now() - (isHarmless ? BOARD_REST.usual : BOARD_REST.opponentsClock);
  const options: BroughtBack = { brought: { at: now(), step: record.step } };
  const lastAt = sql`coalesce((${messages.options} #>> '{brought,at}')::bigint, 0)`;
  const claimed = await db
    .update(messages)
    .set({ options: sql`${messages.options} || ${JSON.stringify(options)}::text::jsonb` })
    .where(and(eq(messages.id, id), sql`${lastAt} <= ${restedSince}::bigint`))
    .returning({ id: messages.id });
  if (claimed.length > 0) return "granted";
  const { brought }: BroughtBack = (await loadMessage(db, id))?.options ?? {};
  return now() - (brought?.at ?? 0) < DOUBLE_TAP ? "under-way" : "too-soon";
}

/** Whether a ping may still lead somebody to the board that the game had between these times. */
export async function isLinkedTo(
  { db }: Club,
  record: GameRecord,
  from: number,
  to: number,
): Promise<boolean> {
  // A league's reminder is about all of a player's games, and is not kept with any of them.
  if (formatHas(record.format, "remindsDaily")) return true;
  const stillUp = and(eq(notices.subject, subjectOf("game", record.id)), isNotNull(notices.sent));
  return (await db.$count(notices, and(stillUp, between(notices.sentAt, from, to)))) > 0;
}
