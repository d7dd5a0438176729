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

/** How many are wanted of each length in steps. The last stands for that many or more. */
const WANTED = [0, 300, 250, 250, 180, 120, 100];
const MAX_SEEDS_IN_PLAY = 22;
const MAX_REPLIES = 2;
/** A solution that takes more sight than this is no puzzle for a person. */
const FURTHEST_SIGHT = 8;

const analyst = new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
const random = seededRandom(2718);

function solve(game: Game): Analysis {
  const solved = analyst.analyse(game, { ms: 5, goal: "value" });
  const sure = solved.exact ? solved : analyst.analyse(game, { ms: 20_000 });
  if (!sure.exact) throw new Error(`${formatPosition(game.position)} was not solved.`);
  return sure;
}

/** Best play for as long as it is this seat's turn. */
function bestTurn(game: Game, seat: Seat): string {
  if (game.position.turn !== seat) return "";
  const { best } = solve(game);
  return best + bestTurn(playAll(game, best), seat);
}

/** Null unless exactly one move wins. */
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

/** The fewest moves that one must see, counting only the stores, to prefer the right move to all others. */
function sightNeeded(game: Game, move: string): number {
  for (let moves = 1; moves <= FURTHEST_SIGHT; moves++) {
    const sees = (seed: number): boolean =>
      chooseBySkill(playedOut(game), { moves, evaluates: false, noise: 0.4 }, null, seededRandom(seed)) ===
      move;
    if ([1, 2, 3, 4, 5, 6].every(sees)) return moves;
  }
  return Number.POSITIVE_INFINITY;
}

/** Follows the only winning moves, and stops at the last one that captures or ends the game. */
function puzzleFrom(start: Game): Puzzle | null {
  const steps: PuzzleStep[] = [];
  let found: Puzzle | null = null;
  let [game, skill, quiet] = [start, 0, 0];
  while (game.position.turn && steps.filter(({ reply }) => reply).length <= MAX_REPLIES) {
    const step = stepFrom(game);
    if (!step) break;
    skill = Math.max(skill, sightNeeded(game, step.move));
    if (skill > FURTHEST_SIGHT) break;
    const after = playAll(game, step.move);
    const { capture, extraMove } = after.history.at(-1) as SowReport;
    if (!capture && !extraMove) quiet += 1;
    if (capture || !after.position.turn) {
      const position = formatPosition(start.position);
      const rating = 500 + 130 * steps.length + 110 * skill + 90 * quiet + 20 * legalMoves(start).length;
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

/** The late positions of one game, each turned so that South is to move. */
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
const lacking = [...WANTED];
const total = WANTED.reduce((sum, count) => sum + count);
const bar = progressBar("puzzles", total);
while (puzzles.size < total) {
  // One from a game at most, so that no puzzle is the tail of another.
  for (const game of latePositions()) {
    const puzzle = puzzleFrom(game);
    const length = Math.min(puzzle?.steps.length ?? 0, WANTED.length - 1);
    if (!puzzle || !lacking[length] || puzzles.has(puzzle.id)) continue;
    lacking[length] -= 1;
    puzzles.set(puzzle.id, puzzle);
    bar.increment();
    break;
  }
}
bar.stop();
const sorted = [...puzzles.values()].sort((a, b) => a.rating - b.rating);
writeFileSync(PUZZLE_FILE, sorted.map((puzzle) => `${JSON.stringify(puzzle)}\n`).join(""));
