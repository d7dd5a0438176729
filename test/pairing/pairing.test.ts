import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../src/club/club.js";
import { FORMATS } from "../../src/pairing/formats.js";
import { planStep, takesLateEntry } from "../../src/pairing/plan.js";
import { roundsToMeetAll, scheduleOf } from "../../src/pairing/round-robin.js";
import { brokenTies, hasMedal, tableOf } from "../../src/pairing/table.js";
import { entryOf, idsOf, progressOf, Simulation } from "./simulation.js";

const pairKey = ({ firstId, secondId }) => [firstId, secondId].sort().join();
const OUTCOMES = { ">": "first", "<": "second", "=": "draw", x: null };

/**
 * "a>b" is a game that a won, "a=b" a draw and "axb" void.
 * After it, "!" says that the loser never moved, "?" that they resigned early, and "~" that the draw was agreed.
 */
function withGames(name, ids, games, changes = {}) {
  const progress = progressOf(name, [...ids]);
  const played = games.split(" ").map(([firstId, sign, secondId, how], index) => ({
    ...{ id: String(index), round: index + 1, firstId, secondId, outcome: OUTCOMES[sign] },
    ...{
      endedAt: progress.startedAt + index + 1,
      movers: how === "!" ? Number(sign === ">") : 2,
      givenUpEarly: how === "!" || how === "?",
      agreed: how === "~",
      noShowId: null,
    },
  }));
  return { ...progress, round: progress.rounds ?? played.length, games: played, ...changes };
}
const rowsOf = (name, progress) =>
  tableOf(FORMATS[name], progress).map(({ playerId, rank, points, tieBreaks }) => [
    playerId,
    rank,
    points,
    ...tieBreaks,
  ]);
const pointsOf = (name, progress) =>
  Object.fromEntries(rowsOf(name, progress).map(([id, , points]) => [id, points]));

