import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/club/club.js";
import { afterSolve, dueAfter, endOf, lastEvening } from "../../../src/club/streaks/days.js";
import { dayIn, timeOn } from "../../../src/club/times/calendar.js";

const [BERLIN, TOKYO, LA] = ["Europe/Berlin", "Asia/Tokyo", "America/Los_Angeles"];
const dayOf = (date) => Date.parse(date) / DAY;
const MAY = dayOf("2030-05-01");

/** The streak after solves given as [zone, time]. */
function after(solves) {
  let streak = null;
  for (const [zone, at] of solves) {
    const run = afterSolve(streak && { ...streak, currentZone: zone }, zone, at);
    streak = { ...run, timeZone: zone, currentZone: zone };
  }
  return streak;
}

describe("a streak", () => {
  it.each([
    [BERLIN, "2030-03-31"],
    [BERLIN, "2030-10-27"],
    ["America/Santiago", "2030-09-08"],
    ["Australia/Lord_Howe", "2030-10-06"],
  ])("counts the days of %s across the change of clocks on %s", (zone, date) => {
    const day = dayOf(date);
    const [first, last] = [
      (n) => [zone, timeOn(zone, day + n)],
      (n) => [zone, timeOn(zone, day + n + 1) - 1],
    ];
    expect(after([last(-1), first(0), first(1)]).days).toBe(3);
    expect(after([first(-1), last(0), last(1)]).days).toBe(3);
    expect(after([first(0), last(0)]).days).toBe(1);
    expect(after([last(-2), last(-1), first(1)])).toMatchObject({ days: 1, bestBefore: 2 });
    expect(lastEvening(after([first(-1)])).since).toBe(timeOn(zone, day, 19));
  });

  it("counts every day of somebody who alternates between far-apart zones", () => {
    for (let hour = 0; hour < 24; hour++) {
      const solves = Array.from({ length: 10 }, (_, n) => [
        n % 2 ? TOKYO : LA,
        (MAY + n) * DAY + hour * HOUR,
      ]);
      expect(after(solves).days).toBe(10);
    }
  });

  it("keeps the later midnight after a change of zone", () => {
    const evening = (zone, n) => [zone, timeOn(zone, MAY + n, 23)];
    expect(after([evening(TOKYO, 0), evening(LA, 1)]).days).toBe(2);
    expect(after([evening(LA, 0), [TOKYO, timeOn(LA, MAY + 1, 23)]]).days).toBe(2);
    expect(after([evening(TOKYO, 0), evening(LA, 2)]).days).toBe(1);
  });

  it("grows no faster for somebody who hops from midnight to midnight", () => {
    const solves = Array.from({ length: 10 * 24 }, (_, n) => {
      const offset = ((36 - (n % 24)) % 24) - 12;
      return [`UTC${offset < 0 ? "" : "+"}${offset}`, MAY * DAY + n * HOUR + MINUTE];
    });
    expect(after(solves).days).toBeLessThanOrEqual(12);
  });
});

describe("an outage", () => {
  const streak = after([[BERLIN, timeOn(BERLIN, MAY - 1, 12)]]);

  it.each([
    ["of seconds at noon", 12, 12.01, 0],
    ["of two hours at noon", 12, 14, 0],
    ["of seconds at midnight", 23.995, 24.005, 0],
    ["on the day already solved", -10, -1, 0],
    ["after the streak has ended", 24, 100, 0],
    ["of three hours", 9, 12, 1],
    ["in the last hour", 23.5, 23.7, 1],
    ["over midnight", 23.98, 25, 1],
    ["of several days", -5, 3 * 24 + 1, 3],
  ])("%s, from hour %d to %d, excuses %d days", (_name, from, to, days) => {
    const [since, until] = [from, to].map((hour) => timeOn(BERLIN, MAY) + hour * HOUR);
    const dueDay = dueAfter(streak, { since, until });
    expect(dayIn(BERLIN, endOf({ ...streak, dueDay }) - 1)).toBe(MAY + days);
    expect(dueAfter({ ...streak, dueDay }, { since, until })).toBe(dueDay);
  });
});
