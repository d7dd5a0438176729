import type { Position } from "../kalah/board.js";
import { evenStart, HOUSES, letterOf, type Seat } from "../kalah/board.js";
import { type Game, legalMoves, newGame, replay } from "../kalah/game.js";
import { allRuleSets } from "../kalah/rules.js";
import { type Book, bookKey } from "./book.js";
import { Budget } from "./budget.js";
import type { Weights } from "./evaluation.js";
import { type Houses, housesOf, leadOf, seedsInPlay, type Variant, variantOf } from "./houses.js";
import { type Analysis, playedOut, throughOpening } from "./opening.js";
import { Prover } from "./prover.js";
import { type Estimate, Search } from "./search.js";
import { readWeights } from "./weights.js";

export interface AnalysisOptions {
  readonly ms: number;
  /** With "win", any move proven to win will do. */
  readonly goal?: "value" | "win";
  /** Seeds added to each house's worth while nothing is proven, to vary the play. */
  readonly bias?: readonly number[];
}

/** What the mover is proven to gain, and the house that makes sure of the lower bound. */
interface Bounds {
  readonly lower: number;
  readonly upper: number;
  readonly house: number;
}

/** Shares of the time: the first guess, which steers the proof, and the end of the attempt to prove. */
const ESTIMATE_SHARE = 0.06;
const MAX_ESTIMATE_MS = 300;
const PROOF_SHARE = 0.8;

/** The least time in which a proof is worth trying. Six more seeds in play cost about ten times as much. */
function proofMs(seeds: number): number {
  return 10 ** ((seeds - 21) / 6.2);
}

/** Proves what it can in the time, and guesses the rest. Holds about 95 MB of tables. */
export class Analyst {
  readonly prover: Prover;
  private readonly search: Search;
  private readonly weights = new Map<Variant, Weights>();

  constructor(
    private readonly book: Book,
    private readonly budget: Budget = new Budget(),
  ) {
    this.prover = new Prover(budget);
    this.search = new Search(budget);
  }

  /** Loads the evaluation for these rules, unless it is loaded. */
  weightsFor({ rules }: Pick<Game, "rules">): Weights {
    const weights = this.weights.get(variantOf(rules)) ?? readWeights(rules);
    this.weights.set(variantOf(rules), weights);
    return weights;
  }

  /** Loads every evaluation and gets the searches compiled, so that no later question overruns its time. */
  warmUp(): void {
    const variants = new Map(allRuleSets().map((rules) => [variantOf(rules), rules]));
    for (const rules of variants.values()) this.weightsFor({ rules });
    // Each rule and each size of game has branches of its own, and compiling one late costs milliseconds.
    for (const rules of variants.values()) {
      const crowded: Position = { pits: evenStart(3).pits.with(2, 35), turn: "north" };
      this.analyse(newGame({ ...rules, opening: "pie" }), { ms: 5 });
      for (const startPosition of [evenStart(1), crowded, evenStart(2)])
        this.analyse(replay({ rules, startPosition }), { ms: 5 });
    }
  }

  /** For a game that is not over. */
  analyse(game: Game, options: AnalysisOptions): Analysis {
    const end = this.budget.now() + options.ms;
    const whole = playedOut(game);
    for (const part of [this.search, this.prover]) part.use(variantOf(game.rules), this.weightsFor(game));
    let positions = 0;
    throughOpening(whole, () => ({ best: "", value: positions++, exact: false }));
    // Under an opening rule the size of each value matters, and not just who wins.
    const goal = positions > 1 ? "value" : options.goal;
    return throughOpening(whole, (open) => {
      const ms = (end - this.budget.now()) / positions--;
      return this.analyseOpen(open, { ...options, goal, ms });
    });
  }

  private analyseOpen(game: Game, { ms, goal, bias }: AnalysisOptions): Analysis {
    const { budget, search } = this;
    const start = budget.now();
    const seat = game.position.turn as Seat;
    const houses = housesOf(game.position, seat);
    const seeds = seedsInPlay(houses);
    const lead = leadOf(game.position, seat);
    const toWin = 1 - lead;
    const answer = (house: number, gain: number, exact: boolean): Analysis => ({
      best: letterOf(HOUSES[seat][house] as number),
      value: lead + gain,
      exact,
      wins: wins(),
    });

    const [house, lower, solved] = this.book.get(bookKey(game)) ?? [-1, -seeds - 1, false];
    let bounds: Bounds = { house, lower, upper: solved ? lower : seeds };
    const wins = (): boolean => bounds.house >= 0 && bounds.lower >= toWin;
    const done = (): boolean => bounds.lower === bounds.upper || (goal === "win" && wins());
    if (done()) return answer(house, lower, solved);

    budget.runUntil(start + Math.min(ms * ESTIMATE_SHARE, proofMs(seeds) / 4, MAX_ESTIMATE_MS));
    let estimate = search.estimate(houses, bias);
    if (goal === "win" && legalMoves(game).length === 1) return answer(estimate.house, estimate.gain, false);

    // A win is proven first: the wider it seems, the sooner that is done.
    budget.runUntil(start + ms * PROOF_SHARE);
    const margin = lead + estimate.gain;
    if (margin > 0 && !wins() && proofMs(seeds - 1.5 * margin) <= ms)
      bounds = this.test(houses, bounds, toWin, estimate);
    const worthSolving = proofMs(seeds) <= ms;
    while (worthSolving && !done() && !budget.spent) {
      const target = Math.min(Math.max(Math.round(estimate.gain), bounds.lower + 1), bounds.upper);
      bounds = this.test(houses, bounds, target, estimate);
    }
    if (bounds.lower === bounds.upper) return answer(bounds.house, bounds.lower, true);

    if (!done()) {
      budget.runUntil(start + ms);
      estimate = search.estimate(houses, bias);
    }
    const gain = Math.min(Math.max(estimate.gain, bounds.lower), bounds.upper);
    // A guess never overrules a move that is proven to win, or to do as well.
    return answer(
      wins() || (bounds.house >= 0 && bounds.lower >= estimate.gain) ? bounds.house : estimate.house,
      gain,
      false,
    );
  }

  private test(houses: Houses, bounds: Bounds, target: number, estimate: Estimate): Bounds {
    const proof = this.prover.test(houses, target, bounds.house >= 0 ? bounds.house : estimate.house);
    if (!proof) return bounds;
    return proof.bound >= target
      ? { ...bounds, lower: proof.bound, house: proof.house }
      : { ...bounds, upper: proof.bound };
  }
}
