import type { Db } from "../../db/database.js";
import { isInBook } from "../../engine/book.js";
import { playedOut } from "../../engine/opening.js";
import { HOUSES, otherSeat, seedsIn } from "../../kalah/board.js";
import { type Game, legalMoves, playAll, replay } from "../../kalah/game.js";
import { formatMoves } from "../../kalah/notation.js";
import { succeed } from "../../kalah/result.js";
import { runningGames } from "../games/record.js";
import { type ClubResult, refuse } from "../refusal.js";

/** Whether the engine's view of a position would help in one of somebody's running games. */
export type Guard = (game: Game) => boolean;

/** The houses from the mover's seat. The best move is the same from the other seat, and with other stores. */
function keyOf({ position: { pits, turn } }: Game): string {
  return turn
    ? [...HOUSES[turn], ...HOUSES[otherSeat(turn)]].map((house) => seedsIn(pits, house)).join()
    : "";
}

/** Played out, because with other stores a majority would not end the game. */
function oneMoveOn(game: Game): Game[] {
  return legalMoves(game).map((move) => playAll(playedOut(game), move));
}

export function statesOf(game: Game): Game[] {
  const states = [replay(game)];
  for (const move of formatMoves(game)) states.push(playAll(states.at(-1) as Game, move));
  return states;
}

function isCommonKnowledge(game: Game): boolean {
  return game.position.turn === null || game.stage === "first-move" || isInBook(game);
}

function keysOf(games: readonly Game[]): Set<string> {
  return new Set(games.filter((game) => !isCommonKnowledge(game)).map(keyOf));
}

/**
 * Guards every position that these games have had, and those one move before or after. The rules are not
 * compared, since a good move under one set is mostly a good one under the next.
 */
export function guardOf(games: readonly Game[]): Guard {
  const states = games.flatMap(statesOf);
  const reached = keysOf(states);
  const next = keysOf(states.flatMap(oneMoveOn));
  return (game) =>
    !isCommonKnowledge(game) &&
    (next.has(keyOf(game)) || [game, ...oneMoveOn(game)].some((each) => reached.has(keyOf(each))));
}

/** For the person's running games against people, in any server. */
export async function guardFor(db: Db, playerId: string): Promise<Guard> {
  const running = await runningGames(db, playerId);
  return guardOf(running.filter(({ level }) => level === null).map(({ game }) => game));
}

/** Call it before the engine tells a person anything about a position of their choosing. */
export async function mayStudy(db: Db, playerId: string, game: Game): Promise<ClubResult<null>> {
  return (await guardFor(db, playerId))(game) ? refuse("own-game") : succeed(null);
}
