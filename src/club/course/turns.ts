import { HOUSES, HOUSES_PER_ROW, type Seat, seedsIn } from "../../kalah/board.js";
import { type Game, legalMoves, playAll, type SowReport } from "../../kalah/game.js";
import { capturedBy } from "../../kalah/turns.js";

// What can happen within one turn, by the plain rules.

/** The game after each run of moves that the mover can make in this turn, shortest first. */
export function runsFrom(game: Game): Game[] {
  const runs = legalMoves(game).map((move) => playAll(game, move));
  // The loop also visits the runs that it adds.
  for (const run of runs)
    if (lastSowing(run)?.extraMove) runs.push(...legalMoves(run).map((move) => playAll(run, move)));
  return runs;
}

/** Null before the first move, and after a swap. */
export function lastSowing({ history }: Game): SowReport | null {
  const last = history.at(-1);
  return last?.kind === "sow" ? last : null;
}

/** What the last move captured, with the capturing seed. */
export function captured(game: Game): number {
  const last = lastSowing(game);
  return last ? capturedBy(last) : 0;
}

/** The mover's shortest way to their largest capture in this turn, or null if they have none. */
export function bestCapture(game: Game): Game | null {
  const captures = runsFrom(game).filter((run) => captured(run) > 0);
  return captures.toSorted((a, b) => captured(b) - captured(a))[0] ?? null;
}

/** The game after each move that gives the mover another. */
export function extraMoves(game: Game): Game[] {
  return legalMoves(game)
    .map((move) => playAll(game, move))
    .filter((next) => lastSowing(next)?.extraMove);
}

/** How many turns in a row a seat could end in its own row, if the opponent left that row alone. */
export function waitingMoves({ position: { pits } }: Game, seat: Seat): number {
  const most = (row: readonly number[]): number =>
    Math.max(
      0,
      ...row.map((seeds, house) => {
        if (seeds === 0 || house + seeds > HOUSES_PER_ROW) return 0;
        const sown = row.map((held, each) => held + Number(each > house && each <= house + seeds));
        return Number(house + seeds < HOUSES_PER_ROW) + most(sown.with(house, 0));
      }),
    );
  return most(HOUSES[seat].map((house) => seedsIn(pits, house)));
}
