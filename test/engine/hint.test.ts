import { describe, expect, it } from "vitest";
import { judgeGame } from "../../src/club/computer/hinted.js";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { findHint } from "../../src/engine/hint.js";
import { housesOf, seedsInPlay } from "../../src/engine/houses.js";
import { chooseMove } from "../../src/engine/levels.js";
import { seededRandom } from "../../src/engine/random.js";
import { reviewGame, reviewMoves } from "../../src/engine/review.js";
import { decidingMove } from "../../src/engine/story.js";
import { studyPosition } from "../../src/engine/study.js";
import { accuracyOf } from "../../src/engine/verdicts.js";
import { winningMove } from "../../src/kalah/finish.js";
import { legalMoves, playAll } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { statesOf } from "../../src/kalah/states.js";
import { gameOf } from "../support/games.js";

/** Time is counted in nodes, so that nothing here depends on the machine. */
function engine() {
  const budget = new Budget((nodes) => nodes / 1000);
  const [analyst, now] = [new Analyst(new Map(), budget), () => budget.now()];
  return { analyst, now, hint: (game, ms = 700) => findHint(analyst, { game, ms }, now) };
}

const [adviser, judge] = [engine(), engine()];
const study = (game) => studyPosition(judge.analyst, { game, ms: 60_000 });

function playedBy(start, choose) {
  let game = start;
  while (game.position.turn) game = playAll(game, choose(game));
  return game;
}

describe("a hint", () => {
  it("does not settle for a win that gives 10 seeds away", () => {
    const game = gameOf({}, "1,2,0,0,0,1/13/2,4,3,0,1,0/21 N");
    const { move, guess } = adviser.hint(game);
    expect([move, guess]).toEqual([study(game).line[0], false]);
    expect(move).not.toBe("e");
  });

  it("is a best move in small won positions, and explains it only beside a worse one", () => {
    const random = seededRandom(7);
    const small = Array.from({ length: 30 }, () =>
      statesOf(playedBy(gameOf(), (game) => chooseMove(judge.analyst, game, 2, 0, random))),
    )
      .flat()
      .filter((game) => legalMoves(game).length > 1 && !winningMove(game))
      .filter(({ position }) => seedsInPlay(housesOf(position, "south")) <= 16);
    const won = small.map((game) => ({ game, ...study(game) })).filter(({ best }) => best.value > 0);
    expect(won.length).toBeGreaterThan(30);
    const explained = won.filter(({ game, moves, best }) => {
      const { move, guess, lines } = adviser.hint(game);
      const worth = (each) => moves.find(({ move }) => move === each).value;
      expect([worth(move), guess]).toEqual([best.value, false]);
      if (lines) expect([lines.better[0], worth(lines.played[0]) < best.value]).toEqual([move, true]);
      return lines;
    });
    expect(explained.length).toBeGreaterThan(5);
  });

  it("takes a win at once, as the study board and the review do", () => {
    const game = gameOf({}, "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S");
    expect([adviser.hint(game).move, study(game).line[0]]).toEqual(["F", "F"]);
    const [verdict] = reviewMoves(judge.analyst, { game: playAll(game, "F"), ms: 100 }, judge.now);
    expect(verdict).toMatchObject({ best: "F", cost: 0, mistake: false });
  });

  it("is a guess where nothing can be proven", () => {
    expect(adviser.hint(gameOf({ seeds: 6 }), 20).guess).toBe(true);
  });
});

it("finds no mistake in games played by hasty hints alone, however deep the review", () => {
  const random = seededRandom(3);
  const ruleSets = [{}, { opening: "pie" }, { capture: "empty", finish: "play-out" }];
  const verdicts = ruleSets.flatMap((rules) => {
    const hinted = [];
    const game = playedBy(gameOf({ seeds: 3, ...rules }), (state) => {
      const { move, guess } = adviser.hint(state, 0.05 + random() / 4);
      hinted.push({ line: formatMoves(state) + move, guess });
      return move;
    });
    const { findings } = reviewGame(judge.analyst, { game, ms: 250, totalMs: 250 }, judge.now);
    const moves = judgeGame(
      { game, moves: formatMoves(game), hinted: hinted.map(({ line }) => line) },
      findings,
    );
    expect(decidingMove(game, moves)).toBeNull();
    expect(accuracyOf(moves, "first").percent).toBe(100);
    return moves.map((move, index) => ({ ...move, guess: hinted[index].guess }));
  });
  expect(verdicts.filter(({ mistake }) => mistake)).toEqual([]);
  // Some hints were refuted, and each of those had said that it was a guess.
  expect(new Set(verdicts.filter(({ hint }) => hint === "wrong").map(({ guess }) => guess))).toEqual(
    new Set([true]),
  );
});
