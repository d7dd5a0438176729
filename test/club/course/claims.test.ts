import { expect, it } from "vitest";
import { attemptAt } from "../../../src/club/course/attempt.js";
import { bookMargin } from "../../../src/club/course/best-play.js";
import { PAGES } from "../../../src/club/course/lessons.js";
import { bestCapture, captured, extraMoves, runsFrom } from "../../../src/club/course/turns.js";
import { ideaText } from "../../../src/discord/features/learning/page-text.js";
import { TRANSLATORS } from "../../../src/i18n/translate.js";
import { facing, HOUSES, ownerOf, seedsInRow } from "../../../src/kalah/board.js";
import { winnerOf } from "../../../src/kalah/ending.js";
import { playAll, replay } from "../../../src/kalah/game.js";
import { solutionsOf, triesOn } from "./walk.js";

// Each page's words, and what must be so on its board for them to be true. proofs.test.ts proves the moves' values.

const [A, D, F] = [0, 3, 5];
const across = ({ sown, seat }) => sown.filter((pit) => ownerOf(pit) !== seat).length;
const readyIn = (game) => extraMoves(game).map(({ history }) => history.at(-1).house);

/** What the claims are about. `moves` are the learner's in the page's first solution. */
function factsOf(page) {
  const { start } = page;
  const { pits, turn } = start.position;
  const tries = triesOn(page);
  const solutions = solutionsOf(page);
  const end = attemptAt(page, solutions[0]).game;
  const history = end.history.slice(start.history.length);
  const misses = tries
    .filter(({ attempt }) => attempt.miss)
    .map((each) => ({ ...each, ...each.attempt.miss }));
  return {
    ...{ start, pits, solutions, end, history, misses },
    moves: history.filter(({ seat }) => seat === turn),
    rights: tries.filter(({ attempt }) => !attempt.miss),
    firstMisses: misses.filter(({ attempt }) => attempt.made === ""),
    passed: { ...start, position: { pits, turn: "north" } },
    big: pits.indexOf(Math.max(...HOUSES.south.map((house) => pits[house]))),
  };
}

const has = (misses, kind, count) =>
  misses.some((miss) => miss.kind === kind && (!count || miss.count === count));
const fillsNext = ({ moves }) =>
  moves.slice(1).every(({ house }, index) => moves[index].sown.includes(house));
const nearestFirst = ({ rights, misses }) =>
  has(misses, "overfills") &&
  rights.every(({ game, after }) => after.history.at(-1).house === Math.max(...readyIn(game)));
const isLap = ({ moves }) => across(moves.at(-1)) === 6 && moves.at(-1).capture !== null;
const starves = ({ moves, end }) =>
  moves.every((move) => across(move) === 0) && end.ending.emptyRow === "north";
const hoards = (facts) =>
  starves(facts) &&
  facts.pits[facts.big] >= 6 &&
  facts.moves.every(({ house }) => house !== facts.big) &&
  facts.firstMisses.some(
    ({ after, kind, count }) => after.history[0].house === facts.big && kind === "feeds" && count >= 5,
  );
const outwaits = ({ history, misses }) =>
  misses.every(({ kind }) => kind === "hurried") &&
  history.some((move) => move.seat === "north" && across(move) > 0);
const threatOf = ({ passed }) => bestCapture(passed).history;
const firstTurns = ({ start }) => runsFrom(replay(start)).filter(({ position }) => position.turn === "north");

