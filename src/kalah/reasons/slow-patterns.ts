import { HOUSES, seedsIn } from "../board.js";
import { type Game, legalMoves, type MoveReport, playAll } from "../game.js";
import { isAvalanche } from "../rules.js";
import { type Comparison, type LineName, otherLine } from "./comparison.js";
import { givenBy, type TurnFacts } from "./line.js";
import { DECISIVE, faded, firstTurn, LEAST, match, type Pattern } from "./pattern.js";

// The patterns whose cost reaches the stores only at the end of the game: hoarding and tempo.

type Find = Pattern["find"];

const BIG_HOUSE = 7;
/** Only in a row as bare as this does the number of houses decide who runs out first. */
const FEW_HOUSES = 3;
/** After this turn a sweep must be larger to count, because most games end with one of a few seeds. */
const NEAR = 4;
const LEAST_FAR_SWEEP = 4;
/** A sweep after this turn is too far off to teach anything about the move. */
const FARTHEST = 13;
/** A sweep is an outcome more than a cause, so it yields to a capture or a chain of about its size. */
const SWEEP_WEIGHT = 0.75;

/** The game ends on an empty row, and the gainer keeps at least twice as many leftovers as in the other line. */
const sweeps: Find = (comparison, line) => {
  const sweptIn = (each: LineName): number => {
    const ending = comparison[each].at(-1)?.after.ending;
    return ending?.reason === "empty-row" && ending.swept ? ending.leftovers[comparison.gainerIn(line)] : 0;
  };
  const [turn, seeds, other] = [comparison[line].length - 1, sweptIn(line), sweptIn(otherLine(line))];
  const least = Math.max(turn > NEAR ? LEAST_FAR_SWEEP : LEAST, other);
  return turn <= FARTHEST && seeds - other >= least
    ? match(faded(seeds - other, turn) * SWEEP_WEIGHT, { turn, seeds })
    : null;
};

const endsAtOnce: Find = (comparison, line) => {
  const sweep = sweeps(comparison, line);
  if (sweep?.facts.turn !== 0) return null;
  // If a chain ends the game, its length or its order may be the better reason.
  return match(comparison[line][0]?.moves === 1 ? DECISIVE : sweep.weight + 0.1, sweep.facts);
};

/** The played move stays in its row and fills no empty house, so it leaves fewer houses to play than the better one. */
const piles: Find = (comparison, line) => {
  const [played, better] = [comparison.played[0] as TurnFacts, comparison.better[0] as TurnFacts];
  const houses = ({ position }: Game): number =>
    HOUSES[comparison.mover].filter((house) => seedsIn(position.pits, house) > 0).length;
  const isQuiet = played.stored + played.given === 0 && !isAvalanche(comparison.game.rules);
  const isPiled = isQuiet && houses(played.after) < Math.min(houses(played.before), houses(better.after));
  const sweep = isPiled && houses(played.before) <= FEW_HOUSES && sweeps(comparison, line);
  return sweep ? match(sweep.weight + 1, sweep.facts) : null;
};

/** The seeds that the played move sows into the other row, and how many more that is than in the better turn. */
function giftOf({ game, played, better }: Comparison): { seeds: number; more: number; isBig: boolean } {
  const first = played[0]?.reports[0] as MoveReport;
  // In avalanche, the relays take seeds out of that row again.
  const seeds = isAvalanche(game.rules) ? 0 : givenBy(first);
  const isBig = first.kind === "sow" && first.sown.length >= BIG_HOUSE;
  return { seeds, more: seeds - (better[0] as TurnFacts).given, isBig };
}

const gives =
  (big: boolean): Find =>
  (comparison) => {
    const { seeds, more, isBig } = giftOf(comparison);
    if (isBig !== big || more < Math.min(LEAST, seeds) || more < 1) return null;
    return match(more * 0.9, { turn: 0, seeds });
  };

/** A gift is the cause that can be seen at once, and the sweep is what it leads to. */
const givesAndSweeps: Find = (comparison, line) => {
  const gift = gives(giftOf(comparison).isBig)(comparison, line);
  const sweep = sweeps(comparison, line);
  return gift && sweep && match(gift.weight + sweep.weight, sweep.facts);
};

/** The least that the mover can sow into the other row. */
function leastGift(game: Game): number {
  return Math.min(
    ...legalMoves(game).map((move) => givenBy(playAll(game, move).history.at(-1) as MoveReport)),
  );
}

/** The gainer's opponent comes to a turn in which every move hands over seeds, and does not in the other line. */
const squeezes: Find = (comparison, line) => {
  if (isAvalanche(comparison.game.rules)) return null;
  const forced = (each: LineName): { turn: number; seeds: number }[] =>
    comparison[each].flatMap(({ before }, turn) =>
      turn > 0 && turn % 2 !== firstTurn(line) ? { turn, seeds: leastGift(before) } : [],
    );
  const [worst] = forced(line).toSorted((a, b) => b.seeds - a.seeds);
  const givenIn = (each: LineName): number =>
    comparison[each].reduce((sum, { given }, turn) => sum + (turn % 2 === firstTurn(line) ? 0 : given), 0);
  const more = Math.min(
    (worst?.seeds ?? 0) - Math.max(0, ...forced(otherLine(line)).map(({ seeds }) => seeds)),
    givenIn(line) - givenIn(otherLine(line)),
  );
  return worst && more >= LEAST ? match(faded(more, worst.turn), worst) : null;
};

export const SLOW_PATTERNS = {
  "ends-early": { themes: { played: "ending" }, find: endsAtOnce },
  "ends-well": { themes: { better: "ending" }, find: endsAtOnce },
  gift: { themes: { played: "hoarding" }, needsProof: true, find: gives(false) },
  "big-house": { themes: { played: "hoarding" }, needsProof: true, find: gives(true) },
  "gift-runs-out": { themes: { played: "hoarding" }, needsProof: true, find: givesAndSweeps },
  feeds: { themes: { better: "hoarding" }, needsProof: true, find: givesAndSweeps },
  piles: { themes: { played: "tempo" }, needsProof: true, find: piles },
  "runs-out": { themes: { played: "tempo", better: "tempo" }, needsProof: true, find: sweeps },
  squeeze: { themes: { played: "tempo", better: "tempo" }, needsProof: true, find: squeezes },
} satisfies Record<string, Pattern>;
