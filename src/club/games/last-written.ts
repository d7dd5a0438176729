import { type Club, SECOND } from "../club.js";
import type { GameRecord } from "./record.js";

// The games that this process has just written, as a guess that saves the next move its read.
// Nothing rests on it: a write made from a wrong guess fails on the version.

const GOOD_FOR = 15 * SECOND;
const MAX_KEPT = 2000;

const kept = new WeakMap<Club, Map<string, { record: GameRecord; at: number }>>();

export function rememberWritten(club: Club, record: GameRecord): void {
  const games = kept.get(club) ?? new Map();
  kept.set(club, games);
  if (record.endedAt === null) games.set(record.id, { record, at: club.now() });
  for (const [id, { at }] of games) {
    if (games.size <= MAX_KEPT && club.now() - at < GOOD_FOR) return;
    games.delete(id);
  }
}

/** Each guess is given out once. */
export function takeLastWritten(club: Club, id: string): GameRecord | null {
  const last = kept.get(club)?.get(id);
  kept.get(club)?.delete(id);
  return last && club.now() - last.at < GOOD_FOR ? last.record : null;
}
