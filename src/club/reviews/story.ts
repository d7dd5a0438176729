import { bestFind, decidingMove, type Moves, RESULTS, turningPoints } from "../../engine/story.js";
import { otherSide, type Side } from "../../kalah/sides.js";
import type { GameRecord } from "../games/record.js";

/** One page of a review's story. */
export interface Chapter {
  /** "worst" is the loser's costliest mistake, and "end" the last position. Each opens a story with no deciding move. */
  readonly kind: "deciding" | "worst" | "end" | "turning" | "find";
  /** How many moves were made before its position. */
  readonly index: number;
}

export function loserOf({ outcome }: GameRecord): Side | null {
  return outcome === null || outcome === "draw" ? null : otherSide(outcome);
}

/** Whether the game's result is the one that its last position leads to. One who resigns may have been winning. */
export function endedAsItStood({ outcome, endReason, game }: GameRecord, moves: Moves): boolean {
  if (endReason === "board" && game.ending) return true;
  return outcome !== null && Math.sign(moves.at(-1)?.after ?? Number.NaN) === RESULTS[outcome];
}

function openingOf(record: GameRecord, moves: Moves): Chapter {
  const end: Chapter = { kind: "end", index: moves.length };
  if (!endedAsItStood(record, moves)) return end;
  const deciding = decidingMove(record.game, moves);
  if (deciding !== null) return { kind: "deciding", index: deciding };
  // A lesser mistake must not be blamed for what a wrong hint did.
  if (moves.some((move) => move?.hint === "wrong")) return end;
  const [worst] = moves
    .flatMap((move, index) => (move?.mistake && move.side === loserOf(record) ? { ...move, index } : []))
    .sort((a, b) => b.cost - a.cost);
  return worst ? { kind: "worst", index: worst.index } : end;
}

/** What decided the game, the other turning points, and the best find of the viewer, or for an onlooker of the winner. */
export function storyOf(record: GameRecord, moves: Moves, viewer: Side | undefined): Chapter[] {
  const opening = openingOf(record, moves);
  const find = bestFind(record.game, moves, viewer ?? (record.outcome === "second" ? "second" : "first"));
  return [
    opening,
    ...turningPoints(moves)
      .filter((index) => index !== opening.index)
      .map((index): Chapter => ({ kind: "turning", index })),
    ...(find === null ? [] : [{ kind: "find", index: find } as const]),
  ];
}