describe("a Swiss", () => {
  it("pairs 128 players", () => {
    const simulation = new Simulation("swiss", idsOf(128), { asked: 3 });
    simulation.run();
    expect(new Set(simulation.progress.games.map(pairKey)).size).toBe(3 * 64);
  });

  it("sets the top half against the bottom half, equals against equals, and gives the last a bye", () => {
    const decide = ({ firstId, secondId }) => (firstId < secondId ? "first" : "second");
    const [odd, even] = [9, 8].map((players) => new Simulation("swiss", idsOf(players), { decide }));
    for (const simulation of [odd, even]) simulation.run();
    expect(odd.progress.games.slice(0, 4).map(pairKey)).toEqual(["p0,p4", "p1,p5", "p2,p6", "p3,p7"]);
    expect(odd.progress.byes[0]).toEqual({ round: 1, playerId: "p8", points: 1 });
    const second = even.progress.games.filter(({ round }) => round === 2);
    expect(second.map(({ firstId, secondId }) => firstId < "p4" === secondId < "p4")).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  it("repeats a pairing rather than drop a round", () => {
    const simulation = new Simulation("swiss", idsOf(4));
    for (const id of ["p1", "p3"]) simulation.after(SECOND, () => simulation.setStatus(id, "withdrawn"));
    simulation.run();
    expect(simulation.progress.games.map(pairKey)).toEqual(["p0,p2", "p1,p3", "p0,p2", "p0,p2"]);
  });

  it("takes latecomers until half its rounds are played, and gives them half a point", () => {
    const takes = (round, rounds) => takesLateEntry(FORMATS.swiss, { round, rounds }, 0);
    expect([takes(1, 1), takes(1, 3), takes(2, 3), takes(2, 4), takes(3, 5)]).toEqual([
      false,
      true,
      false,
      true,
      false,
    ]);
    const entrants = [entryOf("a"), entryOf("b"), entryOf("c", { late: true })];
    expect(pointsOf("swiss", withGames("swiss", "abc", "a>b a>c", { entrants }))).toEqual({
      a: 2,
      c: 0.5,
      b: 0,
    });
  });
});

describe("a round robin's schedule", () => {
  it.each([2, 3, 4, 7, 10, 33, 128])(
    "pairs each of %i players with every other once, with first moves balanced",
    (players) => {
      const ids = idsOf(players);
      const rounds = Array.from({ length: roundsToMeetAll(players) }, (_, index) =>
        scheduleOf(ids, index + 1),
      );
      for (const pairings of rounds)
        expect(new Set(pairings.flatMap(({ firstId, secondId }) => [firstId, secondId])).size).toBe(
          players - (players % 2),
        );
      expect(new Set(rounds.flat().map(pairKey)).size).toBe((players * (players - 1)) / 2);
      const firstMoves = ids.map((id) => rounds.flat().filter(({ firstId }) => firstId === id).length);
      expect(Math.max(...firstMoves) - Math.min(...firstMoves)).toBe(1 - (players % 2));
    },
  );
});

describe("the table", () => {
  it("breaks ties as stated, and gives no place without a move", () => {
    const games = "a>b c>d a=c b>d";
    expect(rowsOf("swiss", withGames("swiss", "dcbae", games))).toEqual([
      ["a", 1, 1.5, 2.5, 1.75],
      ["c", 2, 1.5, 1.5, 0.75],
      ["b", 3, 1, 1.5, 0],
      ["d", 4, 0, 2.5, 0],
      ["e", null, 0, 0, 0],
    ]);
    expect(rowsOf("round-robin", withGames("round-robin", "dcba", games))[0]).toEqual(["a", 1, 1.5, 1.75, 1]);
  });

  it("counts a Swiss bye and a win by forfeit alike", () => {
    const progress = withGames("swiss", "abc", "a>c! a=b", {
      byes: [{ round: 1, playerId: "b", points: 1 }],
    });
    expect(rowsOf("swiss", progress).map((row) => row.slice(0, 3))).toEqual([
      ["a", 1, 1.5],
      ["b", 1, 1.5],
      ["c", null, 0],
    ]);
  });

  it.each([
    [false, ["a", 1], ["d", 1]],
    [true, ["a", 1], ["d", null]],
  ])("lists a walkover's winner above those with no points (closed: %s)", (closed, ...top) => {
    const rows = rowsOf("swiss", withGames("swiss", "abcd", "a>b c<d!", { closed }));
    expect(rows.map((row) => row.slice(0, 2))).toEqual([...top, ["b", closed ? 2 : 3], ["c", null]]);
  });

  it("keeps the place of a walkover's winner who pauses", () => {
    const progress = withGames("arena", "abcd", "a>b c<d!", { closed: false });
    const entrants = progress.entrants.map((entry) =>
      entry.playerId === "d" ? { ...entry, status: "paused" } : entry,
    );
    expect(rowsOf("arena", { ...progress, entrants })[1].slice(0, 2)).toEqual(["d", expect.any(Number)]);
  });

  it("gives no medal for no points", () => {
    const table = tableOf(FORMATS.swiss, withGames("swiss", "abc", "a>b a>c b>c"));
    expect(table.map(hasMedal)).toEqual([true, true, false]);
  });

  it.each([
    ["swiss", "a>b c>d a=c b>d", [{ playerIds: ["a"], by: "buchholz" }]],
    ["swiss", "a=b c=d", []],
    ["arena", "a>b c=d c=d", [{ playerIds: ["a"], by: "wins" }]],
  ])("knows which medals a tie-break decided in the %s %s", (name, games, ties) => {
    expect(brokenTies(FORMATS[name], tableOf(FORMATS[name], withGames(name, "abcd", games)))).toEqual(ties);
  });

  it("has no winner when every game was voided", () => {
    expect(rowsOf("swiss", withGames("swiss", "ab", "axb")).map(([, rank]) => rank)).toEqual([null, null]);
  });

  it("pays the walkovers of a stored round robin that finished before its last rounds", () => {
    const entrants = [
      entryOf("a"),
      entryOf("b", { status: "withdrawn" }),
      entryOf("c", { status: "withdrawn" }),
    ];
    const progress = withGames("round-robin", "abc", "b>c!", { entrants, round: 1, closed: true });
    expect(pointsOf("round-robin", progress)).toEqual({ a: 2, b: 1, c: 0 });
  });

  it.each([
    ["swiss", { a: 0, b: 1, c: 1 }],
    ["league", { a: 1, b: 1, c: 0 }],
  ])("in the format %s, gives a removed player's games to the right players", (name, points) => {
    const entrants = [entryOf("a"), entryOf("b"), entryOf("c", { status: "removed", statusAt: Infinity })];
    expect(pointsOf(name, withGames(name, "abc", "c>a cxb", { entrants }))).toEqual(points);
  });
});

describe("an arena", () => {
  it.each([
    ["a>b a>b a>b a>b", 12],
    ["a>b a>b a=b a>b", 8],
    ["a>b a>b a<b a>b", 6],
    ["a>b! a>b! a>b", 6],
    ["a>b a>b a>b! a>b", 10],
    ["a>b a>b a<b! a>b", 6],
    ["a=b a=b", 2],
    ["a=b~ a=b~ a=b~", 0],
    ["a>b a>b a=b~ a>b", 6],
    ["a>b? a>b? a>b? a>b", 8],
    ["a>b a>b a>b? a>b", 10],
  ])("scores %s as %i", (games, points) => {
    expect(pointsOf("arena", withGames("arena", "ab", games)).a).toBe(points);
  });

  it.each([
    [0, 4],
    [2, 2],
  ])(
    "with the old scoring up to game %i, gives %i for a win and one after its end",
    (oldScoringUpTo, points) => {
      const progress = withGames("arena", "ab", "a>b a>b", { oldScoringUpTo });
      expect(pointsOf("arena", { ...progress, endsAt: progress.startedAt + 1 }).a).toBe(points);
    },
  );

  it("keeps the points of quick games from before the scoring changed, and gives no cooldown for them", () => {
    const progress = withGames("arena", "ab", "a=b~ a>b? a>b? a>b? a=b~", { oldScoringUpTo: 4 });
    expect(pointsOf("arena", progress)).toEqual({ a: 9, b: 1 });
    expect(planStep(FORMATS.arena, progress, progress.startedAt + MINUTE).pairings).toHaveLength(1);
  });

  it.each([
    ["a>b?", 0],
    ["a>b? a<b?", 0],
    ["a>b a>b a>b", 0],
    ["a>b? axb?", 0],
    ["a>b? a>b!", 5],
    ["a>b? a<b a>b? a>b?", 10],
  ])("after %s makes the loser wait %i minutes", (games, minutes) => {
    const progress = withGames("arena", "ab", games);
    const endedAt = progress.games.at(-1).endedAt;
    expect(planStep(FORMATS.arena, progress, endedAt).dueAt - endedAt).toBe(minutes * MINUTE || 3 * SECOND);
    expect(
      planStep(FORMATS.arena, progress, endedAt + (minutes * MINUTE || 3 * SECOND)).pairings,
    ).toHaveLength(1);
  });

  it("pays ten points in an hour for a second account that resigns at once", () => {
    const progress = progressOf("arena", ["a", "b"]);
    progress.endsAt = progress.startedAt + 60 * MINUTE;
    for (let now = progress.startedAt; now < progress.endsAt; ) {
      const { pairings = [], dueAt } = planStep(FORMATS.arena, progress, now);
      for (const game of pairings) {
        const outcome = game.firstId === "a" ? "first" : "second";
        progress.games.push({
          ...game,
          endedAt: now,
          outcome,
          movers: 2,
          noShowId: null,
          givenUpEarly: true,
        });
        progress.round = game.round;
      }
      if (pairings.length === 0) now = dueAt;
    }
    expect(pointsOf("arena", progress).a).toBe(10);
  });

  it("lets the other two meet again while the third is busy elsewhere or in a cooldown", () => {
    const pairsIn = (games, busyIds) => {
      const progress = withGames("arena", "abc", games);
      return planStep(FORMATS.arena, progress, progress.startedAt + MINUTE, busyIds).pairings.map(pairKey);
    };
    expect(pairsIn("a>b", [])).not.toEqual(["a,b"]);
    expect([pairsIn("a>b", ["c"]), pairsIn("a>c? b>c? a>b", [])]).toEqual([["a,b"], ["a,b"]]);
  });

  it("pairs neighbours in the table, three seconds after their games", () => {
    const progress = withGames("arena", "abcdefgh", "a>e b>f c>g d>h a>b c>d e>f g>h");
    const ended = progress.startedAt + 8;
    expect(planStep(FORMATS.arena, progress, ended)).toMatchObject({
      pairings: [],
      dueAt: ended + 3 * SECOND - 2,
    });
    const { pairings } = planStep(FORMATS.arena, progress, ended + 3 * SECOND);
    expect(pairings.map(pairKey)).toEqual(["a,c", "b,d", "e,g", "f,h"]);
  });

  it("lets those far apart in the table wait for somebody nearer, a second for each place between them", () => {
    const progress = progressOf("arena", [..."abcdefgh"]);
    const running = ["bc", "de", "fg"].map(([firstId, secondId], round) => ({
      round,
      firstId,
      secondId,
      endedAt: null,
      outcome: null,
      movers: 0,
      noShowId: null,
    }));
    const stepAt = (ms) => planStep(FORMATS.arena, { ...progress, games: running }, progress.startedAt + ms);
    expect(stepAt(SECOND)).toMatchObject({ pairings: [], dueAt: progress.startedAt + 6 * SECOND });
    expect(stepAt(6 * SECOND).pairings.map(pairKey)).toEqual(["a,h"]);
  });

  it("pairs two players again and again, but starts no game at the very end", () => {
    const progress = withGames("arena", "ab", "a>b");
    expect(planStep(FORMATS.arena, progress, progress.startedAt + MINUTE).pairings).toEqual([
      { round: 2, firstId: "b", secondId: "a" },
    ]);
    expect(planStep(FORMATS.arena, progress, progress.endsAt - MINUTE)).toEqual({
      absentIds: [],
      pausedIds: [],
      dueAt: progress.endsAt,
    });
  });
});
