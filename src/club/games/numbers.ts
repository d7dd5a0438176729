import { eq } from "drizzle-orm";
import { players } from "../../db/schema.js";
import type { Club } from "../club.js";
import { loadPlayer } from "../players/players.js";
import { idsOf } from "../queries.js";
import type { GameRecord } from "./record.js";

// A player types a game's number from a list that they may have seen long ago. So a game keeps its number while
// it runs, and a number passes to another game only when a new list is shown.

/** Game ids by number, from 1. */
export type GameNumbers = readonly (string | null)[];

async function changeNumbers(
  { db }: Club,
  playerId: string,
  change: (listed: GameNumbers) => GameNumbers,
): Promise<GameNumbers> {
  const listed = (await loadPlayer(db, playerId))?.gameNumbers ?? [];
  const gameNumbers = [...change(listed)];
  if (String(gameNumbers) !== String(listed))
    await db.update(players).set({ gameNumbers }).where(eq(players.id, playerId));
  return gameNumbers;
}

function unlisted(listed: GameNumbers, running: readonly GameRecord[]): string[] {
  return idsOf(running).filter((id) => !listed.includes(id));
}

/** The numbers for reading a typed move. Ended games keep theirs, and new ones come last, oldest first. */
export function numbersOf(
  club: Club,
  playerId: string,
  running: readonly GameRecord[],
): Promise<GameNumbers> {
  const byStart = running.toSorted((a, b) => a.startedAt - b.startedAt);
  return changeNumbers(club, playerId, (listed) => [...listed, ...unlisted(listed, byStart)]);
}

/** The numbers for a list that is about to be shown. New games take the numbers of those that have ended. */
export function renumber(club: Club, playerId: string, running: readonly GameRecord[]): Promise<GameNumbers> {
  return changeNumbers(club, playerId, (listed) => {
    const waiting = unlisted(listed, running);
    const filled = listed.map((id) =>
      running.some((game) => game.id === id) ? id : (waiting.shift() ?? null),
    );
    const all = [...filled, ...waiting];
    return all.slice(0, all.findLastIndex((id) => id !== null) + 1);
  });
}
