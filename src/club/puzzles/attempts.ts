import { and, eq, inArray } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { bars, puzzleAttempts, standings } from "../../db/schema.js";
import { pick } from "../../engine/random.js";
import type { Move } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { NEW_RATING } from "../../rating/glicko.js";
import type { Club, Person } from "../club.js";
import { lockPlayers, upsertPlayer } from "../players/players.js";
import { GLOBAL, onLadder, PUZZLES } from "../ratings/ladders.js";
import { newStanding, type Standing, saveStandings, withRatedResult } from "../ratings/standings.js";
import { type ClubResult, refuse } from "../refusal.js";
import { allPuzzles, type Puzzle, puzzleById } from "./collection.js";

type AttemptRow = typeof puzzleAttempts.$inferSelect;

export interface Attempt extends AttemptRow {
  readonly puzzle: Puzzle;
  readonly standing: Standing;
  /** The wrong move, if one has just been played. */
  readonly mistake?: Move;
}

/** Low, so that a newcomer's first puzzles are single captures. */
const FIRST_RATING = 1000;
const PUZZLE_DEVIATION = 100;
const CANDIDATE_COUNT = 15;
const LADDER = { pool: GLOBAL, period: PUZZLES };

async function standingOf(db: Db, playerId: string, now: number): Promise<Standing> {
  const [stored] = await db
    .select()
    .from(standings)
    .where(and(onLadder(standings, LADDER), eq(standings.playerId, playerId)));
  return stored ?? newStanding(LADDER, playerId, now, FIRST_RATING);
}

function attemptAt(playerId: string, puzzleId: string): ReturnType<typeof and> {
  return and(eq(puzzleAttempts.playerId, playerId), eq(puzzleAttempts.puzzleId, puzzleId));
}

/** The puzzle asked for; else the one left unfinished; else a new one near the player's rating. */
export function openPuzzle(
  club: Club,
  person: Person,
  serverId: string | null,
  puzzleId?: string,
): Promise<ClubResult<Attempt>> {
  return transact(club.db, async (tx) => {
    await upsertPlayer(tx, person, serverId);
    const now = club.now();
    const standing = await standingOf(tx, person.id, now);
    const tried = await tx.select().from(puzzleAttempts).where(eq(puzzleAttempts.playerId, person.id));
    const unfinished = tried.find((attempt) => attempt.state === "open" && puzzleById(attempt.puzzleId));
    const requestedId = puzzleId ?? unfinished?.puzzleId;
    const puzzle =
      requestedId === undefined ? nextPuzzle(club, standing.score, tried) : puzzleById(requestedId);
    if (!puzzle) return refuse("no-such-puzzle");
    const earlier = tried.find((attempt) => attempt.puzzleId === puzzle.id);
    if (earlier && requestedId !== undefined) return succeed({ ...earlier, puzzle, standing });

    const fresh = { state: "open", step: 0, ratingChange: null, startedAt: now } as const;
    const row = { playerId: person.id, puzzleId: puzzle.id, ...fresh };
    await tx
      .insert(puzzleAttempts)
      .values(row)
      .onConflictDoUpdate({ target: [puzzleAttempts.playerId, puzzleAttempts.puzzleId], set: fresh });
    return succeed({ ...row, puzzle, standing });
  });
}

/** A player who has seen every puzzle gets the one they saw longest ago. */
function nextPuzzle(club: Club, rating: number, tried: readonly AttemptRow[]): Puzzle | undefined {
  const seen = new Map(tried.map(({ puzzleId, startedAt }) => [puzzleId, startedAt]));
  const unseen = allPuzzles().filter(({ id }) => !seen.has(id));
  if (unseen.length === 0)
    return allPuzzles().toSorted((a, b) => (seen.get(a.id) ?? 0) - (seen.get(b.id) ?? 0))[0];
  unseen.sort((a, b) => Math.abs(a.rating - rating) - Math.abs(b.rating - rating));
  return pick(unseen.slice(0, CANDIDATE_COUNT), club.random);
}

/** An answer to a step already answered changes nothing. */
export function answerPuzzle(
  club: Club,
  { playerId, serverId }: { playerId: string; serverId: string | null },
  { puzzleId, step, move }: { puzzleId: string; step: number; move: Move },
): Promise<ClubResult<Attempt>> {
  return transact(club.db, async (tx) => {
    const [player] = await lockPlayers(tx, [playerId]);
    const [row] = await tx.select().from(puzzleAttempts).where(attemptAt(playerId, puzzleId));
    const puzzle = puzzleById(puzzleId);
    if (!player || !row || !puzzle) return refuse("no-such-puzzle");
    const at = club.now();
    const before = await standingOf(tx, playerId, at);
    const currentStep = puzzle.steps[row.step];
    if (row.state !== "open" || row.step !== step || !currentStep)
      return succeed({ ...row, puzzle, standing: before });
    const correct = move === currentStep.move;
    if (!correct && !currentStep.wrong[move]) return refuse("no-such-house");

    const over = !correct || step + 1 === puzzle.steps.length;
    const opponent = { ...NEW_RATING, rating: puzzle.rating, deviation: PUZZLE_DEVIATION };
    const standing = over
      ? withRatedResult(before, opponent, { result: correct ? 1 : 0, edge: 0, at })
      : before;
    const change = {
      step: correct ? step + 1 : step,
      state: over ? (correct ? "solved" : "failed") : "open",
      ratingChange: over ? Math.round(standing.score) - Math.round(before.score) : null,
    } as const;
    await tx.update(puzzleAttempts).set(change).where(attemptAt(playerId, puzzleId));
    if (over) await saveInAllServers(tx, { ...standing, listed: player.listedGlobally }, serverId);
    return succeed({ ...row, ...change, puzzle, standing, mistake: correct ? undefined : move });
  });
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
