// A person's three tries at a day's puzzle. A wrong move costs a try, and the next begins from the same position.

import { and, eq, lt, sql } from "drizzle-orm";
import { type Db, placeholders, prepared } from "../../db/database.js";
import { dailyAttempts, type players } from "../../db/schema.js";
import type { Move } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { type Club, inTransaction } from "../club.js";
import { publish } from "../events.js";
import type { Actor } from "../permissions.js";
import { lockPlayers, upsertPlayer } from "../players/players.js";
import { hasTried, saveAttempt } from "../puzzles/attempts.js";
import { nextChoice, type Puzzle } from "../puzzles/collection.js";
import { rateTry } from "../puzzles/rating.js";
import { dailyPuzzle, FIRST_DAY, firstOpenDay, heldPuzzles } from "../puzzles/schedule.js";
import { type ClubResult, refuse } from "../refusal.js";
import { tookPart } from "../servers/events.js";
import { loadProgramme } from "../servers/programme.js";
import { anyBarred } from "../servers/servers.js";
import { extendStreak, type Streak, streakOf, zoneOf } from "../streaks/streaks.js";
import { dayIn, timeOn } from "../times/calendar.js";
import { countSolver } from "./post.js";

export const TRIES = 3;

type Row = typeof dailyAttempts.$inferSelect;
type Player = typeof players.$inferSelect;

export interface DailyAttempt extends Row {
  readonly puzzle: Puzzle;
}

/** An attempt as its owner is shown it. */
export interface Daily extends DailyAttempt {
  /** When the next puzzle comes for this person. Null if it has come. */
  readonly nextAt: number | null;
  /** Null while the attempt is open. */
  readonly streak: Streak | null;
}

/** A day whose puzzle somebody may see. */
export interface Visit extends Pick<Daily, "day" | "nextAt"> {
  /** False once the puzzle is only for practice. */
  readonly counts: boolean;
  readonly isOwnDay: boolean;
}

/**
 * The day asked for, if it has begun for this person or in this server, and otherwise the person's own day.
 * The other functions take its result, so that none can be reached with a day in the future.
 */
export async function visitDay(club: Club, { person, place }: Actor, asked?: number): Promise<Visit> {
  const [zone, now] = [await zoneOf(club, person.id, place.serverId), club.now()];
  const own = dayIn(zone, now);
  const hasBegun = async (day: number): Promise<boolean> => {
    if (day <= own) return day >= FIRST_DAY;
    const programme = place.serverId === null ? null : await loadProgramme(club.db, place.serverId);
    return programme !== null && day <= dayIn(programme.timeZone, now);
  };
  const day = asked !== undefined && (await hasBegun(asked)) ? asked : own;
  return {
    day,
    isOwnDay: day === own,
    counts: day >= firstOpenDay(now),
    nextAt: day < own ? null : timeOn(zone, day + 1),
  };
}

const params = placeholders("playerId", "day", "state", "step", "misses", "ratingChange", "sharedIn");
const IS_OWN = eq(dailyAttempts.playerId, params.playerId);

const selectRow = prepared("daily_attempt", (db) =>
  db
    .select()
    .from(dailyAttempts)
    .where(and(IS_OWN, eq(dailyAttempts.day, params.day))),
);

/** Also deletes the person's attempts at puzzles that no longer count. */
const saveRow = prepared("save_daily_attempt", (db) => {
  const isClosed = and(IS_OWN, lt(dailyAttempts.day, sql.placeholder("firstOpen")));
  return db
    .with(db.$with("closed").as(db.delete(dailyAttempts).where(isClosed)))
    .insert(dailyAttempts)
    .values(params)
    .onConflictDoUpdate({
      target: [dailyAttempts.playerId, dailyAttempts.day],
      set: {
        ...{ state: sql`excluded.state`, step: sql`excluded.step`, misses: sql`excluded.misses` },
        ...{ ratingChange: sql`excluded.rating_change`, sharedIn: sql`excluded.shared_in` },
      },
    });
});

export async function saveDaily({ db, now }: Club, attempt: Row): Promise<void> {
  await saveRow(db, { ...attempt, firstOpen: Math.min(attempt.day, firstOpenDay(now())) });
}

/** The stored attempt, or a new one that is not stored yet. */
export async function loadDaily(db: Db, playerId: string, day: number): Promise<DailyAttempt> {
  const puzzle = dailyPuzzle(day);
  const [row] = await selectRow(db, { playerId, day });
  if (row) return { ...row, puzzle };
  const step = nextChoice(puzzle, 0);
  return { playerId, day, puzzle, state: "open", step, misses: [], ratingChange: null, sharedIn: [] };
}

/** Runs `work` in a transaction, with the person's record locked. Somebody new gets a record first. */
function withAttempt<T>(
  club: Club,
  { person, place }: Actor,
  day: number,
  work: (club: Club, attempt: DailyAttempt, player: Player) => Promise<T>,
): Promise<T> {
  return inTransaction(club, async (club, tx) => {
    let [player] = await lockPlayers(tx, [person.id]);
    if (!player) {
      await upsertPlayer(tx, person, place.serverId);
      [player] = await lockPlayers(tx, [person.id]);
    }
    return work(club, await loadDaily(tx, person.id, day), player as Player);
  });
}

