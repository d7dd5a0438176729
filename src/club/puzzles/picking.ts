import type { puzzleAttempts } from "../../db/schema.js";
import { pick } from "../../engine/random.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import type { Standing } from "../ratings/standings.js";
import { allPuzzles, type Puzzle, puzzleById } from "./collection.js";

export type AttemptRow = typeof puzzleAttempts.$inferSelect;

const CANDIDATE_COUNT = 15;
/** Until somebody has solved this many they get starters, which begin at FIRST_AIM and grow harder. */
const STARTER_COUNT = 10;
const FIRST_AIM = 500;
const AIM_PER_SOLVED = 30;

interface Wish {
  readonly theme: Theme | null;
  readonly tried: readonly AttemptRow[];
  /** The daily puzzles that must not be handed out. */
  readonly held: ReadonlySet<Puzzle>;
}

function suits({ theme, held }: Wish, puzzle: Puzzle): boolean {
  return (theme === null || puzzle.theme === theme) && !held.has(puzzle);
}

/**
 * Each theme keeps its own unfinished puzzle, and so does the mix. So another theme's is never in the way, and yet
 * nobody can swap a hard puzzle for a new one of the same choice.
 */
export function unfinishedPuzzle(wish: Wish): Puzzle | undefined {
  return wish.tried
    .filter(({ state, themed }) => state === "open" && themed === (wish.theme !== null))
    .map(({ puzzleId }) => puzzleById(puzzleId))
    .find((puzzle) => puzzle && suits(wish, puzzle));
}

/** A new puzzle near the player's rating. One who has seen them all gets the one that they finished longest ago. */
export function nextPuzzle(
  { standing, ...wish }: Wish & { readonly standing: Standing },
  ratingOf: (puzzle: Puzzle) => number,
  random: () => number,
): Puzzle | undefined {
  const seen = new Map(wish.tried.map((attempt) => [attempt.puzzleId, attempt]));
  const offered = allPuzzles().filter((puzzle) => suits(wish, puzzle));
  const unseen = offered.filter(({ id }) => !seen.has(id));
  if (unseen.length === 0) {
    const seenAt = ({ id }: Puzzle): number => seen.get(id)?.startedAt ?? 0;
    return offered
      .filter(({ id }) => seen.get(id)?.state !== "open")
      .sort((a, b) => seenAt(a) - seenAt(b))[0];
  }
  const isNewcomer = standing.won < STARTER_COUNT;
  const starters = isNewcomer ? unseen.filter(({ set }) => set === "starter") : [];
  const aim = isNewcomer ? FIRST_AIM + AIM_PER_SOLVED * standing.won : standing.score;
  // Many puzzles share a rating, and the jitter gives each of them its chance.
  const nearest = (starters.length > 0 ? starters : unseen)
    .map((puzzle) => ({ puzzle, distance: Math.abs(ratingOf(puzzle) - aim) + random() }))
    .sort((a, b) => a.distance - b.distance);
  return pick(nearest.slice(0, CANDIDATE_COUNT), random).puzzle;
}
