import { type Pit, seedsIn } from "./board.js";
import type { SowReport } from "./game.js";

/** One handful of a move: the house that was played, or one relay. */
export interface Leg {
  readonly house: Pit;
  readonly sown: readonly Pit[];
  readonly landing: Pit;
}

/** A move's legs, in order. Only an avalanche move has more than one. */
export function legsOf({ house, sown, relays }: SowReport): Leg[] {
  const relayed = relays.reduce((sum, { seeds }) => sum + seeds, 0);
  let end = 0;
  return [{ house, seeds: sown.length - relayed }, ...relays].map((handful) => {
    end += handful.seeds;
    return {
      house: handful.house,
      sown: sown.slice(end - handful.seeds, end),
      landing: sown[end - 1] as Pit,
    };
  });
}

export function pitsAfterLeg(before: readonly number[], { house, sown }: Leg): number[] {
  const pits = before.with(house, 0);
  for (const pit of sown) pits[pit] = seedsIn(pits, pit) + 1;
  return pits;
}
