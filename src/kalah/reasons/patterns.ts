import { otherSeat, seedsInRow } from "../board.js";
import { winnerOf } from "../ending.js";
import { type Game, legalMoves, type MoveReport, playAll } from "../game.js";
import { isAvalanche } from "../rules.js";
import { type Comparison, type Facts, type LineName, otherLine } from "./comparison.js";
import { givenBy, type TurnFacts } from "./line.js";
import type { Theme } from "./themes.js";

// A pattern is something that happens in one line and not in the other. Most come in pairs: what the played move
// allows the opponent is what a better move would get the mover.

interface Match {
  readonly facts: Facts;
  /** About how many seeds it explains, with less for what is further off. The heaviest match is the reason. */
  readonly weight: number;
}

type Find = (comparison: Comparison, line: LineName) => Match | null;

/** The least difference between the lines that is worth a sentence, in seeds. */
const LEAST = 2;
const LEAST_CAPTURE = 3;
const BIG_HOUSE = 7;
/** The last turn in which a capture is still blamed on the first move. */
const HORIZON = 7;
/** What a gain weighs for each round that it lies ahead. */
const FADING = 0.75;
/** Outweighs any count of seeds. */
const DECISIVE = 100;

/** The turn in which a line's gainer first moves. */
const firstTurn = (line: LineName): number => (line === "better" ? 0 : 1);
const match = (weight: number, facts: Facts): Match => ({ weight, facts });

/** How many more seeds a turn stores than in the other line, unless the difference is made up at once. */
function edgeAt(comparison: Comparison, line: LineName, turn: number): number {
  const more = (comparison[line][turn]?.stored ?? 0) - (comparison[otherLine(line)][turn]?.stored ?? 0);
  return Math.min(more, comparison.gapAfter(turn + 1));
}

/** The gainer's first turn, if it stores more than in the other line. */
function goodTurn(
  comparison: Comparison,
  line: LineName,
): (TurnFacts & { turn: number; edge: number; rival: TurnFacts | undefined }) | null {
  const turn = firstTurn(line);
  const [facts, edge] = [comparison[line][turn], edgeAt(comparison, line, turn)];
  return facts && edge >= 1 ? { ...facts, turn, edge, rival: comparison[otherLine(line)][turn] } : null;
}

const wins: Find = (comparison, line) => {
  const turn = firstTurn(line);
  const winsIn = (each: LineName, by: number): boolean =>
    comparison[each]
      .slice(0, by + 1)
      .some(({ after }) => winnerOf(after.position) === comparison.gainerIn(line));
  const facts = comparison[line][turn];
  if (!facts || !winsIn(line, turn) || winsIn(otherLine(line), turn + 1)) return null;
  // A capture or an empty row says more than that the game was won.
  return match(LEAST, { turn });
};

const captures =
  (inChain: boolean): Find =>
  (comparison, line) => {
    const good = goodTurn(comparison, line);
    if (!good || good.moves > 1 !== inChain || good.edge < LEAST) return null;
    const { turn, moves, captured, edge, rival } = good;
    return captured > (rival?.captured ?? 0) ? match(edge + 1, { turn, moves, seeds: captured }) : null;
  };

const chains: Find = (comparison, line) => {
  const good = goodTurn(comparison, line);
  if (!good || good.moves <= (good.rival?.moves ?? 1) || good.stored < LEAST) return null;
  return match(good.edge + 0.5, { turn: good.turn, moves: good.moves, seeds: good.stored });
};

/** Both moves earn another, and the better one also keeps the played house for later in the same turn. */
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

/** A later turn of the gainer's, with much more of something than any of theirs in the other line up to a round after. */
const later =
  (count: (turn: TurnFacts) => number, least: number): Find =>
  (comparison, line) => {
    const matches = comparison[line].flatMap((facts, turn) => {
      const round = (turn - firstTurn(line)) / 2;
      if (!Number.isInteger(round) || round < 1 || turn > HORIZON || count(facts) < least) return [];
      const rivals = comparison[otherLine(line)].filter(
        (_, each) => each % 2 === turn % 2 && each <= turn + 2,
      );
      const more = count(facts) - Math.max(0, ...rivals.map(count));
      const edge = Math.min(more, comparison.gapAfter(turn + 1));
      const seeds = facts.captured > 0 && count(facts) === facts.captured ? facts.captured : facts.stored;
      return edge >= LEAST ? match(edge * FADING ** round, { turn, seeds, moves: facts.moves }) : [];
    });
    return matches.toSorted((a, b) => b.weight - a.weight)[0] ?? null;
  };

/** The seeds that the line's gainer sweeps up because the other row is empty. */
function sweptIn(comparison: Comparison, line: LineName, gainer = comparison.gainerIn(line)): number {
  const ending = comparison[line].at(-1)?.after.ending;
  return ending?.reason === "empty-row" && ending.swept ? ending.leftovers[gainer] : 0;
}

/** The game ends on an empty row, in the first turn or later, and the line's gainer keeps the seeds that are left. */
const sweeps =
  (atOnce: boolean): Find =>
  (comparison, line) => {
    const turn = comparison[line].length - 1;
    const seeds = sweptIn(comparison, line);
    const more = seeds - sweptIn(comparison, otherLine(line), comparison.gainerIn(line));
    if ((turn === 0) !== atOnce || more < LEAST) return null;
    return match(atOnce ? DECISIVE : more * Math.max(FADING ** Math.floor(turn / 2), 0.4), { turn, seeds });
  };

