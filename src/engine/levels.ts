import type { Seat } from "../kalah/board.js";
import { type Game, legalMoves, type Move, playAll } from "../kalah/game.js";
import { isAvalanche } from "../kalah/rules.js";
import { sideToMove } from "../kalah/sides.js";
import type { Analyst } from "./analyst.js";
import { UNITS_PER_SEED, type Weights } from "./evaluation.js";
import { housesOf, leadOf, variantOf } from "./houses.js";
import { LookAhead } from "./look-ahead.js";
import { analyseWithOpeningRule, playedOut, type Value, valueOfMove } from "./opening.js";

export interface Skill {
  /** The search depth in moves, counting the one being chosen. */
  readonly moves: number;
  /** Whether it uses the learned evaluation, or only counts the seeds in the stores. */
  readonly evaluates: boolean;
  /** The chance that it searches a given move. A move that it skips is scored as the current lead. */
  readonly searchChance?: number;
  /** The largest random error in a move's score, in seeds. It is bounded, so noise never hides a large gain. */
  readonly noise: number;
}

/** Levels 1 to 5. The top level uses `Analyst` instead. */
const SKILLS: readonly Skill[] = [
  { moves: 1, evaluates: false, noise: 2, searchChance: 0.3 },
  { moves: 2, evaluates: false, noise: 2, searchChance: 0.55 },
  { moves: 2, evaluates: false, noise: 2 },
  { moves: 5, evaluates: false, noise: 2 },
  { moves: 2, evaluates: true, noise: 2.5 },
];
/**
 * Avalanche's levels 4 and 5 look less far ahead. Five moves would find most first-turn wins, and rival the top level.
 */
const AVALANCHE_SKILLS: readonly Skill[] = [
  ...SKILLS.slice(0, 3),
  { moves: 3, evaluates: false, noise: 2 },
  { moves: 3, evaluates: true, noise: 2.5 },
];
export const TOP_LEVEL = SKILLS.length + 1;

/** For this many moves the top level adds a small random bias, so that a player cannot repeat a memorised line. */
const VARIED_MOVES = 10;
const MAX_BIAS = 1.2;

export function chooseMove(
  analyst: Analyst,
  game: Game,
  level: number,
  ms: number,
  random: () => number,
): Move {
  const skill = (isAvalanche(game.rules) ? AVALANCHE_SKILLS : SKILLS)[level - 1];
  if (skill)
    return chooseBySkill(playedOut(game), skill, skill.evaluates ? analyst.weightsFor(game) : null, random);
  const bias = game.history.length < VARIED_MOVES ? Array.from({ length: 6 }, () => random() * MAX_BIAS) : [];
  return analyst.analyse(game, { ms, goal: "win", bias }).best;
}

/** Each move of a turn gets SHARE_OF_REST of the time that is left, and at least LEAST_SHARE of the turn's whole time. */
const SHARE_OF_REST = 0.4;
const LEAST_SHARE = 0.01;

/** The moves up to the end of the mover's turn, in about `ms` by the clock `now`. */
export function chooseTurn(
  analyst: Analyst,
  start: Game,
  level: number,
  ms: number,
  random: () => number,
  now: () => number = () => performance.now(),
): string {
  const end = now() + ms;
  let moves = "";
  for (let game = start; sideToMove(game) === sideToMove(start); ) {
    const share = Math.max((end - now()) * SHARE_OF_REST, ms * LEAST_SHARE);
    const move = chooseMove(analyst, game, level, share, random);
    moves += move;
    game = playAll(game, move);
  }
  return moves;
}

export function chooseBySkill(
  game: Game,
  { moves, noise, searchChance = 1 }: Skill,
  weights: Weights | null,
  random: () => number,
  among: readonly Move[] = legalMoves(game),
): Move {
  const lookAhead = new LookAhead(variantOf(game.rules), weights);
  const valueOfPosition = (next: Game): Value =>
    analyseWithOpeningRule(next, ({ position }) => {
      const seat = position.turn as Seat;
      const ahead = moves > 1 ? lookAhead.valueOf(housesOf(position, seat), moves - 1) / UNITS_PER_SEED : 0;
      return { best: "", value: leadOf(position, seat) + ahead, exact: false };
    });
  const lead = leadOf(game.position, game.position.turn as Seat);
  const options = among.map((move) => ({
    move,
    score:
      (random() < searchChance ? valueOfMove(game, move, valueOfPosition).value : lead) +
      (random() - random()) * noise,
  }));
  return options.reduce((best, option) => (option.score > best.score ? option : best)).move;
}
