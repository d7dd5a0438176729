import type { Db } from "../../db/database.js";

/** How many days in a row, up to this one, somebody in the server has solved the puzzle. */
export async function serverStreak(_db: Db, _serverId: string, _day: number): Promise<number> {
  return 0;
}

/** The ids of those who solved a puzzle of these days in the server. Both days are included. */
export async function solversBetween(
  _db: Db,
  _serverId: string,
  _first: number,
  _last: number,
): Promise<string[]> {
  return [];
}
