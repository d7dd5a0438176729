import type { Position } from "../kalah/board.js";
import { evenStart, HOUSES, houseOf, letterOf, type Seat } from "../kalah/board.js";
import { type Game, legalMoves, type Move, newGame, replay } from "../kalah/game.js";
import { allRuleSets, conflictingKeys, type Rules } from "../kalah/rules.js";
import { type Book, bookKey } from "./book.js";
import { Budget } from "./budget.js";
import type { Endgames } from "./endgames/endgames.js";
import type { Weights } from "./evaluation.js";
import {
  type Houses,
  housesOf,
  isAvalanche,
  leadOf,
  seedsInPlay,
  type Variant,
  variantOf,
} from "./houses.js";
import { type Analysis, analyseWithOpeningRule, isPastOpening, playedOut } from "./opening.js";
import { FULL_TABLE_MB, SMALL_TABLE_MB } from "./proof-table.js";
import { Prover } from "./prover.js";
import { type Estimate, Search, TABLE_BITS } from "./search.js";
import { readWeights } from "./weights.js";

export interface AnalysisOptions {
  readonly ms: number;
  /**
   * With "win", any move that is proven to win will do. With "proof", all the time goes into proving, even if it is too
   * short to finish, because a later call carries on from the proof table.
   */
  readonly goal?: "value" | "win" | "proof";
  /** A move that is already proven to be worth at least `value`. It is ignored while an opening rule applies. */
  readonly known?: { readonly move: Move; readonly value: number };
  /** A bonus in seeds for each house, to vary the play. It affects only estimates, never proofs. */
  readonly bias?: readonly number[];
}

/** Proven bounds on the mover's gain, and the house that achieves the lower one (-1 if none is known). */
interface Bounds {
  readonly lower: number;
  readonly upper: number;
  readonly house: number;
}

/** The first estimate tells the prover what to try first. It gets this share of the time, or of a shorter proof's. */
const ESTIMATE_SHARE = 0.06;
const MAX_ESTIMATE_MS = 300;
/** Proving stops when this share of the time has passed, which leaves the rest for a deeper estimate. */
const PROOF_SHARE = 0.8;

/** A search shorter than this does not start filling an endgame table, since starting that thread takes milliseconds. */
const MIN_MS_TO_PREPARE = 20;

/** The least time in which a proof is worth trying. Six more seeds in play cost about ten times as much. */
function leastProofMs(variant: Variant, seeds: number, tableSeeds: number): number {
  // Avalanche has its own formula, because relays store so many seeds that its games are short.
  if (isAvalanche(variant)) return 10 ** ((seeds - 14 - tableSeeds / 3) / 11);
  return 10 ** ((seeds - 22 - Math.max(0, tableSeeds - 12) / 1.3) / 6.2);
}

/** Proves what it can in the time, and estimates the rest. Holds up to 80 MB of tables of its own. */
export class Analyst {
  readonly prover: Prover;
  /** The endgame tables to consult. If there is no `prepare`, another thread fills them. */
  endgames: Pick<Endgames, "tables"> & Partial<Pick<Endgames, "prepare">> = { tables: [] };
  private readonly search: Search;
  private readonly weights = new Map<Variant, Weights>();

  constructor(
    private readonly book: Book,
    private readonly budget: Budget = new Budget(),
    tableMb: number = FULL_TABLE_MB,
  ) {
    this.prover = new Prover(budget, tableMb);
    // A small proof table means that memory is short, so the estimates make do with half of theirs too.
    this.search = new Search(budget, tableMb > SMALL_TABLE_MB ? TABLE_BITS : TABLE_BITS - 1);
  }

  /** The evaluation weights for these rules, read from disk on first use. */
  weightsFor({ rules }: Pick<Game, "rules">): Weights {
    const weights = this.weights.get(variantOf(rules)) ?? readWeights(rules);
    this.weights.set(variantOf(rules), weights);
    return weights;
  }

  /** Loads all weights and warms up the JIT compiler, so that no later analysis overruns its time. */
  warmUp(): void {
    const variants = new Map(allRuleSets().map((rules) => [variantOf(rules), rules]));
    for (const rules of variants.values()) this.weightsFor({ rules });
    // Each variant and each size of game takes different code paths, and compiling one mid-search costs milliseconds.
    for (const rules of variants.values()) {
      const crowded: Position = { pits: evenStart(3).pits.with(2, 35), turn: "north" };
      const withPie: Rules = { ...rules, opening: "pie" };
      this.analyse(newGame(conflictingKeys(withPie).length > 0 ? rules : withPie), { ms: 5 });
      for (const startPosition of [evenStart(1), crowded, evenStart(2)])
        this.analyse(replay({ rules, startPosition }), { ms: 5 });
    }
  }

