// The guard's view of the daily puzzles that still count.

import { seedsInPlay } from "../../engine/houses.js";
import { DAY } from "../club.js";
import { puzzleGame } from "../puzzles/collection.js";
import { dailyPuzzle, firstOpenDay } from "../puzzles/schedule.js";
import { type Nearby, positionsAhead, type Reach } from "./nearby.js";

/** Games often come to a position with fewer seeds by chance, and it is easily worked out by hand. */
const FEWEST_SEEDS = 8;
const ONE_MOVE: Reach = { moves: 1, turns: 0, most: 7 };

export interface PuzzlePosition extends Pick<Nearby, "houses"> {
  /** False for a position one move on, whose value tells whether that move was right. */
  readonly isAsked: boolean;
}

let known: { readonly today: number; readonly positions: readonly PuzzlePosition[] } | undefined;

function positionsOf(day: number): PuzzlePosition[] {
  const puzzle = dailyPuzzle(day);
  return puzzle.steps
    .flatMap((_, step) =>
      positionsAhead(puzzleGame(puzzle, step), ONE_MOVE).map(({ houses }, index) => ({
        houses,
        isAsked: index === 0,
      })),
    )
    .filter(({ houses }) => seedsInPlay(houses) >= FEWEST_SEEDS);
}

/** In the east, tomorrow's puzzle is out already. */
export function dailyPositions(now: number): readonly PuzzlePosition[] {
  const today = Math.floor(now / DAY);
  if (known?.today !== today)
    known = { today, positions: [firstOpenDay(now), today, today + 1].flatMap(positionsOf) };
  return known.positions;
}
