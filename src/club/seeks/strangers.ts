import { succeed } from "../../kalah/result.js";
import type { Club, Person } from "../club.js";
import { type GameRecord, isAnywhere, loadGame, opponentSide, playerOn, sideOf } from "../games/record.js";
import { setBlocked } from "../players/blocks.js";
import { type ClubResult, refuse } from "../refusal.js";

/** Blocks or unblocks the opponent in a game found anywhere, by the game, so that their id stays unknown. */
export async function setStrangerBlocked(
  club: Club,
  person: Person,
  gameId: string,
  { blocked }: { blocked: boolean },
): Promise<ClubResult<GameRecord>> {
  const record = await loadGame(club.db, gameId);
  if (!record || !isAnywhere(record)) return refuse("no-such-game");
  if (!sideOf(record, person.id)) return refuse("not-a-player");
  const side = opponentSide(record, person.id);
  if ((side === "first" ? record.firstName : record.secondName) === null) return refuse("stranger-gone");
  const result = await setBlocked(club, person, playerOn(record, side) ?? "", { blocked, stranger: true });
  return result.ok ? succeed(record) : result;
}
