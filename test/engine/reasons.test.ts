import { describe, expect, it } from "vitest";
import { whyBad, whyGood, whyNot } from "../../src/discord/ui/reasons.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { Budget } from "../../src/engine/budget.js";
import { findLines } from "../../src/engine/lines.js";
import { playedOut, valueOfMove } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { CATALOGS, LANGUAGES, TRANSLATORS } from "../../src/i18n/translate.js";
import { HOUSES, otherSeat, STORE, seedsInRow } from "../../src/kalah/board.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { legalMoves, newGame, playAll } from "../../src/kalah/game.js";
import { formatPosition } from "../../src/kalah/notation.js";
import { reasonFor, themeOf } from "../../src/kalah/reasons/reasons.js";
import { THEMES } from "../../src/kalah/reasons/themes.js";
import { allRuleSets, isAvalanche } from "../../src/kalah/rules.js";
import { sideToMove } from "../../src/kalah/sides.js";
import { gameOf } from "../support/games.js";

const budget = new Budget((nodes) => nodes / 1000);
const analyst = new Analyst(readBook(), budget);
const linesOf = (game, played, better, ms) =>
  findLines(analyst, { game, played, better, ms }, () => budget.now());
const nameOf = (seat) => (seat === "south" ? "Ann" : "Bob");
const english = { t: TRANSLATORS.en, textMode: false };
const inPlay = ({ position: { pits } }) => seedsInRow(pits, "south") + seedsInRow(pits, "north");

describe("a reason", () => {
  it.each([
    ["1,0,3,3,0,1/14/2,0,0,1,0,0/23 S", "A", "F", "A lets Bob capture 4."],
    ["2,11,2,2,0,1/12/0,0,1,1,2,0/14 S", "A", "F", "A lets Bob move twice and capture 13."],
    ["3,0,1,1,1,0/20/0,2,0,2,0,0/18 N", "b", "d", "b misses a capture. d captures 4."],
    ["0,0,1,6,2,1/18/1,1,1,0,1,0/16 S", "E", "F", "F before E gives 4 moves in a row, not 2."],
    [
      "0,0,0,1,1,0/18/0,3,2,4,4,1/14 S",
      "D",
      "E",
      "D piles seeds together, so Ann runs out of moves first. Bob keeps the last 13.",
    ],
    [
      "1,0,0,0,0,7/15/1,0,12,0,0,0/12 S",
      "F",
      "A",
      "F gives seeds away. Ann runs out first, and Bob keeps the last 17.",
    ],
    [
      "2,1,5,0,3,3/13/0,0,0,0,1,1/19 S",
      "F",
      "A",
      "F feeds Bob. After A, Bob runs out of seeds and Ann keeps the last 14.",
    ],
  ])("in %s, against %s and for %s, is: %s", (position, played, better, sentence) => {
    const game = gameOf({}, position);
    expect(whyBad(english, game, linesOf(game, played, better, 2000), nameOf).replaceAll("*", "")).toBe(
      sentence,
    );
  });

  it("does not say of a capture that it misses one", () => {
    const game = gameOf({}, "start", "CBcdAeAaFfFCFBbAfefaDdFEfcFB");
    expect(whyNot(english, game, linesOf(game, "a", "f", 2000), nameOf)).toBe(
      "**a** misses a bigger capture.",
    );
  });

  it("is told from the better move's side too", () => {
    const game = gameOf({}, "1,0,3,3,0,1/14/2,0,0,1,0,0/23 S");
    expect(whyGood(english, game, linesOf(game, "A", "F", 100), nameOf)).toBe(
      "**F** is better than **A**. **A** lets Bob capture 4.",
    );
  });

  it("claims nothing beyond the first round of lines that are not proven", () => {
    const game = gameOf({}, "0,0,0,1,1,0/18/0,3,2,4,4,1/14 S");
    const lines = linesOf(game, "D", "E", 2000);
    expect([reasonFor(game, lines).kind, reasonFor(game, { ...lines, proven: false })]).toEqual([
      "piles",
      null,
    ]);
  });

  it("names a swap that was allowed or missed", () => {
    const [before, offered] = ["C", "CF"].map((moves) => gameOf({ opening: "pie" }, "start", moves));
    const best = analyst.analyse(before, { ms: 50 }).best;
    expect(reasonFor(before, { played: "F*", better: `${best}c`, proven: false })).toMatchObject({
      kind: "swap",
      line: "played",
    });
    expect(whyGood(english, offered, { played: "a", better: "*", proven: false }, nameOf)).toBe(
      `**${english.t("button.swap")}** takes the better side from Ann.`,
    );
  });
});

