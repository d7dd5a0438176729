import blossom from "edmonds-blossom-fixed";
import { sum } from "./tie-breaks.js";

/** Two players who could meet, by their indexes with the lower first. */
export interface Edge {
  readonly one: number;
  readonly other: number;
  readonly cost: number;
}

/** The library maximises, so an edge's weight is this minus its cost. */
const MAX_WEIGHT = 1e14;
/** Bounds the search for a way to play all the later rounds. */
const MAX_TRIES = 20_000;

/** Chooses as many pairs as possible, at the lowest total cost. */
export function cheapestMatching(edges: readonly Edge[]): Edge[] {
  if (edges.length === 0) return [];
  const partners = blossom(
    edges.map(({ one, other, cost }): [number, number, number] => [one, other, MAX_WEIGHT - cost]),
    true,
  );
  return edges.filter(({ one, other }) => partners[one] === other);
}

function* perfectMatchings(edges: readonly Edge[], players: readonly number[]): Generator<Edge[]> {
  const [first, ...rest] = players;
  if (first === undefined) yield [];
  for (const edge of edges) {
    if (edge.one !== first || !rest.includes(edge.other)) continue;
    for (const others of perfectMatchings(
      edges,
      rest.filter((player) => player !== edge.other),
    ))
      yield [edge, ...others];
  }
}

/**
 * The cheapest pairing of a small field after which `laterRounds` more rounds can still be paired from the unused
 * edges. Null if none is found.
 */
export function matchingWithFuture(edges: readonly Edge[], size: number, laterRounds: number): Edge[] | null {
  const players = Array.from({ length: size }, (_, index) => index);
  const degreeOf = (player: number): number =>
    edges.filter(({ one, other }) => one === player || other === player).length;
  if (players.some((player) => degreeOf(player) <= laterRounds)) return null;
  let tries = 0;
  const leavesRoom = (free: readonly Edge[], taken: readonly Edge[], rounds: number): boolean => {
    if (rounds === 0) return true;
    const left = free.filter((edge) => !taken.includes(edge));
    for (const next of perfectMatchings(left, players)) {
      if (++tries > MAX_TRIES) return false;
      if (leavesRoom(left, next, rounds - 1)) return true;
    }
    return false;
  };
  const costOf = (matching: readonly Edge[]): number => sum(matching.map(({ cost }) => cost));
  const all = [...perfectMatchings(edges, players)].sort((a, b) => costOf(a) - costOf(b));
  return all.find((matching) => leavesRoom(edges, matching, laterRounds)) ?? null;
}
