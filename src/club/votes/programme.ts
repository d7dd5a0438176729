import type { Db } from "../../db/database.js";
import type { Club } from "../club.js";
import type { Programme } from "../servers/programme.js";

/**
 * Lets the vote game post one new message: a new game if none is running, or its board if that is buried, deleted or
 * in another channel. Call it in a transaction.
 */
export async function postVotes(_club: Club, _programme: Programme): Promise<void> {}

/** The vote game has been switched off, or the bot removed. Nothing of it stays due, and `postVotes` resumes it. */
export async function stopVotes(_club: Club, _serverId: string): Promise<void> {}

export interface VoteWeek {
  /** The level of the computer that the server plays now, or next. */
  readonly level: number;
  /** How many people voted in that time. */
  readonly voters: number;
  /** The levels that the server beat in that time. */
  readonly beaten: readonly number[];
}

/** Null if the server has never had a vote game. */
export async function votesBetween(
  _db: Db,
  _serverId: string,
  _from: number,
  _until: number,
): Promise<VoteWeek | null> {
  return null;
}