/** A line's turns, each as the game before it and after each of its moves. It shares no counting with the source. */
function turnsIn(game, line) {
  const turns = [];
  let state = game;
  for (const move of line) {
    if (turns.length === 0 || sideToMove(turns.at(-1)[0]) !== sideToMove(state)) turns.push([state]);
    state = playAll(state, move);
    turns.at(-1).push(state);
  }
  return turns;
}

/** What the sentence of each kind tells a player. */
function claimsOf(game, lines, { line, turn, seeds, moves, other }) {
  const mover = game.position.turn;
  const gainer = line === "better" ? mover : otherSeat(mover);
  const loser = otherSeat(gainer);
  const states = turnsIn(game, lines[line])[turn];
  const [before, after] = [states[0], states.at(-1)];
  const last = after.history.at(-1);
  const swept = after.ending?.swept ? after.ending.leftovers[gainer] : 0;
  const stored = after.position.pits[STORE[gainer]] - before.position.pits[STORE[gainer]] - swept;
  const sownTo = (state, move, seat) =>
    playAll(state, move)
      .history.at(-1)
      .sown.filter((pit) => HOUSES[seat].includes(pit)).length;
  const gift = () => sownTo(game, lines.played[0], otherSeat(mover));
  const filled = ({ position }) => HOUSES[mover].filter((house) => position.pits[house] > 0).length;

  const isGainers = before.position.turn === gainer;
  const isAtOnce = isGainers && turn < 2;
  const isChain = states.length - 1 === moves && moves > 1;
  const captures = last.capture?.seeds === seeds - 1 && seeds > 1;
  const keeps = after.ending?.leftovers?.[loser] === 0 && swept === seeds && seeds > 1;
  const firstTurn = turnsIn(game, lines.played)[0];
  return {
    capture: () => isAtOnce && states.length === 2 && captures,
    "chain-capture": () => isAtOnce && isChain && captures,
    chain: () => isAtOnce && isChain && stored === seeds,
    "extra-move": () => isAtOnce && states[1].history.at(-1).extraMove,
    "chain-order": () =>
      isAtOnce &&
      isChain &&
      lines.better.slice(1, moves).includes(lines.played[0]) &&
      firstTurn.length - 1 === other &&
      other < moves,
    relays: () => isAtOnce && stored === seeds,
    win: () => isAtOnce && winnerOf(after.position) === gainer,
    "later-capture": () => lines.proven && isGainers && captures,
    "later-chain": () => lines.proven && isGainers && isChain,
    swap: () => turn < 2 && last.kind === "swap",
    "ends-early": () => turn === 0 && keeps,
    "ends-well": () => turn === 0 && keeps,
    gift: () => lines.proven && gift() === seeds && seeds > 0,
    "big-house": () => gift() === seeds && game.position.pits[firstTurn[1].history.at(-1).house] >= 7,
    "gift-runs-out": () => lines.proven && gift() > 0 && keeps,
    feeds: () => lines.proven && gift() > 0 && keeps,
    piles: () => lines.proven && filled(firstTurn[1]) < filled(game) && keeps,
    "runs-out": () => lines.proven && keeps,
    squeeze: () =>
      lines.proven &&
      before.position.turn === loser &&
      seeds > 1 &&
      Math.min(...legalMoves(before).map((move) => sownTo(before, move, gainer))) === seeds,
  };
}

