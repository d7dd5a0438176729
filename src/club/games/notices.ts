import type { Notice } from "../../db/schema.js";
import { SIDES, type Side } from "../../kalah/sides.js";
import { formatHas } from "../../pairing/formats.js";
import { type GameRecord, playerOn } from "./record.js";

export type NoticeKind = Notice["kind"];

/** Whom the game's notice is for: whoever did not cause it, and nobody if its offer has lapsed. */
export function recipientsOf(record: GameRecord, kind: NoticeKind): string[] {
  // A league has one reminder a day, and that lists the offers.
  if (formatHas(record.format, "remindsDaily")) return [];
  const causes: Record<NoticeKind, Side | null> = {
    end: record.endedBy,
    draw: record.drawOfferBy,
    takeback: record.takebackBy,
  };
  if (kind !== "end" && !causes[kind]) return [];
  return SIDES.filter((side) => side !== causes[kind]).flatMap((side) => playerOn(record, side) ?? []);
}
