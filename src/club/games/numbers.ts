import { eq } from "drizzle-orm";
import { players } from "../../db/schema.js";
import type { Club } from "../club.js";
import type { GameRecord } from "./record.js";

// A player types a game's number from a list that they may have seen long ago. So a game keeps its number while
// it runs, and a number passes to another game only when a new list is shown.

/** Game ids by number, from 1. */
export type GameNumbers = readonly (string | null)[];

/** The numbers as the player last saw them. They may name games that have ended. */
export async function listedNumbers({ db }: Club, playerId: string): Promise<GameNumbers> {
  const [row] = await db.select({ ids: players.gameNumbers }).from(players).where(eq(players.id, playerId));
  return row?.ids ?? [];
}

/** Games that have no number yet come after all the others. */
export function withNewGames(listed: GameNumbers, running: readonly GameRecord[]): GameNumbers {
  return [...listed, ...running.map(({ id }) => id).filter((id) => !listed.includes(id))];
}

/** For a list that is about to be shown. New games take the numbers of those that have ended. */
export async function renumber(
  club: Club,
  playerId: string,
  running: readonly GameRecord[],
): Promise<GameNumbers> {
  const listed = await listedNumbers(club, playerId);
  const unlisted = withNewGames(listed, running).slice(listed.length);
  const filled = listed.map((id) =>
    running.some((game) => game.id === id) ? id : (unlisted.shift() ?? null),
  );
  const all = [...filled, ...unlisted];
  const gameNumbers = all.slice(0, all.findLastIndex((id) => id !== null) + 1);
  if (String(gameNumbers) !== String(listed))
    await club.db.update(players).set({ gameNumbers }).where(eq(players.id, playerId));
  return gameNumbers;
}
