import { describe, expect, it } from "vitest";
import { Analyst } from "../../src/engine/analyst.js";
import { Budget } from "../../src/engine/budget.js";
import { LINE_LENGTH, studyPosition } from "../../src/engine/study.js";
import { legalMoves, playAll } from "../../src/kalah/game.js";
import { gameOf } from "../support/games.js";

const analyst = () => new Analyst(new Map(), new Budget((nodes) => nodes / 1000));
const MIDDLE = "CFbaDbFBcBdFDFCFAF";

describe("studying a position", () => {
  it("proves every move, and gives a line in which nobody gives anything away", () => {
    const game = gameOf({}, "start", MIDDLE);
    const engine = analyst();
    const { moves, best, line } = studyPosition(engine, { game, ms: 60_000 });
    expect(moves.map(({ move }) => move)).toEqual(legalMoves(game));
    expect(moves.filter(({ move }) => "CDE".includes(move))).toEqual([
      { move: "C", value: 10, exact: true },
      { move: "D", value: 8, exact: true },
      { move: "E", value: 12, exact: true },
    ]);
    expect(best).toEqual({ move: "E", value: 12, exact: true });
    expect(line.length).toBeGreaterThan(3);
    const end = playAll(gameOf({ finish: "play-out" }, "start", MIDDLE), line);
    expect(engine.analyse(end, { ms: 60_000 }).value).toBe(end.position.turn === "south" ? 12 : -12);
  });

  it("calls nothing proven that it had no time to prove", () => {
    const { moves, best, line } = studyPosition(analyst(), { game: gameOf({ seeds: 6 }), ms: 50 });
    expect([best, ...moves].filter(({ exact }) => exact)).toEqual([]);
    expect(best.value).toBe(Math.max(...moves.map(({ value }) => value)));
    expect(line).toHaveLength(LINE_LENGTH);
  });

  it("gets to the proofs over several short tasks, and never drops one", () => {
    const [game, engine] = [gameOf({}, "start", MIDDLE), analyst()];
    let known = studyPosition(engine, { game, ms: 1 });
    expect(known.best.exact).toBe(false);
    for (let task = 0; task < 200 && known.moves.some(({ exact }) => !exact); task++) {
      const proven = known.moves.filter(({ exact }) => exact);
      known = studyPosition(engine, { game, ms: 200, goal: "proof", known });
      expect(known.moves).toEqual(expect.arrayContaining(proven));
    }
    expect(known.best).toEqual({ move: "E", value: 12, exact: true });
  });

  it("ends the line where a majority ends the game", () => {
    const game = gameOf({}, "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S");
    const { line } = studyPosition(analyst(), { game, ms: 100 });
    expect(playAll(game, line).ending).toEqual({ reason: "majority" });
  });

  it("takes a win at once in its line, and still knows the largest margin", () => {
    const game = gameOf({}, "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S");
    const known = studyPosition(analyst(), { game, ms: 100 });
    expect(known).toMatchObject({ line: ["F"], best: { move: "A", value: 2 } });
    expect(studyPosition(analyst(), { game, ms: 100, known })).toEqual(known);
  });

  it("values the swap as the other side of the position", () => {
    const game = { ...gameOf({ opening: "pie" }, "2,0,1,3,0,1/1/1,2,0,2,1,3/0 N"), stage: "swap-offered" };
    const { moves } = studyPosition(analyst(), { game, ms: 60_000 });
    const values = moves.map(({ value }) => value);
    expect(moves.at(-1)).toEqual({ move: "*", value: -Math.max(...values.slice(0, -1)), exact: true });
  });
});
