// Writes assets/book.json: exact values for both players' first turns with 4 seeds, and for the default game a
// proven winning move for South wherever the engine could not prove one by itself with time to spare.
import { writeFileSync } from "node:fs";
import { Analyst } from "../src/engine/analyst.js";
import { BOOK_FILE, type BookEntry, bookKey } from "../src/engine/book.js";
import { Budget } from "../src/engine/budget.js";
import { leadOf } from "../src/engine/houses.js";
import { type Analysis, playedOut } from "../src/engine/opening.js";
import type { Seat } from "../src/kalah/board.js";
import { type Game, legalMoves, newGame, playAll } from "../src/kalah/game.js";
import { formatPosition } from "../src/kalah/notation.js";
import { DEFAULT_RULES } from "../src/kalah/rules.js";
import { fullEndgames } from "./endgames.js";
import { progressBar } from "./progress.js";

// Time is counted in nodes, so that every machine writes the same book.
const UNLIMITED_MS = 1e7;
const solver = new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
solver.endgames = await fullEndgames();
/** Simulates the engine on a machine that searches only 100,000 nodes a second, and has no endgame table. */
const slowEngine = new Analyst(new Map(), new Budget((nodes) => nodes / 100));
const book = new Map<string, BookEntry>();

function addToBook(game: Game, { best, value, exact }: Analysis): void {
  const lead = leadOf(game.position, game.position.turn as Seat);
  book.set(bookKey(game), ["abcdef".indexOf(best.toLowerCase()), (exact ? value : 1) - lead, exact]);
}

/** Every position in which the current turn can end, except those in which the game is over. */
function turnEnds(game: Game): Game[] {
  return legalMoves(game)
    .map((move) => playAll(game, move))
    .flatMap((next) =>
      next.position.turn === game.position.turn ? turnEnds(next) : next.position.turn ? [next] : [],
    );
}

/** The position and all that follow within `turns` turns. Later ones come first, as their proofs shorten earlier ones. */
function positionsWithin(game: Game, turns: number): Game[] {
  if (!game.position.turn) return [];
  const following = (turns === 0 ? [] : legalMoves(game))
    .map((move) => playAll(game, move))
    .flatMap((next) => positionsWithin(next, next.position.turn === game.position.turn ? turns : turns - 1));
  return [...following, game];
}

function solveFirstTurns(): void {
  const [standard, empty] = [newGame(DEFAULT_RULES), newGame({ ...DEFAULT_RULES, capture: "empty" })];
  const wanted = [...positionsWithin(standard, 2), playAll(empty, "C"), empty];
  const bar = progressBar("first turns", wanted.length);
  for (const game of wanted) {
    const solved = solver.analyse(game, { ms: UNLIMITED_MS });
    if (!solved.exact) throw new Error(`${formatPosition(game.position)} was not solved.`);
    addToBook(game, solved);
    bar.increment();
  }
  bar.stop();
}

function winningMove(game: Game): string | null {
  const [house, gain] = book.get(bookKey(game)) ?? [];
  if (house !== undefined) {
    if (leadOf(game.position, "south") + (gain ?? 0) < 1)
      throw new Error("An entry is too weak for a transposition.");
    return "ABCDEF".charAt(house);
  }
  const legal = legalMoves(game);
  if (legal.length === 1) return legal.join("");
  slowEngine.prover.table.clear();
  if (slowEngine.analyse(playedOut(game), { ms: 1000, goal: "win" }).wins) return null;
  const proven = solver.analyse(game, { ms: UNLIMITED_MS, goal: "win" });
  if (!proven.wins) throw new Error(`${formatPosition(game.position)} is not won.`);
  addToBook(game, proven);
  return proven.best;
}

function addWinningLines(): void {
  const queue = [newGame(DEFAULT_RULES)];
  const bar = progressBar("winning lines", queue.length);
  for (const game of queue) {
    const move = winningMove(game);
    const next = move === null ? null : playAll(game, move);
    if (next?.position.turn) queue.push(...(next.position.turn === "south" ? [next] : turnEnds(next)));
    bar.setTotal(queue.length);
    bar.increment();
  }
  bar.stop();
}

solveFirstTurns();
addWinningLines();
const entries = [...book].map(([key, entry]) => `${JSON.stringify(key)}: ${JSON.stringify(entry)}`);
writeFileSync(BOOK_FILE, `{\n${entries.join(",\n")}\n}\n`);
console.log(`${book.size} positions.`);
