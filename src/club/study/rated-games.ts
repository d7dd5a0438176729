import { type Houses, seedsInPlay } from "../../engine/houses.js";
import { playAll, replay } from "../../kalah/game.js";
import type { Setup } from "../../kalah/setup.js";
import { HOUR } from "../club.js";
import { isCommon, LEAST_CROWD } from "./common.js";
import { hashOf, moversHouses, type Nearby, positionsAhead, type Reach, sameHouses } from "./nearby.js";

/** How near to a stranger's game the engine says nothing. `npm run bench -- guard` compares other reaches. */
export const STRANGERS_REACH: Reach = { moves: 2, turns: 1, most: 1000 };
const MOVES_BEHIND = 2;
/** From any start, a deal too, this many moves are common knowledge. */
export const OPENING_MOVES = 3;
/** A game that has waited this long keeps nobody from a popular position, so it cannot be parked there as a nuisance. */
export const PARKED_AFTER = HOUR;

export interface RatedGame extends Setup {
  readonly moves: string;
  readonly turnStartedAt: number;
}

/** The positions near a game take too much room to keep. An entry has just enough to rule nearly all others out. */
interface Entry extends RatedGame {
  /** One character for each position near the game. */
  readonly sieve: string;
  readonly fewestSeeds: number;
  readonly mostSeeds: number;
}

function characterOf(houses: Houses): string {
  return String.fromCharCode(hashOf(houses) >>> 16);
}

/** The rated games under way, for finding out whether a position is near any of them. */
export class RatedGames {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly reach: Reach = STRANGERS_REACH) {}

  has(key: string): boolean {
    return this.entries.has(key);
  }

  add(key: string, game: RatedGame): void {
    const { rules, startPosition, moves, turnStartedAt } = game;
    const near = this.near(game, true).map(({ houses }) => houses);
    const seeds = near.map(seedsInPlay);
    const sieve = near.map(characterOf).join("");
    const [fewestSeeds, mostSeeds] = [Math.min(999, ...seeds), Math.max(0, ...seeds)];
    this.entries.set(key, { rules, startPosition, moves, turnStartedAt, sieve, fewestSeeds, mostSeeds });
  }

  keepOnly(keys: ReadonlySet<string>): void {
    for (const key of this.entries.keys()) if (!keys.has(key)) this.entries.delete(key);
  }

  /** With `behind`, the positions that a game has just left count too. With `exactly`, only where it is counts. */
  isNear(
    houses: Houses,
    { now, behind, exactly = false }: { now: number; behind: boolean; exactly?: boolean },
  ): boolean {
    if (isCommon(houses, this.entries.size, "at")) return false;
    const onlyAt = exactly || isCommon(houses, this.entries.size, "near");
    const parkedBefore = isCommon(houses, LEAST_CROWD, "near") ? now - PARKED_AFTER : 0;
    const [seeds, character] = [seedsInPlay(houses), characterOf(houses)];
    for (const entry of this.entries.values()) {
      if (seeds < entry.fewestSeeds || seeds > entry.mostSeeds || !entry.sieve.includes(character)) continue;
      if (entry.turnStartedAt <= parkedBefore) continue;
      const counts = ({ made }: Nearby): boolean => !onlyAt || made === entry.moves.length;
      if (this.near(entry, behind).some((each) => counts(each) && sameHouses(each.houses, houses)))
        return true;
    }
    return false;
  }

  private near(rated: RatedGame, behind: boolean): Nearby[] {
    const past: Nearby[] = [];
    let game = replay(rated, rated.moves.slice(0, -MOVES_BEHIND));
    for (const move of rated.moves.slice(-MOVES_BEHIND)) {
      if (behind) past.push({ houses: moversHouses(game), made: game.history.length });
      game = playAll(game, move);
    }
    return [...past, ...positionsAhead(game, this.reach)].filter(({ made }) => made >= OPENING_MOVES);
  }
}
