import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom } from "../../src/engine/random.js";
import { FORMAT_NAMES, FORMATS } from "../../src/pairing/formats.js";
import { GAMES_AT_ONCE } from "../../src/pairing/league.js";
import { gamesByPlayer } from "../../src/pairing/own-games.js";
import { unclaimedGames } from "../../src/pairing/presence.js";
import { latestEnd, opponentIn } from "../../src/pairing/progress.js";
import { tableOf } from "../../src/pairing/table.js";
import { idsOf, Simulation } from "./simulation.js";

const EVENTS = 1000;
const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const ranksOf = (table) => Object.fromEntries(table.map(({ playerId, rank }) => [playerId, rank]));
const shuffled = (values, random) =>
  values
    .map((value) => [random(), value])
    .sort(([a], [b]) => a - b)
    .map(([, value]) => value);

/** An evening with no-shows, late boards, late entries, pauses, withdrawals, returns, removals and voids. */
function eventful(name, seed) {
  const random = seededRandom(seed);
  const ids = idsOf(2 + Math.floor(random() * 9));
  const everybody = [...ids, "late0", "late1"];
  const reliability = new Map(everybody.map((id) => [id, [0, 0.7, 1, 1][Math.floor(random() * 4)]]));
  const twice = FORMATS[name].takesTwice && random() < 0.25;
  const simulation = new Simulation(name, ids, {
    seed,
    twice,
    outages: true,
    comes: (id) => random() < reliability.get(id),
  });
  const sometime = (chance, action) =>
    random() < chance && simulation.after(random() * 7 * simulation.gameMs, action);
  for (const id of everybody) {
    if (!ids.includes(id)) sometime(0.5, () => simulation.join(id));
    for (const [status, chance] of Object.entries({
      paused: 0.15,
      withdrawn: 0.15,
      playing: 0.5,
      removed: 0.05,
    }))
      sometime(chance, () => simulation.setStatus(id, status));
    sometime(0.1, () => simulation.voidGame());
  }
  const table = simulation.run();
  return { seed, table, ...simulation, random };
}

describe.each(FORMAT_NAMES)(`${EVENTS} eventful tournaments of the format %s`, (name) => {
  const events = [];
  beforeAll(() => {
    events.push(...seeds(EVENTS).map((seed) => eventful(name, seed)));
  });
  /** The seeds of the events that break a rule. */
  const breaking = (breaks) => events.filter(breaks).map(({ seed }) => seed);

  it("all end, and between them have every kind of trouble", () => {
    const count = (has) => events.filter(has).length;
    for (const status of ["paused", "absent", "withdrawn", "removed"])
      expect(
        count(({ progress }) => progress.entrants.some((entry) => entry.status === status)),
      ).toBeGreaterThan(50);
    expect(
      count(({ progress }) => progress.games.some(({ outcome, movers }) => outcome === null && movers === 2)),
    ).toBeGreaterThan(50);
    expect(count(({ progress }) => progress.entrants.some(({ late }) => late)) > 50).toBe(
      name !== "round-robin",
    );
    expect(count(({ progress }) => progress.rollCallEndsAt !== null)).toBeGreaterThan(10);
  });

  it("give no place to anybody who neither moved nor answered the roll call, nor to anybody removed", () => {
    const hasNoClaim = ({ playerId, answeredAt, status }, moved) =>
      status === "removed" || !(answeredAt || moved.has(playerId));
    expect(
      breaking(({ table, progress, moved }) =>
        progress.entrants.some(
          (entry) => hasNoClaim(entry, moved) && ranksOf(table)[entry.playerId] !== null,
        ),
      ),
    ).toEqual([]);
  });

  it("call the roll only for those who have had no move to make since they last came back", () => {
    const missedOne = ({ playerId, statusAt }, { games, endsAt }) =>
      games.some(
        ({ noShowId, endedAt }) =>
          noShowId === playerId && endedAt > (statusAt ?? 0) && endedAt < (endsAt ?? Infinity),
      );
    expect(
      breaking(({ progress }) =>
        progress.entrants.some((entry) => entry.answeredAt && missedOne(entry, progress)),
      ),
    ).toEqual([]);
  });

  it("give no point to somebody who vanished together with a rival", () => {
    const scored = events.flatMap(({ table, moved, progress }) =>
      table.flatMap(({ playerId, results }) => {
        const { status, statusAt, answeredAt } = progress.entrants.find(
          (entry) => entry.playerId === playerId,
        );
        const removed = (id) =>
          progress.entrants.some((entry) => entry.playerId === id && entry.status === "removed");
        const neverSeen = !moved.has(playerId) && !answeredAt && (statusAt === null || status === "absent");
        const won = results.filter(
          ({ game }) =>
            game?.toClaim && game.secondId === playerId && moved.has(game.firstId) && !removed(game.firstId),
        );
        return neverSeen ? won.map(({ points }) => points) : [];
      }),
    );
    expect(scored.length).toBeGreaterThan(10);
    expect(new Set(scored)).toEqual(new Set([0]));
  });

  it("forfeit nobody who came, and nobody who had their board for less than the limit", () => {
    expect(events.flatMap(({ forfeits }) => forfeits).length).toBeGreaterThan(EVENTS);
    expect(
      breaking(({ forfeits, progress }) =>
        forfeits.some(({ comes, seenMs }) => comes || seenMs !== progress.noShowMs),
      ),
    ).toEqual([]);
  });

  it("rank the same results alike, in whatever order they are listed", () => {
    const reordered = ({ progress, random }) => ({
      ...progress,
      games: shuffled(progress.games, random),
      byes: shuffled(progress.byes, random),
      // A round robin's seeding is its schedule, which the test below changes.
      entrants: name === "round-robin" ? progress.entrants : shuffled(progress.entrants, random),
    });
    for (const event of events)
      expect(ranksOf(tableOf(FORMATS[name], reordered(event)))).toEqual(ranksOf(event.table));
  });

  it("never give anybody more games at once than the format has", () => {
    expect(Math.max(...events.map(({ mostAtOnce }) => mostAtOnce))).toBe(
      name === "league" ? GAMES_AT_ONCE : 1,
    );
  });

  if (FORMATS[name].length === null)
    it("play every announced round, with a game or its points for everybody who stayed", () => {
      const isShort = ({ progress, table }) => {
        const rounds = name === "swiss" ? progress.rounds : progress.entrants.length - 1;
        const stayed = progress.entrants
          .filter(
            ({ playerId, statusAt }) =>
              statusAt === null && !unclaimedGames(progress).some(({ secondId }) => secondId === playerId),
          )
          .map(({ playerId }) => playerId);
        const short = table.some(
          ({ playerId, results }) =>
            stayed.includes(playerId) && results.length !== rounds * (progress.twice ? 2 : 1),
        );
        return short || progress.round !== progress.rounds;
      };
      expect(breaking(isShort)).toEqual([]);
    });
  else
    it("are over by their end and their last game's, or by the roll call after that", () => {
      const overBy = ({ rollCallEndsAt, endsAt, games }) =>
        rollCallEndsAt ?? Math.max(endsAt, latestEnd(games));
      expect(breaking(({ now, progress }) => now > overBy(progress))).toEqual([]);
    });
});

