// The positions near a running game. Only the houses count, as the mover sees them, because the best move is the same
// from the other seat and with other stores, and mostly the same under other rules.

import {
  CHILD_SIZE,
  expand,
  FRAME_SIZE,
  type Houses,
  housesOf,
  SIGN,
  variantOf,
} from "../../engine/houses.js";
import type { Game } from "../../kalah/game.js";

/** A position is within reach if it takes no more than `moves` moves, or no more than `turns` whole turns. */
export interface Reach {
  readonly moves: number;
  readonly turns: number;
  /** Chains of extra moves can branch into thousands of positions. Only this many are taken, the nearest first. */
  readonly most: number;
}

export interface Nearby {
  readonly houses: Houses;
  /** How many moves lead to it from the game's start. */
  readonly made: number;
}

/** The game must not be over. */
export function moversHouses({ position }: Game): Houses {
  return housesOf(position, position.turn ?? "south");
}

export function sameHouses(one: Houses, other: Houses): boolean {
  return one[0] === other[0] && one[1] === other[1] && one[2] === other[2] && one[3] === other[3];
}

const children = new Int32Array(FRAME_SIZE);

/** The game's position, and those that it can come to. A majority ends no line, since other stores would not. */
export function positionsAhead(
  game: Game,
  { moves, turns, most }: Reach,
): (Nearby & { turnsEnded: number })[] {
  const variant = variantOf(game.rules);
  const now = game.history.length;
  const found = [{ houses: moversHouses(game), made: now, turnsEnded: 0 }];
  for (const { houses, made, turnsEnded } of found) {
    if (found.length >= most) break;
    if (made - now >= moves && turnsEnded >= turns) continue;
    const end = expand(variant, children, 0, ...houses);
    for (let at = 0; at < end; at += CHILD_SIZE) {
      const sign = children[at + SIGN];
      if (sign === 0) continue;
      const next = [children[at], children[at + 1], children[at + 2], children[at + 3]] as Houses;
      found.push({ houses: next, made: made + 1, turnsEnded: sign === 1 ? turnsEnded : turnsEnded + 1 });
    }
  }
  return found;
}

/** An unsigned number of 32 bits. assets/common-positions.bin holds these, so it must be written again after a change. */
export function hashOf(houses: Houses): number {
  let hash = 0;
  for (const group of houses) {
    hash = Math.imul(hash ^ group, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return hash >>> 0;
}