async function asSeen(club: Club, attempt: DailyAttempt, { nextAt }: Visit): Promise<Daily> {
  const streak = attempt.state === "open" ? null : await streakOf(club, attempt.playerId);
  return { ...attempt, nextAt, streak };
}

async function noteTakingPart(club: Club, { person, place: { serverId } }: Actor): Promise<void> {
  if (serverId !== null && !(await anyBarred(club.db, serverId, [person.id])))
    await publish(club, club.db, tookPart, { serverId });
}

/** Somebody who has solved the puzzle elsewhere is counted in this server too. */
export async function openDaily(club: Club, actor: Actor, visit: Visit): Promise<Daily> {
  const attempt = await loadDaily(club.db, actor.person.id, visit.day);
  if (hasResult(attempt))
    await withAttempt(club, actor, visit.day, async (club, locked) => {
      // A server in the east posts a puzzle before its day begins further west. It then counts on that day too.
      if (visit.isOwnDay && hasResult(locked)) await extendStreak(club, locked.playerId, actor.place);
      await countSolver(club, actor.place, locked);
    });
  if (attempt.state !== "open") await noteTakingPart(club, actor);
  return asSeen(club, attempt, visit);
}

export interface DailyMove {
  readonly step: number;
  /** How many tries had been used on the screen that was tapped. */
  readonly used: number;
  readonly move: Move;
}

/** Null if the move changes nothing, as when it comes from a screen that another tap has already answered. */
function afterMove(attempt: DailyAttempt, { step, used, move }: DailyMove): DailyAttempt | null {
  const { puzzle, state, misses } = attempt;
  const asked = puzzle.steps[step];
  if (state !== "open" || step !== attempt.step || used !== misses.length || !asked) return null;
  if (move === asked.move) {
    const next = nextChoice(puzzle, step + 1);
    return { ...attempt, step: next, state: next === puzzle.steps.length ? "solved" : "open" };
  }
  if (asked.wrong[move] === undefined || missesHere(attempt).includes(move)) return null;
  return { ...attempt, misses: [...misses, { step, move }], state: used + 1 < TRIES ? "open" : "failed" };
}

/** Somebody who gave up to see the solution has none. */
export function hasResult({ state, misses }: Pick<DailyAttempt, "state" | "misses">): boolean {
  return state === "solved" || misses.length === TRIES;
}

/** The wrong moves that have been tried in the current position, in order. */
export function missesHere({ misses, step }: Pick<Row, "misses" | "step">): Move[] {
  return misses.filter((miss) => miss.step === step).map(({ move }) => move);
}

/** Ends the first try as if this were an ordinary puzzle, so that the mix never rates the puzzle again. */
async function rateFirstTry(
  club: Club,
  { place }: Actor,
  attempt: DailyAttempt,
  player: Player,
): Promise<number | null> {
  const { playerId, puzzle, step } = attempt;
  if (await hasTried(club.db, playerId, puzzle.id)) return null;
  const [solved, at] = [attempt.state === "solved", club.now()];
  const { ratingChange } = await rateTry(
    club.db,
    player,
    { puzzle, solved },
    { serverId: place.serverId, at },
  );
  const state = solved ? "solved" : "failed";
  await saveAttempt(club.db, { playerId, puzzleId: puzzle.id, state, step, ratingChange, startedAt: at });
  return ratingChange;
}

export async function answerDaily(club: Club, actor: Actor, visit: Visit, given: DailyMove): Promise<Daily> {
  const { attempt, streak, endsTry } = await withAttempt(
    club,
    actor,
    visit.day,
    async (club, before, player) => {
      const after = afterMove(before, given);
      if (!after) return { attempt: before, streak: null, endsTry: false };
      const solved = after.state === "solved";
      const endsTry = solved || after.misses.length > before.misses.length;
      const streak = hasResult(after) ? await extendStreak(club, player.id, actor.place) : null;
      if (solved) await countSolver(club, actor.place, after);
      const isFirst = endsTry && before.misses.length === 0;
      const attempt = isFirst
        ? { ...after, ratingChange: await rateFirstTry(club, actor, after, player) }
        : after;
      await saveDaily(club, attempt);
      return { attempt, streak, endsTry };
    },
  );
  if (endsTry) await noteTakingPart(club, actor);
  return streak ? { ...attempt, streak, nextAt: visit.nextAt } : asSeen(club, attempt, visit);
}

/** Ends an open attempt unsolved, so that the solution may be shown. It changes no rating. */
export async function giveUp(club: Club, actor: Actor, visit: Visit): Promise<ClubResult<Daily>> {
  // The puzzles repeat, so an old day's puzzle can be today's too.
  if (!visit.counts && heldPuzzles(club.now()).has(dailyPuzzle(visit.day))) return refuse("no-such-puzzle");
  const attempt = await withAttempt(club, actor, visit.day, async (club, before) => {
    if (before.state !== "open") return before;
    const { playerId, puzzle, step } = before;
    const ended = { ...before, state: "failed" } as const;
    if (visit.counts) await saveDaily(club, ended);
    const seen = { playerId, puzzleId: puzzle.id, step, ratingChange: 0, startedAt: club.now() };
    if (!(await hasTried(club.db, playerId, puzzle.id)))
      await saveAttempt(club.db, { ...seen, state: "failed" });
    return ended;
  });
  return succeed(await asSeen(club, attempt, visit));
}