  /** Finds the best move and its value in the time given. The game must not be over. */
  analyse(game: Game, options: AnalysisOptions): Analysis {
    const end = this.budget.now() + options.ms;
    const playedOutGame = playedOut(game);
    const variant = variantOf(game.rules);
    const table = this.endgames.tables.find((each) => each.variant === variant);
    this.search.use(variant, this.weightsFor(game));
    this.prover.use(variant, this.weightsFor(game), table);
    // A dry run counts the positions to analyse, so that they can share the time.
    let positions = 0;
    analyseWithOpeningRule(playedOutGame, () => ({ best: "", value: positions++, exact: false }));
    // Under an opening rule the size of each value matters, and not just who wins.
    const goal = positions > 1 && options.goal === "win" ? "value" : options.goal;
    const known = isPastOpening(game) ? options.known : undefined;
    return analyseWithOpeningRule(playedOutGame, (pastOpening) => {
      const ms = (end - this.budget.now()) / positions--;
      return this.analysePastOpening(pastOpening, { ...options, goal, known, ms });
    });
  }

  private analysePastOpening(game: Game, { ms, goal, bias, known }: AnalysisOptions): Analysis {
    const { budget, search } = this;
    const start = budget.now();
    const seat = game.position.turn as Seat;
    const houses = housesOf(game.position, seat);
    const seeds = seedsInPlay(houses);
    const lead = leadOf(game.position, seat);
    const gainToWin = 1 - lead;
    const answer = (house: number, gain: number, exact: boolean): Analysis => ({
      best: letterOf(HOUSES[seat][house] as number),
      value: lead + gain,
      exact,
      wins: wins() && house === bounds.house,
      lower: lead + Math.max(bounds.lower, -seeds),
      upper: lead + bounds.upper,
    });

    const [house, lower, solved] = this.book.get(bookKey(game)) ?? [-1, -seeds - 1, false];
    let bounds: Bounds = { house, lower, upper: solved ? lower : seeds };
    if (known && known.value - lead > lower) {
      const knownHouse = HOUSES[seat].indexOf(houseOf(seat, known.move) as number);
      bounds = { ...bounds, house: knownHouse, lower: known.value - lead };
    }
    const wins = (): boolean => bounds.house >= 0 && bounds.lower >= gainToWin;
    const done = (): boolean => bounds.lower === bounds.upper || (goal === "win" && wins());
    if (done()) return answer(bounds.house, bounds.lower, bounds.lower === bounds.upper);

    const variant = variantOf(game.rules);
    if (ms >= MIN_MS_TO_PREPARE) this.endgames.prepare?.(variant);
    const minProofMs = (inPlay: number): number => leastProofMs(variant, inPlay, this.prover.tableSeeds);
    budget.setDeadline(start + Math.min(Math.min(ms, minProofMs(seeds)) * ESTIMATE_SHARE, MAX_ESTIMATE_MS));
    let estimate = search.estimate(houses, bias);
    if (goal === "win" && legalMoves(game).length === 1) return answer(estimate.house, estimate.gain, false);

    // Try to prove a win before the exact value. The larger the estimated margin, the faster that proof is.
    budget.setDeadline(start + ms * (goal === "proof" ? 1 : PROOF_SHARE));
    const margin = lead + estimate.gain;
    const mayWin = minProofMs(seeds - 1.5 * margin) <= ms || this.prover.hasProven(houses, gainToWin);
    if (goal === "win" && margin > 0 && !wins() && mayWin)
      bounds = this.narrowBounds(houses, bounds, gainToWin, estimate);
    const worthSolving =
      goal === "proof" ||
      minProofMs(seeds) <= ms ||
      this.prover.hasProven(houses, Math.floor(estimate.gain) - 2);
    while (worthSolving && !done() && !budget.spent) {
      const target = Math.min(Math.max(Math.round(estimate.gain), bounds.lower + 1), bounds.upper);
      bounds = this.narrowBounds(houses, bounds, target, estimate);
    }
    if (bounds.lower === bounds.upper) return answer(bounds.house, bounds.lower, true);

    if (!done() && goal !== "proof") {
      budget.setDeadline(start + ms);
      estimate = search.estimate(houses, bias);
    }
    const gain = Math.min(Math.max(estimate.gain, bounds.lower), bounds.upper);
    // Prefer a move that is proven to reach the goal, or to gain at least as much as the estimate.
    return answer(
      (goal === "win" && wins()) || (bounds.house >= 0 && bounds.lower >= estimate.gain)
        ? bounds.house
        : estimate.house,
      gain,
      false,
    );
  }

  private narrowBounds(houses: Houses, bounds: Bounds, target: number, estimate: Estimate): Bounds {
    const proof = this.prover.test(houses, target, bounds.house >= 0 ? bounds.house : estimate.house);
    if (!proof) return bounds;
    return proof.bound >= target
      ? { ...bounds, lower: proof.bound, house: proof.house }
      : { ...bounds, upper: proof.bound };
  }
}
