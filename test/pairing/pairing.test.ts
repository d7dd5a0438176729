import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/engine/random.js";
import { roundRobin } from "../../src/pairing/round-robin.js";
import { swiss } from "../../src/pairing/swiss.js";
import { tableOf } from "../../src/pairing/table.js";

const idsOf = (count) => Array.from({ length: count }, (_, index) => `p${index}`);
const pairSwiss = (active) => (active.length < 2 ? null : swiss.pair({ active }));
const pairRoundRobin = (seeding, round, withdrawn) =>
  roundRobin.pair({
    round,
    seeding,
    active: tableOf(
      roundRobin,
      seeding.filter((id) => !withdrawn.has(id)),
      [],
      [],
    ),
  });
const pairKey = ({ firstId, secondId }) => [firstId, secondId].sort().join();

/** Plays rounds with random results, in which moving first usually wins, checking each round. */
function playSwiss(players, rounds, seed, leaving = 0) {
  const random = seededRandom(seed);
  const [ids, games, byes, gone] = [idsOf(players), [], [], new Set()];
  let played = 0;
  for (; played < rounds; played++) {
    const present = tableOf(swiss, ids, games, byes).filter(({ playerId }) => !gone.has(playerId));
    const round = pairSwiss(present);
    if (!round) break;
    const seated = [
      ...round.pairings.flatMap(({ firstId, secondId }) => [firstId, secondId]),
      ...round.byeIds,
    ];
    expect(seated.sort()).toEqual(present.map(({ playerId }) => playerId).sort());
    expect(round.byeIds).toHaveLength(present.length % 2);
    games.push(
      ...round.pairings.map((pairing) => ({
        ...pairing,
        round: played,
        outcome: ["first", "first", "second", "draw"][Math.floor(random() * 4)],
      })),
    );
    byes.push(...round.byeIds.map((playerId) => ({ playerId, points: 1 })));
    for (const id of ids) if (random() < leaving) gone.add(id);
  }
  expect(new Set(games.map(pairKey)).size).toBe(games.length);
  expect(new Set(byes.map(({ playerId }) => playerId)).size).toBe(byes.length);
  return { played, games, table: tableOf(swiss, ids, games, byes) };
}

describe("Swiss pairing", () => {
  it("seats everybody once a round, with no repeat, no second bye and first moves balanced", () => {
    const fair = fc.property(fc.integer({ min: 7, max: 40 }), fc.nat(), (players, seed) => {
      const { played, table } = playSwiss(players, swiss.rounds(players, null), seed);
      expect(played).toBe(swiss.rounds(players, null));
      expect(Math.max(...table.map(({ balance }) => Math.abs(balance)))).toBeLessThanOrEqual(2);
    });
    fc.assert(fair, { seed: 1, numRuns: 80 });
  });

  it("repeats no pairing or bye with withdrawals or few players, or else ends the tournament", () => {
    const safe = fc.property(fc.integer({ min: 2, max: 16 }), fc.nat(), (players, seed) => {
      expect(playSwiss(players, roundRobin.rounds(players, null), seed, 0.05).played).toBeGreaterThan(0);
    });
    fc.assert(safe, { seed: 2, numRuns: 150 });
  });

  it("pairs 128 players", () => {
    expect(playSwiss(128, 8, 3).games).toHaveLength(8 * 64);
  });

  it("sets the top half against the bottom half, equals against equals, and gives the last a bye", () => {
    const ids = idsOf(9);
    const first = pairSwiss(tableOf(swiss, ids, [], []));
    expect([first.pairings.map(pairKey), first.byeIds]).toEqual([
      ["p0,p4", "p1,p5", "p2,p6", "p3,p7"],
      ["p8"],
    ]);
    const games = first.pairings.map((pairing, board) => ({
      ...pairing,
      round: 1,
      outcome: board % 2 ? "second" : "first",
    }));
    const second = pairSwiss(tableOf(swiss, ids.slice(0, 8), games, []));
    expect(second.pairings.map(({ firstId, secondId }) => firstId < "p4" === secondId < "p4")).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });
});

describe("a round robin", () => {
  it.each([2, 3, 4, 7, 10, 33, 128])(
    "pairs each of %i players with every other once, with first moves balanced",
    (players) => {
      const ids = idsOf(players);
      const rounds = Array.from(
        { length: roundRobin.rounds(players, null) },
        (_, index) => pairRoundRobin(ids, index + 1, new Set()).pairings,
      );
      for (const pairings of rounds)
        expect(new Set(pairings.flatMap(Object.values)).size).toBe(players - (players % 2));
      expect(new Set(rounds.flat().map(pairKey)).size).toBe((players * (players - 1)) / 2);
      const table = tableOf(
        roundRobin,
        ids,
        rounds.flat().map((pairing) => ({ ...pairing, round: 1, outcome: "draw" })),
        [],
      );
      expect(Math.max(...table.map(({ balance }) => Math.abs(balance)))).toBe(1 - (players % 2));
    },
  );

  it("gives a bye in place of a withdrawn opponent", () => {
    expect(pairRoundRobin(idsOf(4), 1, new Set(["p3"]))).toEqual({
      pairings: [{ firstId: "p2", secondId: "p1" }],
      byeIds: ["p0"],
    });
  });
});

describe("the table", () => {
  it("breaks ties as stated, and shares a rank between equals", () => {
    const game = (firstId, secondId, outcome) => ({ round: 1, firstId, secondId, outcome });
    const games = [
      game("a", "b", "first"),
      game("c", "d", "first"),
      game("a", "c", "draw"),
      game("b", "d", "first"),
    ];
    const rows = (format) =>
      tableOf(format, ["d", "c", "b", "a", "e", "f"], games, []).map(
        ({ playerId, rank, points, tieBreaks }) => [playerId, rank, points, ...tieBreaks],
      );
    expect(rows(swiss)).toEqual([
      ["a", 1, 1.5, 2.5, 1.75],
      ["c", 2, 1.5, 1.5, 0.75],
      ["b", 3, 1, 1.5, 0],
      ["d", 4, 0, 2.5, 0],
      ["e", 5, 0, 0, 0],
      ["f", 5, 0, 0, 0],
    ]);
    expect(rows(roundRobin)[0]).toEqual(["a", 1, 1.5, 1.75, 1]);

    const football = { points: { win: 3, draw: 1, loss: 0, bye: 3 }, tieBreaks: (own) => [own.length] };
    expect(rows(football).slice(0, 3)).toEqual([
      ["c", 1, 4, 2],
      ["a", 1, 4, 2],
      ["b", 3, 3, 2],
    ]);
  });
});
