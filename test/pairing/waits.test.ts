import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/engine/random.js";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/pairing/clock.js";
import { FORMAT_NAMES, FORMATS } from "../../src/pairing/formats.js";
import { endOfWait, resumesAt, timeBetween, withOutage } from "../../src/pairing/outages.js";
import { planStep } from "../../src/pairing/plan.js";
import { lastStart } from "../../src/pairing/progress.js";
import { idsOf, progressOf, Simulation } from "./simulation.js";

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** The states that a small tournament goes through, with pauses and no-shows, each with its time. */
function statesOf(name, seed) {
  const random = seededRandom(seed);
  const ids = idsOf(2 + (seed % 4));
  const twice = FORMATS[name].takesTwice && seed % 3 === 0;
  const simulation = new Simulation(name, ids, { seed, twice, comes: () => random() < 0.85 });
  const states = [];
  for (let count = 0; count < 12; count++)
    simulation.after(random() ** 2 * 4 * simulation.gameMs, () => {
      if (random() < 0.3) simulation.setStatus(simulation.pick(ids), simulation.pick(["paused", "playing"]));
      states.push({ seed, progress: structuredClone(simulation.progress), now: simulation.now });
    });
  simulation.run();
  return states;
}

describe.each(FORMAT_NAMES)("in any state, a tournament of the format %s", (name) => {
  const states = seeds(40).flatMap((seed) => statesOf(name, seed));

  it("is over or due again within its length, however late its step comes", () => {
    expect(states.length).toBeGreaterThan(200);
    const stuck = states.filter(({ progress, now }) =>
      [now, now + HOUR, lastStart(progress), progress.endsAt, progress.endsAt + 1, now + 90 * DAY]
        .filter((at) => at >= now)
        .some((at) => {
          const { over, dueAt } = planStep(FORMATS[name], progress, at);
          return !over && !(dueAt >= at && dueAt <= at + 30 * DAY);
        }),
    );
    expect(stuck.map(({ seed }) => seed)).toEqual([]);
  });

  it("does the same after an outage as it would have done without, only later", () => {
    for (const { progress, now, seed } of states.filter(({ progress }) => !progress.closed)) {
      const outages = withOutage([], { since: now, until: now + 3 * HOUR }, true);
      const endsAt = progress.endsAt && progress.endsAt + resumesAt(outages) - now;
      const [before, during, after] = [
        planStep(FORMATS[name], progress, now),
        ...[now + 3 * HOUR, resumesAt(outages)].map((at) =>
          planStep(FORMATS[name], { ...progress, outages, endsAt }, at),
        ),
      ];
      expect([during.pairings, during.byes], `seed ${seed}`).toEqual([undefined, undefined]);
      expect(Boolean(after.over), `seed ${seed}`).toBe(Boolean(before.over));
      // In an arena, whoever has waited long may meet somebody further away in the table.
      if (!FORMATS[name].continuous) expect(after.pairings, `seed ${seed}`).toEqual(before.pairings);
      if (before.nextRoundAt) expect(after.nextRoundAt - resumesAt(outages)).toBe(before.nextRoundAt - now);
    }
  });
});

describe("outages", () => {
  it("come to the same, in whatever pieces they are reported", () => {
    for (const seed of seeds(100)) {
      const random = seededRandom(seed);
      const length = Math.ceil(random() ** 3 * HOUR);
      let stops = [];
      for (let until = 0; until < length; ) {
        const since = Math.round(until * Math.min(1, 2 * random()));
        until = Math.min(length, until + Math.ceil(random() * 3 * MINUTE));
        stops = withOutage(stops, { since, until }, true);
      }
      expect(stops).toEqual(withOutage([], { since: 0, until: length }, true));
    }
  });

  it("take nothing from a wait, even one in another's recess", () => {
    const first = withOutage([], { since: MINUTE, until: 4 * MINUTE }, true);
    const stops = withOutage(first, { since: 5 * MINUTE, until: 6 * MINUTE }, true);
    expect([30 * SECOND, MINUTE, 2 * MINUTE].map((ms) => endOfWait(stops, 0, ms))).toEqual([
      30 * SECOND,
      MINUTE,
      11 * MINUTE,
    ]);
    expect(timeBetween(stops, 0, 11 * MINUTE)).toBe(2 * MINUTE);
  });

  it("leave a league's deadlines that had passed where they were", () => {
    const progress = progressOf("league", idsOf(2));
    const since = progress.endsAt - HOUR;
    const later = {
      ...progress,
      outages: withOutage([], { since, until: since + DAY }, false),
      endsAt: progress.endsAt + DAY,
    };
    expect(lastStart(later)).toBe(lastStart(progress));
    expect(FORMATS.league.entryDeadline(later)).toEqual(FORMATS.league.entryDeadline(progress));
  });
});