describe("in every rule set", () => {
  const random = seededRandom(26);
  const worth = (game, move, ms) =>
    valueOfMove(playedOut(game), move, (next) => analyst.analyse(next, { ms }));

  /** A position of a random game: mostly a late one, whose lines are proven, and sometimes an early one. */
  function positionIn(rules) {
    const most = random() < 0.2 ? 100 : 6 + random() * 12;
    for (let game = newGame(rules); ; game = playAll(game, pick(legalMoves(game), random))) {
      if (!game.position.turn) game = newGame(rules);
      if (inPlay(game) <= most && legalMoves(game).length > 1 && random() < 0.5) return game;
    }
  }

  /** A close ending with bare rows, which random games seldom reach. */
  function endingIn(rules) {
    const row = () => Array.from({ length: 6 }, () => pick([0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 7], random)).join();
    const game = gameOf(rules, `${row()}/15/${row()}/15 ${pick(["S", "N"], random)}`);
    return inPlay(game) <= 16 && legalMoves(game).length > 1 ? game : endingIn(rules);
  }

  function* comparisons() {
    // Few rule sets are avalanche, and it has a reason of its own.
    const ruleSets = allRuleSets().flatMap((rules) => Array(isAvalanche(rules) ? 4 : 1).fill(rules));
    // A move that ends the game too soon is too rare to leave to chance.
    const rare = gameOf({}, "0,0,0,3,1,0/19/0,0,0,0,2,3/17 S");
    for (const game of [rare, ...ruleSets.flatMap((rules) => [positionIn(rules), endingIn(rules)])]) {
      const ms = inPlay(game) > 18 ? 0.3 : 5;
      const values = legalMoves(game).map((move) => ({ move, ...worth(game, move, ms) }));
      const [best, ...others] = values.sort((a, b) => b.value - a.value);
      for (const { move } of others.filter(({ value }) => value < best.value).slice(0, 2))
        yield { game, lines: linesOf(game, move, best.move, ms) };
    }
  }

  it("each reason's facts hold when its line is replayed, and a proven line is best play to the end", () => {
    const [kinds, themes] = [new Set(), new Set()];
    for (const { game, lines } of comparisons()) {
      const where = JSON.stringify([game.rules, formatPosition(game.position), lines]);
      for (const line of lines.proven ? [lines.played, lines.better] : []) {
        const [mover, { position, history }] = [game.position.turn, playAll(game, line)];
        const lead = position.pits[STORE[mover]] - position.pits[STORE[otherSeat(mover)]];
        const { value, exact } = worth(game, line[0], 10);
        expect(position.turn, where).toBeNull();
        if (!exact || history.slice(game.history.length).some(({ kind }) => kind === "swap")) continue;
        if (game.rules.finish === "play-out") expect(lead, where).toBe(value);
        else expect(Math.sign(lead), where).toBe(Math.sign(value));
      }

      const reason = reasonFor(game, lines);
      if (!reason) continue;
      expect(claimsOf(game, lines, reason)[reason.kind](), where + JSON.stringify(reason)).toBe(true);
      const t = TRANSLATORS[pick(LANGUAGES, random)];
      expect(whyBad({ t, textMode: false }, game, lines, nameOf)).not.toMatch(/\{\{|\b[01]\b/);
      const better = `**${lines.better[0]}**`;
      expect(whyNot(english, game, lines, nameOf), where).not.toContain(better);
      kinds.add(reason.kind);
      themes.add(themeOf(reason));
    }
    // The sample must reach every sentence, or a false one could pass.
    const told = Object.keys(CATALOGS.en).flatMap(
      (key) => /^reason\.(?!missed-)(?:own-)?([a-z-]+)/.exec(key)?.[1] ?? [],
    );
    expect(told.filter((kind) => !kinds.has(kind))).toEqual(["avoided", "twice", "times"]);
    expect([...themes].sort()).toEqual([...THEMES].sort());
  }, 120_000);
});
