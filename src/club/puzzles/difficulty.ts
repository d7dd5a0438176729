import { eq, sql } from "drizzle-orm";
import { type Db, placeholders, prepared } from "../../db/database.js";
import { puzzleRatings } from "../../db/schema.js";
import { SCALE } from "../../rating/glicko.js";
import type { Standing } from "../ratings/standings.js";
import type { Puzzle } from "./collection.js";

// A puzzle's rating learns from people's first tries, as an Elo rating does.

/** The most that one try moves a rating. It has halved after HALVING_TRIES, and stops falling at LEAST_STEP. */
const FIRST_STEP = 32;
const HALVING_TRIES = 20;
const LEAST_STEP = 8;
/** A newcomer's rating says nothing yet. This also hinders somebody who deletes their data to try a puzzle again. */
const RESULTS_TO_COUNT = 5;

const params = placeholders("puzzleId", "rating", "surprise");

const selectRating = prepared("puzzle_rating", (db) =>
  db.select().from(puzzleRatings).where(eq(puzzleRatings.puzzleId, params.puzzleId)),
);

export async function learntRating(db: Db, { id, rating }: Puzzle): Promise<number> {
  const [row] = await selectRating(db, { puzzleId: id });
  return row?.rating ?? rating;
}

/** Every puzzle's rating. They come as one row, because thousands of rows are slow in the embedded database. */
export async function learntRatings(db: Db): Promise<(puzzle: Puzzle) => number> {
  const { puzzleId, rating } = puzzleRatings;
  const [row] = await db
    .select({ all: sql<Record<string, number> | null>`json_object_agg(${puzzleId}, round(${rating}))` })
    .from(puzzleRatings);
  return (puzzle) => row?.all?.[puzzle.id] ?? puzzle.rating;
}

const STEP = sql`greatest(${LEAST_STEP}::float8, ${FIRST_STEP * HALVING_TRIES}::float8 / (${puzzleRatings.tries} + ${HALVING_TRIES}))`;

const addTry = prepared("add_puzzle_try", (db) =>
  db
    .insert(puzzleRatings)
    .values({ puzzleId: params.puzzleId, rating: params.rating, tries: 1 })
    .onConflictDoUpdate({
      target: puzzleRatings.puzzleId,
      set: {
        rating: sql`${puzzleRatings.rating} + ${STEP} * ${params.surprise}::float8`,
        tries: sql`${puzzleRatings.tries} + 1`,
      },
    }),
);

/**
 * Counts a first try by somebody who had this standing before it. The change is added in the database, so that tries
 * at the same moment all count. Call it last in a transaction, because everybody at the daily puzzle needs its row.
 */
export async function learnFromTry(
  tx: Db,
  { puzzle, rating, solved }: { puzzle: Puzzle; rating: number; solved: boolean },
  { score, won, lost }: Standing,
): Promise<void> {
  if (won + lost < RESULTS_TO_COUNT) return;
  const surprise = 1 / (1 + Math.exp((rating - score) / SCALE)) - Number(solved);
  await addTry(tx, { puzzleId: puzzle.id, rating: rating + FIRST_STEP * surprise, surprise });
}
