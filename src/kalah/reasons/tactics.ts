import type { MoveReport } from "../game.js";
import { isAvalanche } from "../rules.js";
import { type Comparison, type LineName, otherLine } from "./comparison.js";
import type { TurnFacts } from "./line.js";
import { DECISIVE, faded, firstTurn, LEAST, lasting, match, type Pattern, winsAtOnce } from "./pattern.js";

// The patterns of a single turn: captures, chains and wins.

type Find = Pattern["find"];

/** The last turn in which a capture or a chain is still blamed on the first move. */
const HORIZON = 7;

interface GoodTurn extends TurnFacts {
  readonly turn: number;
  /** The seeds that it gains over the same turn of the other line, which is `rival`. */
  readonly edge: number;
  readonly rival: TurnFacts | undefined;
}

/** The gainer's first turn, if it stores more than in the other line. */
function goodTurn(comparison: Comparison, line: LineName): GoodTurn | null {
  const turn = firstTurn(line);
  const [facts, rival] = [comparison[line][turn], comparison[otherLine(line)][turn]];
  const edge = lasting(comparison, turn, (facts?.stored ?? 0) - (rival?.stored ?? 0));
  return facts && edge > 0 ? { ...facts, turn, edge, rival } : null;
}

/** A win weighs little, because a capture or an empty row says more than that the game was won. */
const wins: Find = (comparison, line) =>
  winsAtOnce(comparison, line) ? match(LEAST, { turn: firstTurn(line) }) : null;

const captures =
  (inChain: boolean): Find =>
  (comparison, line) => {
    const good = goodTurn(comparison, line);
    if (!good || good.moves > 1 !== inChain || good.captured < LEAST) return null;
    const { turn, moves, captured, edge, rival } = good;
    const more = captured - (rival?.captured ?? 0);
    // A long chain that ends in a small capture is better told as a chain.
    return more > 0 ? match(Math.min(edge, 2 * more) + 1, { turn, moves, seeds: captured }) : null;
  };

const chains: Find = (comparison, line) => {
  const good = goodTurn(comparison, line);
  if (!good || good.moves <= (good.rival?.moves ?? 1) || good.stored < LEAST) return null;
  return match(good.edge + 0.5, { turn: good.turn, moves: good.moves, seeds: good.stored });
};

const goesAgain: Find = (comparison, line) => {
  const good = goodTurn(comparison, line);
  return good && good.moves > 1 && good.rival?.moves === 1 ? match(1, { turn: good.turn }) : null;
};

/** Both moves earn another, and the better one keeps the played house for later in the same turn. */
const ordersChain: Find = (comparison, line) => {
  const [played, better] = [comparison.played[0] as TurnFacts, comparison.better[0] as TurnFacts];
  const house = (report: MoveReport | undefined): unknown => report?.kind === "sow" && report.house;
  const comesLater = better.reports.slice(1).some((report) => house(report) === house(played.reports[0]));
  const chain = played.moves > 1 && comesLater && chains(comparison, line);
  return chain ? match(chain.weight + 1, { ...chain.facts, other: played.moves }) : null;
};

/** In avalanche one move can store many seeds. */
const relays: Find = (comparison, line) => {
  const good = isAvalanche(comparison.game.rules) && goodTurn(comparison, line);
  return good && good.edge >= LEAST ? match(good.edge, { turn: good.turn, seeds: good.stored }) : null;
};

/** A later turn of the gainer's, with more of something than any of theirs in the other line up to a round after. */
const later =
  (count: (turn: TurnFacts) => number): Find =>
  (comparison, line) => {
    const matches = comparison[line].flatMap((facts, turn) => {
      const isGainers = (each: number): boolean => each % 2 === firstTurn(line);
      if (!isGainers(turn) || turn < 2 || turn > HORIZON) return [];
      const rivals = comparison[otherLine(line)].filter((_, each) => isGainers(each) && each <= turn + 2);
      const edge = lasting(comparison, turn, count(facts) - Math.max(0, ...rivals.map(count)));
      const found = { turn, seeds: facts.captured, moves: facts.moves };
      return edge >= LEAST && count(facts) > LEAST ? match(faded(edge, turn), found) : [];
    });
    return matches.toSorted((a, b) => b.weight - a.weight)[0] ?? null;
  };

const swaps: Find = (comparison, line) => {
  const turn = firstTurn(line);
  const swapsIn = (each: LineName): boolean => comparison[each][turn]?.reports[0]?.kind === "swap";
  return swapsIn(line) && !swapsIn(otherLine(line)) ? match(DECISIVE, { turn }) : null;
};

const CAPTURE = { played: "defence", better: "capture" } as const;
const CHAIN = { played: "defence", better: "chain" } as const;

export const TACTICS = {
  capture: { themes: CAPTURE, find: captures(false) },
  "chain-capture": { themes: CAPTURE, find: captures(true) },
  chain: { themes: CHAIN, find: chains },
  "extra-move": { themes: CHAIN, find: goesAgain },
  "chain-order": { themes: { better: "chain" }, find: ordersChain },
  relays: { themes: CHAIN, find: relays },
  win: { themes: { played: "defence", better: "ending" }, find: wins },
  "later-capture": { themes: CAPTURE, needsProof: true, find: later(({ captured }) => captured) },
  "later-chain": { themes: CHAIN, needsProof: true, find: later(({ moves }) => moves) },
  swap: { themes: { played: "tempo", better: "tempo" }, find: swaps },
} satisfies Record<string, Pattern>;
