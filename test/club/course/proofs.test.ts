import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { COURSE_FILE, linesAt } from "../../../src/club/course/best-play.js";
import { lessonFor, PAGES } from "../../../src/club/course/lessons.js";
import { Analyst } from "../../../src/engine/analyst.js";
import { readBook } from "../../../src/engine/book.js";
import { Budget } from "../../../src/engine/budget.js";
import { playedOut, valueOfMove } from "../../../src/engine/opening.js";
import { HOUSES, otherSeat, ownerOf, STORE } from "../../../src/kalah/board.js";
import { winnerOf } from "../../../src/kalah/ending.js";
import { legalMoves, playAll } from "../../../src/kalah/game.js";
import { formatPosition } from "../../../src/kalah/notation.js";
import { THEMES } from "../../../src/kalah/reasons/themes.js";
import { triesOn } from "./walk.js";

// Time is counted in nodes, so that a slow machine gets the same answers.
const analyst = new Analyst(readBook(), new Budget((nodes) => nodes / 1000));

/** The mover's final margin with best play, which must be proven. */
function marginOf(game, move) {
  const { value, exact } = valueOfMove(playedOut(game), move, (next) =>
    analyst.analyse(next, { ms: 20_000 }),
  );
  expect(exact).toBe(true);
  return value;
}

const withoutPie = (game) => ({ ...game, rules: { ...game.rules, opening: "free" }, stage: "open" });
const last = (game) => game.history.at(-1);

/** Counts waiting moves by the plain rules, handing the turn straight back each time. */
function waits(game) {
  const own = { ...playedOut(game), position: { ...game.position, turn: "south" } };
  const counts = legalMoves(own)
    .map((move) => playAll(own, move))
    .filter((next) => last(next).sown.every((pit) => ownerOf(pit) === "south"))
    .map((next) => {
      const { house, sown, landing } = last(next);
      const pits = game.position.pits.map((seeds, pit) => (pit === house ? 0 : seeds + sown.includes(pit)));
      return Number(landing !== STORE.south) + waits({ ...game, position: { pits } });
    });
  return Math.max(0, ...counts);
}

/** For each kind of answer, whether what it says is so. */
function factsOf({ game, move, after, attempt }) {
  const { count, most, house, reply, lines } = attempt.miss;
  const { pits, turn: seat } = game.position;
  const report = last(after);
  const past = () => pits[report.house] - (STORE[seat] - report.house);
  const endsIn = () => report.landing === house && !report.capture && !report.extraMove;
  const margin = () => marginOf(withoutPie(game), move) + 0;
  const start = () => analyst.analyse(withoutPie(game), { ms: 1 }).value;
  const end = () => playAll(game, lines.played);
  return {
    short: () => past() === -count,
    past: () => past() === count && !report.extraMove,
    small: () => report.capture.seeds + 1 === count && count < attempt.page.goal.seeds,
    stops: () => endsIn() && after.position.pits[house] === 1,
    across: () => endsIn() && ownerOf(house) !== seat,
    occupied: () => endsIn() && HOUSES[seat].includes(house) && pits[house] > 0,
    unopposed: () => endsIn() && pits[house] === 0 && after.position.pits[12 - house] === 0,
    overfills: () => report.extraMove && after.position.pits[house] === STORE[seat] - house + 1,
    extra: () => !report.extraMove && last(playAll(after, reply)).extraMove,
    threat: () => !report.extraMove && last(playAll(after, reply)).capture.from === house,
    feeds: () => report.sown.filter((pit) => HOUSES[otherSeat(seat)].includes(pit)).length === count,
    hurried: () =>
      waits(after) === count && count < most && waits(playAll(game, lines.better.charAt(0))) === most,
    ends: () =>
      legalMoves(after).length === 1 &&
      lines.played.length === 2 &&
      end().ending.emptyRow === seat &&
      end().ending.leftovers.north === count,
    "no-win": () => winnerOf(end().position) !== seat,
    "wins-less": () => margin() === count && count < start(),
    draws: () => margin() === 0,
    loses: () => margin() === -count,
    "too-strong": () => margin() === count && marginOf(game, move) === -count,
    "too-weak": () => margin() === -count,
    "no-swap": () => start() === -count,
    "bad-swap": () => start() === count && game.position.pits[STORE[otherSeat(seat)]] === 0,
  };
}

describe.each(PAGES.map((page) => [page.lesson, page.index + 1, page]))("%s, page %i", (lesson, _, page) => {
  const tries = triesOn(page);
  const wrong = tries.filter(({ attempt }) => attempt.miss);

  it("can be solved, and says only what is true of a wrong move", () => {
    expect(tries.some(({ attempt }) => attempt.solved)).toBe(true);
    for (const each of wrong) {
      const { miss, game } = each.attempt;
      expect(factsOf(each)[miss.kind](), JSON.stringify(miss)).toBe(true);
      expect(game).toEqual(each.game);
    }
  });

  // The rules' pages ask what a move does, and not which is best.
  if (lesson === "rules" || lesson === "avalanche") return;

  it("accepts the best move, and refuses none that is as good as one that it accepts", () => {
    expect(wrong.length).toBeGreaterThan(0);
    for (const { game, move, attempt } of tries) {
      const margin = marginOf(game, move);
      const best = Math.max(...legalMoves(game).map((each) => marginOf(game, each)));
      const isRight = {
        best: margin === best,
        level: margin >= -2,
        // Any house will do, when the question is only whether to swap.
        swap: (move === "*") === (game.stage === "swap-offered" && marginOf(game, "*") === best),
      }[page.goal.kind];
      expect(!attempt.miss, `${move} in ${formatPosition(game.position)}`).toBe(isRight ?? margin > 0);
    }
  });

  if (page.goal.kind !== "win") return;

  it("has lines that go to the end with the best result for both sides", () => {
    for (const { game, move } of tries) {
      const line = linesAt(game)[move];
      const result = Math.sign(marginOf(game, move));
      expect(winnerOf(playAll(game, line).position)).toBe(["north", "draw", "south"][result + 1]);
      for (let made = 1; made < line.length; made++) {
        const next = playAll(game, line.slice(0, made));
        const sign = next.position.turn === "south" ? 1 : -1;
        expect(sign * Math.sign(marginOf(next, line[made])) + 0).toBe(result + 0);
      }
    }
  });
});

it("ships lines for no position that a learner cannot reach", () => {
  const reached = PAGES.filter(({ goal }) => goal.kind === "win")
    .flatMap((page) => triesOn(page))
    .map(({ game }) => formatPosition(game.position));
  expect(new Set(Object.keys(JSON.parse(readFileSync(COURSE_FILE, "utf8"))))).toEqual(new Set(reached));
});

it("has a lesson for every theme", () => {
  expect(THEMES.map(lessonFor)).toEqual(["captures", "dodging", "chains", "hoarding", "tempo", "ending"]);
});
