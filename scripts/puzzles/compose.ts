import { createHash } from "node:crypto";
import type { Puzzle, PuzzleStep } from "../../src/club/puzzles/collection.js";
import { themeByReason } from "../../src/club/puzzles/lines.js";
import { chooseBySkill } from "../../src/engine/levels.js";
import { playedOut } from "../../src/engine/opening.js";
import { seededRandom } from "../../src/engine/random.js";
import { type Game, legalMoves, type Move, playAll, type SowReport } from "../../src/kalah/game.js";
import { formatPosition } from "../../src/kalah/notation.js";
import { inPlay } from "./positions.js";
import type { Solver } from "./solver.js";

const MAX_REPLIES = 2;
/** A solution that needs a deeper search than this many moves is too hard for a person. */
const MAX_DEPTH = 8;
/** Nobody can tell apart two moves that are closer than this many seeds, unless they can count to the end. */
const LEAST_GAP = 4;
/** The most seeds in play in an ending. */
export const ENDING_SEEDS = 22;
/** A starter has so few seeds that they can be counted at a glance. */
const STARTER = { seeds: 12, house: 4, discount: 100 };

/** The one move that wins, or failing that the one that draws, if it is clearly the best. */
function onlyMove(solver: Solver, game: Game): { move: Move; value: number } | null {
  const [best, second] = solver.values(game);
  if (!best || best.value < 0) return null;
  if (!second) return best;
  const isClear = best.value - second.value >= LEAST_GAP || inPlay(game) <= STARTER.seeds;
  return Math.sign(second.value) < Math.sign(best.value) && isClear ? best : null;
}

/** The smallest depth at which a search that counts only the stores prefers the right move to all others. */
function depthNeeded(game: Game, move: Move): number {
  for (let moves = 1; moves <= MAX_DEPTH; moves++) {
    const findsMove = (seed: number): boolean =>
      chooseBySkill(playedOut(game), { moves, evaluates: false, noise: 0.4 }, null, seededRandom(seed)) ===
      move;
    if ([1, 2, 3, 4, 5, 6].every(findsMove)) return moves;
  }
  return Number.POSITIVE_INFINITY;
}

interface Choice {
  readonly game: Game;
  readonly report: SowReport;
  readonly depth: number;
  readonly move: Move;
  readonly reply: string;
  /** Best play after the move, with the reply. */
  readonly rest: string;
}

/** South's moves along the best line, for as long as each is the only one and can be found. */
function choicesFrom(solver: Solver, start: Game): Choice[] {
  const choices: Choice[] = [];
  for (let game = start; game.position.turn && choices.filter(({ reply }) => reply).length <= MAX_REPLIES; ) {
    const move = onlyMove(solver, game)?.move;
    const depth = move ? depthNeeded(game, move) : Number.POSITIVE_INFINITY;
    if (!move || depth > MAX_DEPTH) break;
    const rest = solver.after(game, move);
    // North's moves are the small letters.
    const reply = /^[a-f]*/.exec(rest)?.[0] ?? "";
    choices.push({ game, report: playAll(game, move).history.at(-1) as SowReport, depth, move, reply, rest });
    game = playAll(game, move + reply);
  }
  return choices;
}

/** A puzzle ends at its last move that captures or ends the game, or else with its first turn. */
function upToItsPoint(choices: readonly Choice[]): Choice[] {
  const payOff = choices.findLastIndex(({ report, rest }) => report.capture || !rest);
  const turnEnd = choices.findIndex(({ report }) => !report.extraMove);
  return choices.slice(0, (payOff >= 0 ? payOff : turnEnd >= 0 ? turnEnd : choices.length) + 1);
}

/** A capture that wins at once, or an extra move and then a win, on a clear board. */
function isStarter(start: Game, choices: readonly Choice[]): boolean {
  const { capture, extraMove } = (choices[0] as Choice).report;
  const houses = start.position.pits.filter((_, pit) => pit % 7 < 6);
  const isClear = inPlay(start) <= STARTER.seeds && Math.max(...houses) <= STARTER.house;
  const isShort = choices.length === 1 ? capture !== null : choices.length === 2 && extraMove;
  return isClear && isShort && !choices.at(-1)?.rest;
}

function ratingOf(start: Game, choices: readonly Choice[]): number {
  const depth = Math.max(...choices.map((each) => each.depth));
  const quiet = choices.filter(({ report, rest }) => rest && !report.capture && !report.extraMove).length;
  const crowd = Math.max(0, inPlay(start) - ENDING_SEEDS);
  return (
    500 + 130 * (choices.length - 1) + 110 * depth + 90 * quiet + 20 * legalMoves(start).length + 10 * crowd
  );
}

/** The position as a puzzle, or null unless one move stands out for a reason that can be named. */
export function puzzleFrom(solver: Solver, start: Game): Puzzle | null {
  const choices = upToItsPoint(choicesFrom(solver, start));
  const last = choices.at(-1);
  if (!last) return null;
  const position = formatPosition(start.position);
  const id = createHash("sha1").update(position).digest("hex").slice(0, 12);
  const steps = choices.map(
    (each): PuzzleStep => ({
      move: each.move,
      reply: each === last ? "" : each.reply,
      wrong: solver.refutations(each.game, each.move),
    }),
  );
  const theme = themeByReason({ id, position, steps, rest: last.rest });
  if (!theme) return null;
  const goal = onlyMove(solver, start)?.value === 0 ? "draw" : undefined;
  const set = !goal && isStarter(start, choices) ? "starter" : undefined;
  const rating = ratingOf(start, choices) - (set ? STARTER.discount : 0);
  return { id, position, rating, theme, goal, set, steps, rest: last.rest };
}
