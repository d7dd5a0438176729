import { and, desc, eq, gt, like, max } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { puzzleAttempts } from "../../db/schema.js";
import { isInBook } from "../../engine/book.js";
import { changesResult } from "../../engine/story.js";
import type { MoveReview } from "../../engine/verdicts.js";
import type { Game } from "../../kalah/game.js";
import { formatPosition } from "../../kalah/notation.js";
import { succeed } from "../../kalah/result.js";
import { type Club, DAY, type Person } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { type Retry, type RetryRequest, retryMistake } from "../reviews/retry.js";
import { guardFor } from "../study/guard.js";
import { type ReviewedGame, reviewedGames } from "./reviewed-games.js";

// A player's own mistakes as puzzles. Each is a retry, and all that is stored of it is an unrated puzzle attempt, from
// when it is first shown. The attempt is named by the position, so a mistake made in several games is one puzzle.

/** How long after its game, or after it was last missed, a mistake comes back. */
const REST = 3 * DAY;
/** How many ordinary puzzles come before each of a player's own. */
const PUZZLES_BETWEEN = 3;
const OWN = "own:";

export interface OwnPuzzle extends Retry {
  /** Whether the first answer was wrong, so that the puzzle will come back. */
  readonly missed: boolean;
}

interface DueMistake extends Pick<RetryRequest, "gameId" | "index"> {
  readonly puzzleId: string;
}

/** The book proves mistakes in the first turns too, but nobody can work those out. */
function makesPuzzle(game: Game, move: MoveReview): boolean {
  return move.proven && changesResult(move) && !isInBook(game);
}

function puzzleIdOf({ position }: Game): string {
  return OWN + formatPosition(position);
}

function ownAttemptsOf(playerId: string): ReturnType<typeof and> {
  return and(eq(puzzleAttempts.playerId, playerId), like(puzzleAttempts.puzzleId, `${OWN}%`));
}

/**
 * The mistakes that are back. Those missed before come first, and those skipped last. The rest go from the latest move
 * of the latest game, since a late position is the simplest.
 */
export async function dueMistakes(
  club: Club,
  playerId: string,
  games: readonly ReviewedGame[],
): Promise<DueMistake[]> {
  const rested = (since: number): boolean => since + REST <= club.now();
  const mistakes = games.flatMap(({ id, endedAt, moves }) =>
    moves
      .filter((move) => makesPuzzle(move.game, move))
      .map(({ index, game }) => ({ gameId: id, index, game, endedAt, puzzleId: puzzleIdOf(game) }))
      .reverse(),
  );
  if (!mistakes.some(({ endedAt }) => rested(endedAt))) return [];
  const [attempts, guard] = await Promise.all([
    club.db.select().from(puzzleAttempts).where(ownAttemptsOf(playerId)),
    guardFor(club, playerId),
  ]);
  return mistakes
    .filter((mistake, at) => mistakes.findIndex(({ puzzleId }) => puzzleId === mistake.puzzleId) === at)
    .flatMap((mistake) => {
      // An attempt from before the game is forgotten, since the mistake has been made again.
      const attempt = attempts.find(
        ({ puzzleId, startedAt }) => puzzleId === mistake.puzzleId && startedAt > mistake.endedAt,
      );
      const isDone =
        attempt?.state === "solved" || (attempt?.state === "failed" && !rested(attempt.startedAt));
      if (isDone || !rested(mistake.endedAt) || guard(mistake.game, "values")) return [];
      return { ...mistake, order: attempt?.state === "open" ? attempt.startedAt : attempt ? -1 : 0 };
    })
    .sort((a, b) => a.order - b.order);
}

/** Whether the player's next puzzle may be one of their own. An ordinary one that is unfinished comes first. */
export async function isTimeForOwnPuzzle(db: Db, playerId: string): Promise<boolean> {
  const [own] = await db
    .select({ at: max(puzzleAttempts.startedAt) })
    .from(puzzleAttempts)
    .where(ownAttemptsOf(playerId));
  const since = await db
    .select({ state: puzzleAttempts.state })
    .from(puzzleAttempts)
    .where(and(eq(puzzleAttempts.playerId, playerId), gt(puzzleAttempts.startedAt, own?.at ?? 0)))
    .orderBy(desc(puzzleAttempts.startedAt));
  // With none due, asking only at every third puzzle spares the others from reading the reviews.
  return since.length > 0 && since.length % PUZZLES_BETWEEN === 0 && since[0]?.state !== "open";
}

/** Begins an attempt at the next mistake that is due, if there is one. */
export async function openOwnPuzzle(club: Club, person: Person): Promise<ClubResult<OwnPuzzle>> {
  const [due] = await dueMistakes(club, person.id, await reviewedGames(club.db, person.id));
  if (!due) return refuse("no-own-puzzle");
  const fresh = { state: "open", startedAt: club.now() } as const;
  await club.db
    .insert(puzzleAttempts)
    .values({ playerId: person.id, puzzleId: due.puzzleId, ...fresh })
    .onConflictDoUpdate({ target: [puzzleAttempts.playerId, puzzleAttempts.puzzleId], set: fresh });
  return tryOwnPuzzle(club, person, { gameId: due.gameId, index: due.index });
}

/** A retry whose first answer ends the attempt. Later ones are judged all the same. */
export async function tryOwnPuzzle(
  club: Club,
  person: Person,
  request: RetryRequest,
): Promise<ClubResult<OwnPuzzle>> {
  const found = await retryMistake(club, person, request);
  if (!found.ok) return found;
  const { game, mistake, attempt, gaveUp } = found.value;
  if (!makesPuzzle(game, mistake)) return refuse("no-mistake");
  const isThis = and(eq(puzzleAttempts.playerId, person.id), eq(puzzleAttempts.puzzleId, puzzleIdOf(game)));
  if (attempt || gaveUp)
    await club.db
      .update(puzzleAttempts)
      .set({ state: attempt?.right ? "solved" : "failed" })
      .where(and(isThis, eq(puzzleAttempts.state, "open")));
  const [stored] = await club.db.select().from(puzzleAttempts).where(isThis);
  return succeed({ ...found.value, missed: stored?.state === "failed" });
}

/** How many of the player's mistakes are back. */
export async function countDue(club: Club, playerId: string): Promise<number> {
  return (await dueMistakes(club, playerId, await reviewedGames(club.db, playerId))).length;
}
