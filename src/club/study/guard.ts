import type { Db } from "../../db/database.js";
import { isInBook } from "../../engine/book.js";
import { housesOf } from "../../engine/houses.js";
import { playedOut } from "../../engine/opening.js";
import { type Game, legalMoves, playAll } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { statesOf } from "../../kalah/states.js";
import { runningGames } from "../games/record.js";
import { type ClubResult, refuse } from "../refusal.js";

/** Whether the engine's view of a position would help in one of somebody's running games. */
export type SpoilerGuard = (game: Game) => boolean;

/** The houses from the mover's seat. The best move is the same from the other seat, and with other stores. */
function housesKey({ position }: Game): string {
  return position.turn ? housesOf(position, position.turn).join() : "";
}

/** The games one move on. They are played out, because with other stores a majority would not end them. */
function oneMoveOn(game: Game): Game[] {
  return legalMoves(game).map((move) => playAll(playedOut(game), move));
}

function isCommonKnowledge(game: Game): boolean {
  return game.position.turn === null || game.stage === "first-move" || isInBook(game);
}

function keysOf(games: readonly Game[]): Set<string> {
  return new Set(games.filter((game) => !isCommonKnowledge(game)).map(housesKey));
}

/**
 * Guards every position that these games have had, and those one move before or after. Earlier positions count,
 * because their best line can lead to the present one. Positions two moves away are allowed, since nothing can
 * stop an engine outside the bot anyway. The rules are not compared, since a good move under one set is mostly a
 * good one under the next.
 */
function guardOf(games: readonly Game[]): SpoilerGuard {
  const states = games.flatMap(statesOf);
  const reached = keysOf(states);
  const next = keysOf(states.flatMap(oneMoveOn));
  return (game) =>
    !isCommonKnowledge(game) &&
    (next.has(housesKey(game)) || [game, ...oneMoveOn(game)].some((each) => reached.has(housesKey(each))));
}

/** The guard for a person's running games against people, in any server. */
export async function guardFor(db: Db, playerId: string): Promise<SpoilerGuard> {
  const running = await runningGames(db, playerId);
  return guardOf(running.filter(({ level }) => level === null).map(({ game }) => game));
}

/** Call it before the engine tells a person anything about a position of their choosing. */
export async function mayStudy(db: Db, playerId: string, game: Game): Promise<ClubResult<null>> {
  return (await guardFor(db, playerId))(game) ? refuse("own-game") : succeed(null);
}
