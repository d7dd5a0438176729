import { describe, expect, it } from "vitest";
import { readDeals } from "../../../src/club/games/deals.js";
import { guardOf } from "../../../src/club/study/guard.js";
import { PARKED_AFTER, RatedGames } from "../../../src/club/study/rated-games.js";
import { legalMoves, playAll, replay } from "../../../src/kalah/game.js";
import { formatMoves, formatPosition } from "../../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../../src/kalah/rules.js";
import { dealtStart } from "../../../src/kalah/setup.js";
import { gameOf } from "../../support/games.js";

const NOW = Date.UTC(2030, 0);
const RARE = gameOf({}, "start", "AaBCbDcEe");
/** Programs come to this position, just past the book, in more than one game of a hundred. */
const POPULAR = gameOf({}, "start", "CFbaA");
const CHAINS = gameOf({}, "6,5,4,3,2,1/3/4,4,4,4,4,4/0 S");

/** A stranger's guard, with `game` among `crowd` rated games. */
function guardAmong(crowd, game, turnStartedAt = NOW) {
  const rated = new RatedGames();
  rated.add("it", { ...game, moves: formatMoves(game), turnStartedAt });
  for (let other = 1; other < crowd; other++)
    rated.add(String(other), { ...gameOf({ seeds: 7 }), moves: "", turnStartedAt });
  return guardOf([], rated, NOW);
}

const after = (games) => games.flatMap((game) => legalMoves(game).map((move) => playAll(game, move)));
const answers = (guard, games, advice = "move") => [...new Set(games.map((game) => guard(game, advice)))];

describe.each([1, 1000])("one of %i rated games", (crowd) => {
  it("is guarded two moves either way, and no further", () => {
    const guard = guardAmong(crowd, RARE);
    expect(answers(guard, [RARE, ...after([RARE]), ...after(after([RARE]))])).toEqual(["rated-game"]);
    expect(answers(guard, after(after(after([RARE]))))).toContain(null);
    const earlier = [1, 2, 3].map((back) => replay(RARE, formatMoves(RARE).slice(0, -back)));
    expect(earlier.map((game) => guard(game, "values"))).toEqual(["rated-game", "rated-game", null]);
    expect(answers(guard, earlier)).toEqual([null]);
  });

  it("is guarded to the end of a long turn", () => {
    const turn = [..."FEFDFC"].map((_, made) => playAll(CHAINS, "FEFDFC".slice(0, made + 1)));
    const rated = { ...CHAINS, history: [] };
    const guard = guardAmong(crowd, playAll(rated, "FEF"));
    expect(answers(guard, [...turn.slice(2), playAll(CHAINS, "FEFDFCA")])).toEqual(["rated-game"]);
  });

  it("is guarded from the other seat, with other stores and under other rules", () => {
    const { pits, turn } = RARE.position;
    const mirrored = {
      pits: [...pits.slice(7), ...pits.slice(0, 7)],
      turn: turn === "south" ? "north" : "south",
    };
    const disguises = [
      gameOf({}, formatPosition(mirrored)),
      gameOf({}, formatPosition({ pits: pits.with(6, 0).with(13, 9), turn })),
      gameOf({ capture: "empty", ending: "no-move" }, formatPosition(RARE.position)),
    ];
    expect(answers(guardAmong(crowd, RARE), disguises)).toEqual(["rated-game"]);
  });
});

it("leaves the first three moves of every deal to strangers", () => {
  for (const { row } of readDeals().shuffled) {
    const start = replay({ rules: DEFAULT_RULES, startPosition: dealtStart(row) });
    const [second] = after([start]);
    const [third] = after([second]);
    const guard = guardAmong(1, third);
    expect(answers(guard, [start, second, third], "values")).toEqual([null]);
    expect(answers(guard, after([third]))).toEqual(["rated-game"]);
  }
});

it("leaves a popular position to strangers in a crowd, or once its game is parked", () => {
  expect(guardAmong(1, POPULAR)(POPULAR, "move")).toBe("rated-game");
  expect(guardAmong(1000, POPULAR)(POPULAR, "move")).toBeNull();
  expect(guardAmong(1, POPULAR, NOW - PARKED_AFTER)(POPULAR, "move")).toBeNull();
  expect(guardAmong(1, RARE, NOW - PARKED_AFTER)(RARE, "move")).toBe("rated-game");
});

it("guards a game's very position in a crowd that has made those around it common", () => {
  const before = replay(POPULAR, formatMoves(POPULAR).slice(0, -1));
  expect(guardAmong(1, before)(POPULAR, "move")).toBe("rated-game");
  expect(guardAmong(4, before)(POPULAR, "move")).toBeNull();
  expect(guardAmong(4, POPULAR)(POPULAR, "move")).toBe("rated-game");
});

it("guards a person's own game further, on popular positions too, but lets the computer repeat its past", () => {
  const guard = guardOf([POPULAR, RARE], new RatedGames(), NOW);
  expect(answers(guard, [POPULAR, ...after(after(after([RARE])))])).toEqual(["own-game"]);
  const past = gameOf({}, "start", "AaBCb");
  expect([guard(past, "values"), guard(past, "move")]).toEqual(["own-game", null]);
});

it("guards only the very position of a person's own game that has hardly begun", () => {
  const start = gameOf({});
  const unmoved = guardOf([start], new RatedGames(), NOW);
  for (const advice of ["move", "values"])
    expect(answers(unmoved, after(after(after([start]))), advice)).toEqual([null]);
  const dealt = replay({ rules: DEFAULT_RULES, startPosition: dealtStart(readDeals().shuffled[0].row) });
  const [begun] = after([dealt]);
  const guard = guardOf([begun], new RatedGames(), NOW);
  expect([guard(begun, "move"), ...answers(guard, after([begun]))]).toEqual(["own-game", null]);
});
