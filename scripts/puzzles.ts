// Mines assets/puzzles.jsonl from seeded self-play. Every move's value in every step is proven.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { PUZZLE_FILE, type Puzzle, type PuzzleStep } from "../src/club/puzzles/collection.js";
import { Analyst } from "../src/engine/analyst.js";
import { Budget } from "../src/engine/budget.js";
import { housesOf, seedsInPlay } from "../src/engine/houses.js";
import { chooseBySkill } from "../src/engine/levels.js";
import { type Analysis, playedOut, valueOfMove } from "../src/engine/opening.js";
import { seededRandom } from "../src/engine/random.js";
import type { Seat } from "../src/kalah/board.js";
import { type Game, legalMoves, newGame, playAll, replay, type SowReport } from "../src/kalah/game.js";
import { formatPosition } from "../src/kalah/notation.js";
import { DEFAULT_RULES } from "../src/kalah/rules.js";
import { progressBar } from "./progress.js";

/** How many puzzles to find, indexed by their number of steps. The last entry includes all longer ones. */
const WANTED = [0, 300, 250, 250, 180, 120, 100];
const MAX_SEEDS_IN_PLAY = 22;
const MAX_REPLIES = 2;
/** A solution that needs a deeper search than this many moves is too hard for a person. */
const MAX_DEPTH = 8;

const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
const random = seededRandom(2718);

function solve(game: Game): Analysis {
  const solved = analyst.analyse(game, { ms: 5, goal: "value" });
  const proven = solved.exact ? solved : analyst.analyse(game, { ms: 20_000 });
  if (!proven.exact) throw new Error(`${formatPosition(game.position)} was not solved.`);
  return proven;
}

/** Best play for as long as it is this seat's turn. */
function bestTurn(game: Game, seat: Seat): string {
  if (game.position.turn !== seat) return "";
  const { best } = solve(game);
  return best + bestTurn(playAll(game, best), seat);
}

/** A puzzle's step from this position, or null unless exactly one move wins. */
function stepFrom(game: Game): PuzzleStep | null {
  const values = legalMoves(game).map((move) => ({ move, ...valueOfMove(playedOut(game), move, solve) }));
  const [winner, second] = values.filter(({ value }) => value > 0);
  if (!winner || second) return null;
  const wrong = values
    .filter((each) => each !== winner)
    .map(({ move, value }) => {
      const own = move + bestTurn(playAll(game, move), "south");
      return [move, [own + bestTurn(playAll(game, own), "north"), value]];
    });
  return {
    move: winner.move,
    reply: bestTurn(playAll(game, winner.move), "north"),
    wrong: Object.fromEntries(wrong),
  };
}

/** The smallest depth at which a search that counts only the stores prefers the right move to all others. */
function depthNeeded(game: Game, move: string): number {
  for (let moves = 1; moves <= MAX_DEPTH; moves++) {
    const findsMove = (seed: number): boolean =>
      chooseBySkill(playedOut(game), { moves, evaluates: false, noise: 0.4 }, null, seededRandom(seed)) ===
      move;
    if ([1, 2, 3, 4, 5, 6].every(findsMove)) return moves;
  }
  return Number.POSITIVE_INFINITY;
}

/**
 * Follows the line while exactly one move wins, and ends the puzzle at the last move that captures or ends
 * the game.
 */
function puzzleFrom(start: Game): Puzzle | null {
  const steps: PuzzleStep[] = [];
  let found: Puzzle | null = null;
  let [game, depth, quietMoves] = [start, 0, 0];
  while (game.position.turn && steps.filter(({ reply }) => reply).length <= MAX_REPLIES) {
    const step = stepFrom(game);
    if (!step) break;
    depth = Math.max(depth, depthNeeded(game, step.move));
    if (depth > MAX_DEPTH) break;
    const after = playAll(game, step.move);
    const { capture, extraMove } = after.history.at(-1) as SowReport;
    if (!capture && !extraMove) quietMoves += 1;
    if (capture || !after.position.turn) {
      const position = formatPosition(start.position);
      const rating = 500 + 130 * steps.length + 110 * depth + 90 * quietMoves + 20 * legalMoves(start).length;
      found = {
        id: createHash("sha1").update(position).digest("hex").slice(0, 12),
        position,
        rating,
        steps: [...steps, { ...step, reply: "" }],
      };
    }
    steps.push(step);
    game = playAll(after, step.reply);
  }
  return found;
}

/** The late positions of one game, each rotated so that South is to move. */
function* latePositions(): Generator<Game> {
  let game = newGame(DEFAULT_RULES);
  for (let { turn, pits } = game.position; turn; { turn, pits } = game.position) {
    if (seedsInPlay(housesOf(game.position, turn)) <= MAX_SEEDS_IN_PLAY && legalMoves(game).length >= 3) {
      yield replay({
        rules: DEFAULT_RULES,
        startPosition: {
          pits: turn === "south" ? pits : [...pits.slice(7), ...pits.slice(0, 7)],
          turn: "south",
        },
      });
    }
    game = playAll(game, chooseBySkill(game, { moves: 2, evaluates: false, noise: 2.5 }, null, random));
  }
}

const puzzles = new Map<string, Puzzle>();
const stillWanted = [...WANTED];
const total = WANTED.reduce((sum, count) => sum + count);
const bar = progressBar("puzzles", total);
while (puzzles.size < total) {
  // Take at most one puzzle from each game, so that no puzzle is the end of another.
  for (const game of latePositions()) {
    const puzzle = puzzleFrom(game);
    const length = Math.min(puzzle?.steps.length ?? 0, WANTED.length - 1);
    if (!puzzle || !stillWanted[length] || puzzles.has(puzzle.id)) continue;
    stillWanted[length] -= 1;
    puzzles.set(puzzle.id, puzzle);
    bar.increment();
    break;
  }
}
bar.stop();
const sorted = [...puzzles.values()].sort((a, b) => a.rating - b.rating);
writeFileSync(PUZZLE_FILE, sorted.map((puzzle) => `${JSON.stringify(puzzle)}\n`).join(""));
