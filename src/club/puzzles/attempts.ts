import { and, eq, sql } from "drizzle-orm";
import { type Db, placeholders, prepared, transact } from "../../db/database.js";
import { puzzleAttempts } from "../../db/schema.js";
import type { Move } from "../../kalah/game.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Person } from "../club.js";
import { lockPlayers, upsertPlayer } from "../players/players.js";
import type { Standing } from "../ratings/standings.js";
import { type ClubResult, refuse } from "../refusal.js";
import { nextChoice, type Puzzle, puzzleById } from "./collection.js";
import { learntRating, learntRatings } from "./difficulty.js";
import { type AttemptRow, nextPuzzle, unfinishedPuzzle } from "./picking.js";
import { type Occasion, rateTry, standingOf } from "./rating.js";
import { heldPuzzles } from "./schedule.js";

export interface Attempt extends AttemptRow {
  readonly puzzle: Puzzle;
  /** The puzzle's learnt rating. */
  readonly rating: number;
  readonly standing: Standing;
  /** The wrong move, if one has just been played. */
  readonly mistake?: Move;
  /** Whether this action ended the attempt, so that the player has yet to see `ratingChange`. */
  readonly justEnded?: boolean;
}

/** How far somebody has come in a puzzle, which is all that its board and its solution need. */
export type Progress = Pick<Attempt, "puzzle" | "state" | "step" | "mistake">;

const params = placeholders("playerId", "puzzleId", "state", "step", "ratingChange", "startedAt");
const KEY = [puzzleAttempts.playerId, puzzleAttempts.puzzleId];
const HAS_KEY = and(
  eq(puzzleAttempts.playerId, params.playerId),
  eq(puzzleAttempts.puzzleId, params.puzzleId),
);

const selectAttempt = prepared("puzzle_attempt", (db) => db.select().from(puzzleAttempts).where(HAS_KEY));

/** Saves how far an attempt has come. One that exists keeps its start and its theme. */
export const saveAttempt: (db: Db, row: Omit<AttemptRow, "themed">) => Promise<unknown> = prepared(
  "save_puzzle_attempt",
  (db) =>
    db
      .insert(puzzleAttempts)
      .values(params)
      .onConflictDoUpdate({
        target: KEY,
        set: {
          state: sql`excluded.state`,
          step: sql`excluded.step`,
          ratingChange: sql`excluded.rating_change`,
        },
      }),
);

/** Whether the player's first try at this puzzle is over. */
export async function hasTried(db: Db, playerId: string, puzzleId: string): Promise<boolean> {
  const [row] = await selectAttempt(db, { playerId, puzzleId });
  return row !== undefined && (row.state !== "open" || isRepeat(row));
}

/** Only a first try is rated. A later one keeps the first's `ratingChange`, and is known by that. */
export function isRepeat({ state, ratingChange }: AttemptRow): boolean {
  return state === "open" && ratingChange !== null;
}

/** The puzzle asked for; else the one left unfinished in this theme, or in the mix; else a new one. */
export function openPuzzle(
  club: Club,
  person: Person,
  serverId: string | null,
  { puzzleId, theme = null }: { puzzleId?: string; theme?: Theme | null } = {},
): Promise<ClubResult<Attempt>> {
  return transact(club.db, async (tx) => {
    await upsertPlayer(tx, person, serverId);
    // Two taps at once must not each open a puzzle.
    await lockPlayers(tx, [person.id]);
    const occasion = { serverId, at: club.now() };
    const tried = await tx.select().from(puzzleAttempts).where(eq(puzzleAttempts.playerId, person.id));
    const held = heldPuzzles(occasion.at);
    const known = puzzleId === undefined ? unfinishedPuzzle({ theme, tried, held }) : puzzleById(puzzleId);
    if (puzzleId !== undefined && (!known || held.has(known))) return refuse("no-such-puzzle");
    const earlier = known && (await currentAttempt(tx, person.id, known.id, occasion));
    if (earlier) return succeed(earlier);

    const standing = await standingOf(tx, person.id, occasion.at);
    const puzzle =
      known ?? nextPuzzle({ theme, standing, tried, held }, await learntRatings(tx), club.random);
    if (!puzzle) return refuse("no-such-puzzle");
    const themed = theme !== null;
    const fresh = { state: "open", step: nextChoice(puzzle, 0), themed, startedAt: occasion.at } as const;
    const [row] = await tx
      .insert(puzzleAttempts)
      .values({ playerId: person.id, puzzleId: puzzle.id, ...fresh })
      .onConflictDoUpdate({ target: KEY, set: fresh })
      .returning();
    return succeed({ ...(row as AttemptRow), puzzle, rating: await learntRating(tx, puzzle), standing });
  });
}

/** An answer to a step already answered changes nothing. */
export function answerPuzzle(
  club: Club,
  { playerId, serverId }: { playerId: string; serverId: string | null },
  { puzzleId, step, move }: { puzzleId: string; step: number; move: Move },
): Promise<ClubResult<Attempt>> {
  return transact(club.db, async (tx) => {
    const occasion = { serverId, at: club.now() };
    const attempt = await currentAttempt(tx, playerId, puzzleId, occasion);
    if (!attempt) return refuse("no-such-puzzle");
    const asked = attempt.step === step ? attempt.puzzle.steps[step] : undefined;
    const mistake = asked?.wrong[move] === undefined ? undefined : move;
    // A wrong move on a stale screen is still shown its refutation.
    if (attempt.state !== "open" || !asked) return succeed({ ...attempt, mistake });
    if (mistake) return succeed({ ...(await finish(tx, attempt, "failed", occasion)), mistake });
    return move === asked.move ? succeed(await advance(tx, attempt, occasion)) : refuse("no-such-house");
  });
}

/** Locks the player. An attempt that an earlier release left at a forced move is played on. */
async function currentAttempt(
  tx: Db,
  playerId: string,
  puzzleId: string,
  occasion: Occasion,
): Promise<Attempt | null> {
  const [player] = await lockPlayers(tx, [playerId]);
  const [row] = await selectAttempt(tx, { playerId, puzzleId });
  const puzzle = puzzleById(puzzleId);
  if (!player || !row || !puzzle || heldPuzzles(occasion.at).has(puzzle)) return null;
  const standing = { ...(await standingOf(tx, playerId, occasion.at)), listed: player.listedGlobally };
  const attempt = { ...row, puzzle, rating: await learntRating(tx, puzzle), standing };
  const isForced = row.state === "open" && nextChoice(puzzle, row.step) > row.step;
  return isForced ? advance(tx, attempt, occasion) : attempt;
}

/** Plays the step's winning move, and the forced moves after it. */
async function advance(tx: Db, attempt: Attempt, occasion: Occasion): Promise<Attempt> {
  const { puzzle } = attempt;
  const step = nextChoice(puzzle, attempt.step + 1);
  if (step === puzzle.steps.length) return finish(tx, { ...attempt, step }, "solved", occasion);
  await saveAttempt(tx, { ...attempt, step });
  return { ...attempt, step };
}

async function finish(
  tx: Db,
  attempt: Attempt,
  state: "solved" | "failed",
  occasion: Occasion,
): Promise<Attempt> {
  const { playerId: id, puzzle, standing } = attempt;
  const player = { id, listedGlobally: standing.listed };
  const rated = isRepeat(attempt)
    ? null
    : await rateTry(tx, player, { puzzle, solved: state === "solved" }, occasion);
  const finished = { ...attempt, ...rated, state };
  await saveAttempt(tx, finished);
  return { ...finished, ratingChange: rated?.ratingChange ?? null, justEnded: true };
}