describe.each(["round-robin", "league"])("the format %s", (name) => {
  it("ranks the same players with the same results alike, whatever the schedule", () => {
    for (const seed of seeds(250)) {
      const random = seededRandom(seed);
      const ids = idsOf(3 + Math.floor(random() * 6));
      const [absent, removed] = [ids.filter(() => random() < 0.25), ids.filter(() => random() < 0.1)];
      // Few strengths, so that there are many draws and ties.
      const strength = new Map(ids.map((id) => [id, Math.floor(random() * 3)]));
      const decide = ({ firstId, secondId }) =>
        ["draw", "first", "second"][(3 + strength.get(firstId) - strength.get(secondId)) % 3];
      const twice = random() < 0.25 && ids.length < 6;
      const [one, ...others] = seeds(4).map((order) => {
        const simulation = new Simulation(name, shuffled(ids, random), {
          seed: order,
          twice,
          decide,
          comes: (id) => !absent.includes(id),
        });
        for (const id of removed)
          simulation.after(random() * simulation.gameMs * 0.2, () => simulation.setStatus(id, "removed"));
        return ranksOf(simulation.run());
      });
      for (const other of others) expect({ seed, ...other }).toEqual({ seed, ...one });
    }
  });
});

describe("with everybody present", () => {
  it.each([2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 20])(
    "a Swiss of %i repeats no pairing and no bye, and balances first moves",
    (players) => {
      for (const seed of seeds(players === 5 || players === 6 ? 300 : 30)) {
        const simulation = new Simulation("swiss", idsOf(players), { seed });
        simulation.run();
        const { games, byes, rounds } = simulation.progress;
        expect(new Set(games.map(({ firstId, secondId }) => String([firstId, secondId].sort()))).size).toBe(
          rounds * Math.floor(players / 2),
        );
        expect(new Set(byes.map(({ playerId }) => playerId)).size).toBe(rounds * (players % 2));
        const gamesOf = gamesByPlayer(simulation.progress);
        const balances = idsOf(players).map((id) =>
          gamesOf(id).reduce((total, { firstId }) => total + (firstId === id ? 1 : -1), 0),
        );
        expect(Math.max(...balances.map(Math.abs))).toBeLessThanOrEqual(2);
      }
    },
  );

  it.each([6, 8, 9])("a Swiss of %i with as many rounds as a round robin has everybody meet", (players) => {
    for (const seed of seeds(5)) {
      const simulation = new Simulation("swiss", idsOf(players), { seed, asked: 20 });
      const met = simulation
        .run()
        .map(({ results }) => new Set(results.flatMap(({ opponentId }) => opponentId ?? [])).size);
      expect(met).toEqual(Array(players).fill(players - 1));
    }
  });

  it.each([3, 4, 5, 12, 40])("an arena of %i gives nobody the same opponent twice in a row", (players) => {
    for (const seed of seeds(20)) {
      const simulation = new Simulation("arena", idsOf(players), { seed });
      simulation.run();
      const gamesOf = gamesByPlayer(simulation.progress);
      for (const id of idsOf(players)) {
        const opponents = gamesOf(id).map((game) => opponentIn(game, id));
        expect(opponents.length).toBeGreaterThan(2);
        expect(opponents.filter((opponent, index) => opponent === opponents[index - 1])).toEqual([]);
      }
    }
  });

  it("a league of 12 plays all its 66 games in a month, at four days a game", () => {
    for (const seed of seeds(20)) {
      const simulation = new Simulation("league", idsOf(12), { seed });
      simulation.run();
      const { games } = simulation.progress;
      expect(new Set(games.map(({ firstId, secondId }) => String([firstId, secondId].sort()))).size).toBe(66);
      for (const id of idsOf(12))
        expect([5, 6]).toContain(games.filter(({ firstId }) => firstId === id).length);
    }
  });
});
