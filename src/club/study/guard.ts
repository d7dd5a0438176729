// Whatever the engine says to anybody passes this guard, so that it helps in no game between people, vote game or
// daily puzzle. Read the guard after the search, since a game may have come to the position meanwhile.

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
import { dailyPositions } from "./daily-puzzles.js";
import { moversHouses, positionsAhead, type Reach, sameHouses } from "./nearby.js";
import { OPENING_MOVES, type RatedGames } from "./rated-games.js";
import { ratedGamesNow } from "./running.js";
import { allVoteGames, ownVoteGames, VOTE_REACH } from "./vote-games.js";

/** A "move" is the computer's own. "values" look ahead, so they are also kept from where a game has been. */
export type Advice = "move" | "hint" | "values";

/** What advice would help in. An "own-game" is one of the person's, and a "rated-game" anybody's. */
const SPOILED = ["own-game", "rated-game", "vote-game", "daily-puzzle"] as const;
export type Spoiled = (typeof SPOILED)[number];

export function isSpoiled(code: string): code is Spoiled {
  return SPOILED.some((each) => each === code);
}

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
 * `own` are the vote games that the person could vote in. These are guarded in the opening book too, but the computer
 * still plays its moves there, or else it would play at random against all who practise that opening.
 */
export function voteGuardOf(own: readonly Game[], all: RatedGames, now: number): Guard {
  const ahead = own.flatMap((game) => (game.history.length > 0 ? positionsAhead(game, VOTE_REACH) : []));
  return (game, advice) => {
    const isOpen = isOpenToAll(game);
    if (isOpen && advice === "move") return null;
    const [houses, exactly] = [moversHouses(game), advice !== "values"];
    const isOwn = ahead.some((near) => !(exactly && near.turnsEnded > 0) && sameHouses(near.houses, houses));
    return isOwn || (!isOpen && all.isNear(houses, { now, behind: false, exactly })) ? "vote-game" : null;
  };
}

function dailyGuard(now: number): Guard {
  return (game, advice) => {
    const houses = moversHouses(game);
    const isNear = dailyPositions(now).some(
      (near) => (near.isAsked || advice === "values") && sameHouses(near.houses, houses),
    );
    return isNear ? "daily-puzzle" : null;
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
  const [games, votes, daily] = [
    guardOf(own, rated, now()),
    voteGuardOf(ownVotes, allVotes, now()),
    dailyGuard(now()),
  ];
  return (game, advice) =>
    game.position.turn && (games(game, advice) ?? votes(game, advice) ?? daily(game, advice));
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
