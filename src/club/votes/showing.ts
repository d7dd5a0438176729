import type { Db } from "../../db/database.js";
import type { Tally } from "./pace.js";
import { gameOf, type VoteGame, voteGamesOf } from "./record.js";
import { type Finder, findersOf } from "./results.js";
import { tallyOf } from "./voting.js";

/** Everything that a vote game's board shows. */
export interface VoteBoard {
  readonly vote: VoteGame;
  readonly tally: Tally;
  /** Empty until the game is over. */
  readonly finders: readonly Finder[];
  /** The game before, until the computer has answered the server's first turn. Its own board may be buried. */
  readonly previous: Pick<VoteGame, "id" | "game" | "level"> | null;
}

export async function boardFor(db: Db, vote: VoteGame): Promise<VoteBoard> {
  if (vote.endedAt !== null) return { vote, tally: [], finders: await findersOf(db, vote), previous: null };
  const isFirstTurn = vote.game.history.every(({ seat }) => seat === "south");
  const before = isFirstTurn && (await voteGamesOf(db, vote.serverId))[1];
  const previous = before ? { ...before, game: gameOf(before) } : null;
  return { vote, tally: await tallyOf(db, vote), finders: [], previous };
}
