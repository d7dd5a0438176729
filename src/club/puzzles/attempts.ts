import { and, eq, inArray } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { bars, puzzleAttempts, standings } from "../../db/schema.js";
import type { Move } from "../../kalah/game.js";
import type { Theme } from "../../kalah/reasons/themes.js";
import { succeed } from "../../kalah/result.js";
import { NEW_RATING } from "../../rating/glicko.js";
import type { Club, Person } from "../club.js";
import { GLOBAL, PUZZLES } from "../ladders.js";
import { lockPlayers, upsertPlayer } from "../players/players.js";
import {
  loadStandings,
  newStanding,
  type Standing,
  saveStandings,
  withRatedResult,
} from "../ratings/standings.js";
import { type ClubResult, refuse } from "../refusal.js";
import { nextChoice, type Puzzle, puzzleById } from "./collection.js";
import { learnFromTry, learntRating, learntRatings } from "./difficulty.js";
import { type AttemptRow, nextPuzzle, unfinishedPuzzle } from "./picking.js";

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

/** Where and when the player acts. */
interface Occasion {
  readonly serverId: string | null;
  readonly at: number;
}

/** Near the ratings of the starters that a newcomer gets, or solving them would earn almost nothing. */
const FIRST_RATING = 700;
/** Narrower than a new player's in games, or one slip in a starter would cost most of the rating. */
const FIRST_DEVIATION = 250;
const PUZZLE_DEVIATION = 100;
const LADDER = { pool: GLOBAL, period: PUZZLES };

async function standingOf(db: Db, playerId: string, now: number): Promise<Standing> {
  const [stored] = await loadStandings(db, [{ ...LADDER, playerId }]);
  return stored ?? { ...newStanding(LADDER, playerId, now, FIRST_RATING), deviation: FIRST_DEVIATION };
}

function attemptAt(playerId: string, puzzleId: string): ReturnType<typeof and> {
  return and(eq(puzzleAttempts.playerId, playerId), eq(puzzleAttempts.puzzleId, puzzleId));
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
    const known = puzzleId === undefined ? unfinishedPuzzle(tried, theme) : puzzleById(puzzleId);
    if (puzzleId !== undefined && !known) return refuse("no-such-puzzle");
    const earlier = known && (await currentAttempt(tx, person.id, known.id, occasion));
    if (earlier) return succeed(earlier);

    const standing = await standingOf(tx, person.id, occasion.at);
    const puzzle = known ?? nextPuzzle({ theme, standing, tried }, await learntRatings(tx), club.random);
    if (!puzzle) return refuse("no-such-puzzle");
    const themed = theme !== null;
    const fresh = { state: "open", step: nextChoice(puzzle, 0), themed, startedAt: occasion.at } as const;
    const [row] = await tx
      .insert(puzzleAttempts)
      .values({ playerId: person.id, puzzleId: puzzle.id, ...fresh })
      .onConflictDoUpdate({ target: [puzzleAttempts.playerId, puzzleAttempts.puzzleId], set: fresh })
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
  const [row] = await tx.select().from(puzzleAttempts).where(attemptAt(playerId, puzzleId));
  const puzzle = puzzleById(puzzleId);
  if (!player || !row || !puzzle) return null;
  const standing = { ...(await standingOf(tx, playerId, occasion.at)), listed: player.listedGlobally };
  const attempt = { ...row, puzzle, rating: await learntRating(tx, puzzle), standing };
  const isForced = row.state === "open" && nextChoice(puzzle, row.step) > row.step;
  return isForced ? advance(tx, attempt, occasion) : attempt;
}

/** Plays the step's winning move, and the forced moves after it. */
async function advance(tx: Db, attempt: Attempt, occasion: Occasion): Promise<Attempt> {
  const { playerId, puzzle } = attempt;
  const step = nextChoice(puzzle, attempt.step + 1);
  if (step === puzzle.steps.length) return finish(tx, { ...attempt, step }, "solved", occasion);
  await tx.update(puzzleAttempts).set({ step }).where(attemptAt(playerId, puzzle.id));
  return { ...attempt, step };
}

async function finish(
  tx: Db,
  attempt: Attempt,
  state: "solved" | "failed",
  { serverId, at }: Occasion,
): Promise<Attempt> {
  const { playerId, puzzle, rating, step, standing: before } = attempt;
  if (isRepeat(attempt)) {
    await tx.update(puzzleAttempts).set({ step, state }).where(attemptAt(playerId, puzzle.id));
    return { ...attempt, state, ratingChange: null, justEnded: true };
  }
  const opponent = { ...NEW_RATING, rating, deviation: PUZZLE_DEVIATION };
  const standing = withRatedResult(before, opponent, { result: state === "solved" ? 1 : 0, edge: 0, at });
  const change = { step, state, ratingChange: Math.round(standing.score) - Math.round(before.score) };
  await tx.update(puzzleAttempts).set(change).where(attemptAt(playerId, puzzle.id));
  await saveInAllServers(tx, { ...standing, listed: before.listed }, serverId);
  await learnFromTry(tx, { puzzle, rating, solved: state === "solved" }, before);
  return { ...attempt, ...change, standing, justEnded: true };
}

/** A person has one puzzle rating, shown in every server where they have tried a puzzle. */
async function saveInAllServers(tx: Db, standing: Standing, serverId: string | null): Promise<void> {
  const known = await tx
    .select()
    .from(standings)
    .where(and(eq(standings.playerId, standing.playerId), eq(standings.period, PUZZLES)));
  const pools = new Set([GLOBAL, serverId ?? GLOBAL, ...known.map(({ pool }) => pool)]);
  const barredIn = await tx
    .select()
    .from(bars)
    .where(and(inArray(bars.serverId, [...pools]), eq(bars.userId, standing.playerId)));
  await saveStandings(
    tx,
    [...pools].map((pool) => ({
      ...standing,
      pool,
      listed: pool !== GLOBAL || standing.listed,
      barred: barredIn.some((bar) => bar.serverId === pool),
    })),
  );
}
