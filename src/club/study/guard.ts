// Whatever the engine says to anybody passes this guard, so that it helps in no game between people, and in no
// vote game. Read the guard after the search, since a game may have come to the position meanwhile.

import { isInBook } from "../../engine/book.js";
import { playedOut } from "../../engine/opening.js";
import { type Game, legalMoves, playAll } from "../../kalah/game.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { succeed } from "../../kalah/result.js";
import { statesOf } from "../../kalah/states.js";
import type { Club } from "../club.js";
import { isDeal } from "../games/deals.js";
import { runningGames } from "../games/record.js";
import { type ClubResult, refuse } from "../refusal.js";
import { moversHouses, positionsAhead, type Reach, sameHouses } from "./nearby.js";
import { OPENING_MOVES, type RatedGames } from "./rated-games.js";
import { ratedGamesNow } from "./running.js";
import { allVoteGames, ownVoteGames, VOTE_REACH } from "./vote-games.js";

/** A "move" is the computer's, or a hint. "values" look ahead, so they are also kept from where a game has been. */
export type Advice = "move" | "values";

/** The game that advice would help in: one of the person's own, anybody's rated game, or a server's vote game. */
export type Spoiled = "own-game" | "rated-game" | "vote-game";

/** Null if the advice may be given. */
export type Guard = (game: Game, advice: Advice) => Spoiled | null;

/** A person has few games, and seldom meets them by chance. So these have a wider guard, on common positions too. */
const OWN_REACH: Reach = { moves: 3, turns: 2, most: 2000 };

/** Nearly all practice from a usual start comes near a game that has hardly left it, so only its position is guarded. */
function reachOf(own: Game): Reach {
  const hasHardlyBegun = own.history.length < OPENING_MOVES && (!own.startPosition || isDeal(own));
  return hasHardlyBegun ? { ...OWN_REACH, moves: 0, turns: 0 } : OWN_REACH;
}

function keyOf(game: Game): string {
  return moversHouses(game).join();
}

/** The games one move on. They are played out, because with other stores a majority would not end them. */
function oneMoveOn(game: Game): Game[] {
  return legalMoves(game)
    .map((move) => playAll(playedOut(game), move))
    .filter(({ position }) => position.turn !== null);
}

function isOpenToAll(game: Game): boolean {
  return game.position.turn === null || game.stage === "first-move" || isInBook(game);
}

/** `own` are the person's running games against people, rated or not. */
export function guardOf(own: readonly Game[], rated: RatedGames, now: number): Guard {
  const ahead = new Set(
    own.flatMap((game) => positionsAhead(game, reachOf(game))).map(({ houses }) => houses.join()),
  );
  const reached = new Set(
    own
      .flatMap(statesOf)
      .filter((game) => !isOpenToAll(game))
      .map(keyOf),
  );
  const leadsToOwn = (game: Game): boolean =>
    reached.size > 0 && [game, ...oneMoveOn(game)].some((each) => reached.has(keyOf(each)));
  return (game, advice) => {
    if (isOpenToAll(game)) return null;
    const behind = advice === "values";
    if (ahead.has(keyOf(game)) || (behind && leadsToOwn(game))) return "own-game";
    return rated.isNear(moversHouses(game), { now, behind }) ? "rated-game" : null;
  };
}

/**
 * `own` are the vote games that the person could vote in. A "move" is kept only from where the server chooses, so that
 * the computer still answers those who practise its opening.
 */
export function voteGuardOf(own: readonly Game[], all: RatedGames, now: number): Guard {
  const ahead = own.flatMap((game) => positionsAhead(game, VOTE_REACH));
  return (game, advice) => {
    if (isOpenToAll(game)) return null;
    const houses = moversHouses(game);
    const isOwn = ahead.some(
      (near) => (advice === "values" || near.turnsEnded === 0) && sameHouses(near.houses, houses),
    );
    return isOwn || all.isNear(houses, { now, behind: false, exactly: advice === "move" })
      ? "vote-game"
      : null;
  };
}

/** The guard for one person who asks in this server, as all games stand now. Never call it in a transaction. */
export async function guardFor(
  club: Pick<Club, "db" | "now">,
  playerId: string,
  serverId: string | null = null,
): Promise<Guard> {
  const { db, now } = club;
  const [running, rated, ownVotes, allVotes] = await Promise.all([
    runningGames(db, playerId),
    ratedGamesNow(db),
    ownVoteGames(db, playerId, serverId),
    allVoteGames(club),
  ]);
  const own = running.filter(({ level }) => level === null).map(({ game }) => game);
  const [games, votes] = [guardOf(own, rated, now()), voteGuardOf(ownVotes, allVotes, now())];
  return (game, advice) => games(game, advice) ?? votes(game, advice);
}

/** For the computer's turn in a vote game, which the guard of vote games would itself forbid. */
export async function ratedGuard({ db, now }: Club): Promise<Guard> {
  return guardOf([], await ratedGamesNow(db), now());
}

/** A line shows the best move in every position on its way, so one that is guarded spoils both lines. */
export function spoiledBy(guard: Guard, game: Game, { played, better }: Lines): Spoiled | null {
  for (const line of [played, better]) {
    let state = game;
    for (const move of line) {
      const spoiled = guard(state, "values");
      if (spoiled) return spoiled;
      state = playAll(state, move);
    }
  }
  return null;
}

export async function mayAdvise(
  club: Club,
  playerId: string,
  game: Game,
  advice: Advice,
  serverId: string | null = null,
): Promise<ClubResult<null>> {
  const spoiled = (await guardFor(club, playerId, serverId))(game, advice);
  return spoiled ? refuse(spoiled) : succeed(null);
}
