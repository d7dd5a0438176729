import { UNITS_PER_SEED } from "./evaluation.js";
import { isAvalanche, type Variant } from "./houses.js";
import * as packing from "./packing.js";

// The order in which the prover tries moves. Any move that reaches the target will do, and most positions of a proof
// have several. So the first to try is the one with the shortest proof (its ease), unless it may well fail (its risk).
// A slack is how far the evaluation puts the mover above the target. No number here can make a proof wrong.

const { GAIN, HOUSE, SIGN } = packing;

/** In seeds, unless it says otherwise. */
interface Tuning {
  /**
   * The ease of each house in quarter seeds, by the seeds that it holds after the move, from none to seven or more.
   * The mover's six houses come first. These were fitted to the sizes of proofs of self-play positions, and mostly
   * say: keep extra moves ready, avoid having to sow into the opponent's row, and leave the opponent few moves.
   */
  readonly houses: readonly (readonly number[])[];
  readonly storedSeed: number;
  readonly extraMove: number;
  /** The ease for each house that a move is nearer the store. */
  readonly nearness: number;
  /** A move with this much slack has no risk. */
  readonly sureSlack: number;
  /** With this much slack the first move tried nearly always succeeds, and with as much below zero no move does. */
  readonly clearSlack: number;
}

const USUAL: Tuning = {
  houses: [
    [0, 7, 6, 0, -5, -3, 5, -11],
    [0, 1, -1, -2, -2, 6, -7, -15],
    [0, 1, -3, -3, 6, -12, -10, -15],
    [0, -3, -3, 5, -9, -16, -14, -16],
    [0, -1, 6, -13, -18, -19, -16, -17],
    [0, -2, -22, -22, -21, -20, -13, -10],
    [0, -8, -6, -3, 2, 8, -6, 4],
    [0, -9, -6, -8, -8, -11, 2, 1],
    [0, -8, -9, -6, -13, 1, 3, 9],
    [0, -13, -14, -15, -7, -6, -6, -9],
    [0, -13, -17, -12, -10, -9, -6, -8],
    [0, -10, -6, -8, -8, -9, -3, -7],
  ],
  storedSeed: 1.5,
  extraMove: 8,
  nearness: 0.5,
  sureSlack: 10,
  clearSlack: 8,
};

/** Relays swing so many seeds that the evaluation is much less sure. */
const AVALANCHE: Tuning = {
  houses: [
    [0, 1, -3, -1, 1, 5, 7, 0],
    [0, 0, 3, 7, 4, 12, 3, 5],
    [0, 2, 7, 3, 10, -2, -3, 3],
    [0, 3, 9, 11, -6, 0, -7, 9],
    [0, 8, 6, -8, -8, -6, 3, 5],
    [0, 3, -24, -17, -20, -16, -16, -12],
    [0, -8, -6, -4, -2, -3, -9, -7],
    [0, -4, -1, -5, -4, -17, -6, -3],
    [0, -4, -4, -6, -11, -5, -4, -8],
    [0, -2, -5, -9, -2, -5, -5, -3],
    [0, -8, -8, -4, -3, -4, -6, -7],
    [0, -3, -2, -6, -7, -10, 1, -6],
  ],
  storedSeed: 2.5,
  extraMove: 4,
  nearness: 0,
  sureSlack: 40,
  clearSlack: 14,
};

/** Below this slack, risk grows twice as fast. */
const THIN_SLACK = 2 * UNITS_PER_SEED;

/** A tuning in the evaluation's units, ready for the prover's inner loop. */
export class ProofOrder {
  readonly clearSlack: number;
  private readonly sureSlack: number;
  private readonly storedSeed: number;
  private readonly extraMove: number;
  private readonly nearness: number;
  /** The houses' ease summed over each of the four groups, for every group of three four-bit counts. */
  private readonly groups: Int16Array;

  constructor(tuning: Tuning) {
    const inUnits = (seeds: number): number => (seeds * UNITS_PER_SEED) | 0;
    this.clearSlack = inUnits(tuning.clearSlack);
    this.sureSlack = inUnits(tuning.sureSlack);
    this.storedSeed = inUnits(tuning.storedSeed);
    this.extraMove = inUnits(tuning.extraMove);
    this.nearness = inUnits(tuning.nearness);
    const easeAt = (index: number, place: number): number =>
      tuning.houses[3 * (index >> 12) + place]?.[Math.min(7, (index >> (4 * place)) & 15)] as number;
    this.groups = new Int16Array(4 << 12).map((_, index) =>
      inUnits((easeAt(index, 0) + easeAt(index, 1) + easeAt(index, 2)) / 4),
    );
  }

  easeOf(stack: Int32Array, child: number): number {
    const turnPassed = (stack[child + SIGN] as number) >> 1;
    const mine = child + (turnPassed & 2);
    const theirs = child + 2 - (turnPassed & 2);
    return (
      this.groupEase(0, stack[mine] as number) +
      this.groupEase(1, stack[mine + 1] as number) +
      this.groupEase(2, stack[theirs] as number) +
      this.groupEase(3, stack[theirs + 1] as number) +
      (~turnPassed & this.extraMove) +
      this.storedSeed * (stack[child + GAIN] as number) +
      this.nearness * (stack[child + HOUSE] as number)
    );
  }

  /** What to take off the ease of a move that leaves this slack. */
  riskOf(slack: number): number {
    return Math.max(0, this.sureSlack - slack) + Math.max(0, THIN_SLACK - slack);
  }

  /** A count above 15 wraps round, which is too rare to matter. */
  private groupEase(place: number, group: number): number {
    return this.groups[
      (place << 12) | (group & 15) | ((group >> 6) & 0xf0) | ((group >> 12) & 0xf00)
    ] as number;
  }
}

const USUAL_ORDER = new ProofOrder(USUAL);
const AVALANCHE_ORDER = new ProofOrder(AVALANCHE);

export function proofOrderOf(variant: Variant): ProofOrder {
  return isAvalanche(variant) ? AVALANCHE_ORDER : USUAL_ORDER;
}