/** Whether the played turn sowed more into the opponent's row than the better one, with nothing to show for it. */
function giftOf(comparison: Comparison): number {
  const [played, better] = [comparison.played[0] as TurnFacts, comparison.better[0] as TurnFacts];
  const held = (line: LineName): number =>
    seedsInRow((comparison[line][0] as TurnFacts).after.position.pits, otherSeat(comparison.mover));
  return isAvalanche(comparison.game.rules)
    ? 0
    : Math.min(played.given - better.given, held("played") - held("better"));
}

const gives =
  (big: boolean): Find =>
  (comparison) => {
    const first = comparison.played[0]?.reports[0];
    if (first?.kind !== "sow" || first.sown.length >= BIG_HOUSE !== big) return null;
    const [seeds, other] = [givenBy(first), (comparison.better[0] as TurnFacts).given];
    const more = Math.min(giftOf(comparison), seeds - other);
    if (more < 1 || (other > 0 && more < LEAST)) return null;
    return match(more * 0.9, { turn: 0, seeds, other, moves: first.sown.length });
  };

/** The least that the mover can sow into the other row. */
function leastGift(game: Game): number {
  return Math.min(
    ...legalMoves(game).map((move) => givenBy(playAll(game, move).history.at(-1) as MoveReport)),
  );
}

/** The gainer's opponent comes to a turn in which every move hands over seeds, and does not in the other line. */
const forcesGift: Find = (comparison, line) => {
  if (isAvalanche(comparison.game.rules)) return null;
  const forced = (each: LineName): { turn: number; seeds: number }[] =>
    comparison[each]
      .map(({ before }, turn) => ({ turn, seeds: turn % 2 === firstTurn(line) ? 0 : leastGift(before) }))
      .filter(({ turn }) => turn > 0);
  const [worst] = forced(line).toSorted((a, b) => b.seeds - a.seeds);
  const more = (worst?.seeds ?? 0) - Math.max(0, ...forced(otherLine(line)).map(({ seeds }) => seeds));
  if (!worst || more < LEAST) return null;
  return match(more * Math.max(FADING ** Math.floor(worst.turn / 2), 0.4), worst);
};

const swaps: Find = (comparison, line) => {
  const turn = firstTurn(line);
  const swapsIn = (each: LineName): boolean => comparison[each][turn]?.reports[0]?.kind === "swap";
  return swapsIn(line) && !swapsIn(otherLine(line)) ? match(DECISIVE, { turn }) : null;
};

interface Pattern {
  readonly line: LineName;
  readonly theme: Theme;
  find(comparison: Comparison): Match | null;
}

/** What is seen in the first round holds whoever plays best. Anything further off is claimed only of proven lines. */
function pattern(line: LineName, theme: Theme, find: Find, needs?: "proof"): Pattern {
  const applies = ({ proven, hasSwap }: Comparison): boolean =>
    (proven || !needs) && (!hasSwap || find === swaps);
  return { line, theme, find: (comparison) => (applies(comparison) ? find(comparison, line) : null) };
}

const laterCapture = later(({ captured }) => captured, LEAST_CAPTURE);
const laterChain = later(({ moves, stored, captured }) => (moves > 2 ? stored - captured : 0), LEAST_CAPTURE);

export const PATTERNS = {
  "capture-allowed": pattern("played", "defence", captures(false)),
  "capture-missed": pattern("better", "capture", captures(false)),
  "chain-capture-allowed": pattern("played", "defence", captures(true)),
  "chain-capture-missed": pattern("better", "capture", captures(true)),
  "chain-allowed": pattern("played", "defence", chains),
  "chain-missed": pattern("better", "chain", chains),
  "chain-order": pattern("better", "chain", ordersChain),
  "relays-allowed": pattern("played", "defence", relays),
  "relays-missed": pattern("better", "chain", relays),
  "win-allowed": pattern("played", "defence", wins),
  "win-missed": pattern("better", "ending", wins),
  "ended-early": pattern("played", "ending", sweeps(true)),
  "ending-missed": pattern("better", "ending", sweeps(true)),
  "later-capture-allowed": pattern("played", "defence", laterCapture, "proof"),
  "later-capture-missed": pattern("better", "capture", laterCapture, "proof"),
  "later-chain-allowed": pattern("played", "defence", laterChain, "proof"),
  "later-chain-missed": pattern("better", "chain", laterChain, "proof"),
  gift: pattern("played", "hoarding", gives(false), "proof"),
  "big-house": pattern("played", "hoarding", gives(true), "proof"),
  "out-of-moves": pattern("played", "tempo", sweeps(false), "proof"),
  "starving-missed": pattern("better", "ending", sweeps(false), "proof"),
  "forced-gift": pattern("played", "tempo", forcesGift, "proof"),
  "squeeze-missed": pattern("better", "tempo", forcesGift, "proof"),
  "swap-allowed": pattern("played", "tempo", swaps),
  "swap-missed": pattern("better", "tempo", swaps),
};