const CLAIMS = {
  "rules.1": ["Pick any house", ({ solutions }) => solutions.length === 6],
  "rules.2": [
    "Three seeds, three steps",
    ({ moves, solutions }) => solutions.length === 1 && moves[0].sown.length === 3,
  ],
  "rules.3": [
    "Capture the 7** in 🔴\u00a0c, opposite your D",
    ({ moves: [{ capture, landing }] }) => capture.seeds === 7 && landing === D,
  ],
  "rules.4": ["keeps the seeds left in their row", ({ end }) => end.ending.leftovers.north > 0],
  "avalanche.1": [
    "B made three in D",
    ({ solutions, moves: [{ relays }] }) =>
      `${solutions} ${relays[0].house} ${relays[0].seeds}` === `B ${D} 3`,
  ],
  "counting.1": [
    "F is 1 step from your store, E is 2, and so on back to A at 6",
    ({ start }) =>
      readyIn({ ...start, position: { pits: [6, 5, 4, 3, 2, 1, 0, 4, 4, 4, 4, 4, 7, 0], turn: "south" } })
        .length === 6,
  ],
  "counting.2": [
    "One seed too many or too few",
    ({ misses }) => has(misses, "short", 1) && has(misses, "past", 1),
  ],
  "counting.3": [
    "One reaches their store exactly. Drop a seed in it",
    ({ passed, moves }) => readyIn(passed).length === 1 && moves[0].sown.includes(readyIn(passed)[0]),
  ],
  "chains.1": [
    "give another house just the right number",
    (facts) => readyIn(facts.start).length === 1 && fillsNext(facts),
  ],
  "chains.2": [
    "one seed short, and sow through it",
    (facts) => has(facts.firstMisses, "short", 1) && fillsNext(facts),
  ],
  "chains.3": [
    "much longer than it first looks",
    ({ start, moves }) => readyIn(start).length === 1 && moves.length >= 4,
  ],
  "order.1": [
    "Two houses end in your store",
    (facts) => readyIn(facts.start).length === 2 && nearestFirst(facts),
  ],
  "order.2": [
    "F needs just one seed to go again. So you can play it more than once",
    (facts) => facts.moves.filter(({ house }) => house === F).length > 1 && nearestFirst(facts),
  ],
  "order.3": ["from your store backwards", nearestFirst],
  "captures.1": [
    "an empty house of yours with seeds opposite",
    ({ pits, moves: [{ landing }] }) => pits[landing] === 0 && pits[facing(landing)] > 0,
  ],
  "captures.2": [
    "a bigger one",
    ({ start, end, misses }) => has(misses, "small") && captured(bestCapture(start)) === captured(end),
  ],
  "captures.3": [
    "An extra move can make one",
    ({ moves: [first, second] }) => second.landing === first.house,
  ],
  "dodging.1": ["move yours away", (facts) => threatOf(facts)[0].capture.from === facts.moves[0].house],
  "dodging.2": [
    "drop a seed into the empty house",
    (facts) => {
      const [{ landing, capture }] = threatOf(facts);
      return (
        facts.pits[landing] === 0 &&
        facts.moves[0].sown.includes(landing) &&
        facts.moves[0].house !== capture.from
      );
    },
  ],
  "dodging.3": [
    "empty a house, and then land in it",
    (facts) =>
      threatOf(facts)[1].landing === threatOf(facts)[0].house &&
      facts.misses.every(({ reply }) => reply.length > 1),
  ],
  "laps.1": ["round the board and back into your row", isLap],
  "laps.2": [
    "Exactly 13 seeds make a full lap and end in the house they left. It's empty, so that always captures",
    ({ start, moves }) =>
      moves[0].sown.length === 13 &&
      [..."ABCDEF"].every((move, house) => {
        // An empty row opposite is the hardest case for a capture.
        const pits = start.position.pits.map((_, pit) => (pit === house ? 13 : 0));
        const [{ landing, capture }] = playAll({ ...start, position: { pits, turn: "south" } }, move).history;
        return landing === house && capture !== null;
      }),
  ],
  "laps.3": [
    "one seed short of a capture? Top it up with an extra move",
    (facts) => isLap(facts) && facts.moves[1].sown.length === facts.pits[facts.moves[1].house] + 1,
  ],
  "hoarding.1": ["Sowing a big house gives many away, so keep it", hoards],
  "hoarding.2": [
    "add to your big house",
    (facts) => hoards(facts) && facts.moves[0].sown.includes(facts.big),
  ],
  "hoarding.3": [
    "only while you have other moves",
    (facts) => hoards(facts) && has(facts.firstMisses, "hurried"),
  ],
  "starving.1": [
    "almost empty. Sow nothing into it",
    (facts) => seedsInRow(facts.pits, "north") === 1 && starves(facts) && has(facts.misses, "feeds"),
  ],
  "starving.2": [
    "the seeds that go past it",
    (facts) => starves(facts) && facts.misses.every(({ kind }) => kind === "feeds"),
  ],
  "starving.3": [
    "Even an extra move is wrong if you then have to feed",
    (facts) =>
      starves(facts) &&
      facts.firstMisses.some(
        ({ after }) =>
          after.history[0].extraMove &&
          runsFrom(after).every(({ history }) => history.at(-1).extraMove || across(history.at(-1)) > 0),
      ),
  ],
  "tempo.1": [
    "has to give you seeds. Play the house nearest your store first",
    (facts) =>
      outwaits(facts) &&
      facts.firstMisses.every(({ after }) => after.history[0].house < facts.moves[0].house),
  ],
  "tempo.2": ["leaves you the most waiting moves", outwaits],
  "tempo.3": [
    "Keep them apart",
    (facts) =>
      outwaits(facts) &&
      facts.pits[facts.big] === 1 &&
      facts.misses.every(({ after }) => after.position.pits.slice(A, F + 1).includes(2)),
  ],
  "ending.1": [
    "last seed wins you your whole row too",
    ({ pits, moves, end }) =>
      seedsInRow(pits, "north") === 1 && moves[0].capture !== null && end.ending.leftovers.south > 0,
  ],
  "ending.2": [
    "the quick finish is only a draw",
    ({ start, misses: [{ kind, lines }] }) =>
      kind === "ends" && winnerOf(playAll(start, lines.played).position) === "draw",
  ],
  "ending.3": [
    "Even a capture can lose, if it empties your row",
    ({ start, misses: [{ kind, lines }] }) => {
      const lost = playAll(start, lines.played);
      return kind === "ends" && captured(lost) > 0 && winnerOf(lost.position) === "north";
    },
  ],
  "opening.1": [
    "Start with the extra move. Then empty the house next to your store",
    ({ solutions }) => `${solutions}` === "CF",
  ],
  "opening.2": [
    "didn't touch your row, so the same start works",
    ({ start, solutions }) => across(start.history[0]) === 0 && `${solutions}` === "cf",
  ],
  "opening.3": [
    "handed you a second extra move",
    ({ start }) => readyIn(start).length === 2 && start.history[0].sown.includes(readyIn(start)[0]),
  ],
  "pie.1": [
    "Moving first is a big help",
    ({ start, solutions }) => bookMargin(replay(start), "south") === 8 && `${solutions}` === "*",
  ],
  "pie.2": [
    "A start that stores nothing is weak",
    (facts) =>
      facts.pits[6] === 0 &&
      firstTurns(facts).every((game) => game.position.pits[6] > 0 || bookMargin(game, "south") <= -10),
  ],
  "pie.3": ["from the middle of your row", ({ solutions }) => `${solutions}` === "CB,CD,D"],
};

it.each(PAGES.map((page) => [`${page.lesson}.${page.index + 1}`, page]))(
  "%s shows what it says",
  (key, page) => {
    const [words, holds] = CLAIMS[key];
    const render = { t: TRANSLATORS.en, textMode: false };
    const said = ["", solutionsOf(page)[0]].map((moves) => ideaText(render, attemptAt(page, moves)));
    expect(said.join()).toContain(words);
    expect(holds(factsOf(page))).toBe(true);
  },
);
