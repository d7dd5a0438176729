import fc from "fast-check";
import { DateTime } from "luxon";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/club/club.js";
import { formatClock, parseClock } from "../../../src/club/games/clock.js";
import { formatDuration, readDuration } from "../../../src/club/times/duration.js";
import { formatStart, readStart } from "../../../src/club/times/start.js";
import { nextWeek, zoneNamed } from "../../../src/club/times/zones.js";
import { LANGUAGES } from "../../../src/i18n/translate.js";

const SEEDED = { seed: 13, numRuns: 1000 };
const ZONES = Intl.supportedValuesOf("timeZone").map(zoneNamed);
const zones = fc.constantFrom(...ZONES, "UTC", "UTC-5", "UTC+5:45", "Etc/GMT+5");
const languages = fc.constantFrom(...LANGUAGES);
const instants = fc.integer({ min: Date.UTC(2030, 0), max: Date.UTC(2031, 0) });

/** Within two hours of a change of the clocks, some of them at midnight or by half an hour. */
const nearChanges = fc
  .tuple(
    fc.constantFrom(
      ["Europe/Berlin", "2030-03-31T01:00Z"],
      ["Europe/Berlin", "2030-10-27T01:00Z"],
      ["America/New_York", "2030-03-10T07:00Z"],
      ["America/New_York", "2030-11-03T06:00Z"],
      ["America/Santiago", "2030-04-07T03:00Z"],
      ["America/Santiago", "2030-09-08T04:00Z"],
      ["Australia/Lord_Howe", "2030-04-06T15:00Z"],
    ),
    fc.integer({ min: -120, max: 120 }),
  )
  .map(([[zone, change], minutes]) => [zone, Date.parse(change) + minutes * MINUTE]);
const starts = fc.oneof(fc.tuple(zones, instants), nearChanges);

describe("a start", () => {
  it("is read back exactly as it was printed, by anybody", () => {
    const waits = fc.integer({ min: 1, max: 30 * DAY });
    const property = fc.property(
      starts,
      waits,
      fc.option(zones),
      languages,
      ([zone, at], wait, own, language) => {
        const read = readStart(formatStart(at, zone), { now: at - wait, zone: own, language });
        expect(read).toEqual({ ok: true, value: { at, zone } });
      },
    );
    fc.assert(property, SEEDED);
  });

  it("is read from its date or weekday in words, or offered where that hour could be either of two", () => {
    const formats = fc.constantFrom("d MMMM HH:mm", "cccc HH:mm", "cccc, d MMMM yyyy, HH:mm");
    const property = fc.property(
      starts,
      formats,
      languages,
      languages,
      ([zone, instant], format, locale, language) => {
        const at = instant - (instant % MINUTE);
        const typed = DateTime.fromMillis(at, { zone, locale }).toFormat(format);
        const read = readStart(typed, { now: at - 3 * DAY, zone, language });
        if (read.ok) expect(read.value, typed).toEqual({ at, zone });
        else
          expect([read.error.cause, read.error.meanings.some((each) => each.at === at)], typed).toEqual([
            language === "en" && / 1[01]:/.test(typed) ? "am-or-pm" : "doubled",
            true,
          ]);
      },
    );
    fc.assert(property, SEEDED);
  });

  it("offers, for any mix of words that it refuses, only texts that mean what it says", () => {
    const words = fc.constantFrom(
      ..."every weekly 1900 8p next friday tomorrow at 8 20h 2h 9h30 8pm 2:30 night midnight 3/5 EST IST +2 - in . 24 {night} may".split(
        " ",
      ),
    );
    const property = fc.property(
      fc.array(words, { maxLength: 4 }),
      starts,
      languages,
      (typed, [zone, now], language) => {
        const reader = { now, zone, language };
        for (const { text, ...start } of readStart(typed.join(" "), reader).error?.meanings ?? [])
          expect(readStart(text, reader).value, text).toEqual(start);
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe("a weekly event", () => {
  it.each([
    ["2030-03-29T19:00Z", "Europe/Berlin", "2030-03-29T19:00Z", "2030-04-05T18:00Z"],
    ["2030-03-29T19:00Z", "Europe/Berlin", "2030-10-26T00:00Z", "2030-11-01T19:00Z"],
    ["2030-03-29T19:00Z", "UTC+1", "2030-03-29T19:00Z", "2030-04-05T19:00Z"],
    ["2030-03-29T19:00Z", "Europe/Berlin", "2030-01-01T00:00Z", "2030-03-29T19:00Z"],
    // 02:30 is skipped in one week, and is the hour again in the next.
    ["2030-03-24T01:30Z", "Europe/Berlin", "2030-03-24T01:30Z", "2030-03-31T01:30Z"],
    ["2030-03-24T01:30Z", "Europe/Berlin", "2030-03-31T01:30Z", "2030-04-07T00:30Z"],
    // 02:30 comes twice, and the event only once.
    ["2030-10-20T00:30Z", "Europe/Berlin", "2030-10-27T00:30Z", "2030-11-03T01:30Z"],
  ])("first at %s in %s is, after %s, at %s", (first, zone, after, next) => {
    expect(nextWeek(Date.parse(first), zone, Date.parse(after))).toBe(Date.parse(next));
  });
});

describe("a duration", () => {
  it.each([
    ["45m", 45 * MINUTE],
    ["1h30", 90 * MINUTE],
    ["2 Stunden", 2 * HOUR],
    ["1 Std. 30 Min.", 90 * MINUTE],
    ["1 hora y 15 minutos", 75 * MINUTE],
    ["4 weeks", 28 * DAY],
    ["du semajnoj", 14 * DAY],
    ["a month", 30 * DAY],
    ["1 mois", 30 * DAY],
    ["um mês", 30 * DAY],
    ...["", "45", "1:30", "-1h", "1h 90", "1h 1h", "2 years", "30 1h", "1h or so", "5ms"].map((typed) => [
      typed,
      null,
    ]),
  ])("%j is %s ms", (typed, ms) => {
    expect(readDuration(typed)).toBe(ms);
  });

  it("is read back as it was printed, and so is a clock", () => {
    const property = fc.property(
      fc.integer({ min: 60, max: 21 * 86_400 }),
      fc.nat(180),
      (seconds, increment) => {
        expect(readDuration(formatDuration(seconds * 1000))).toBe(seconds * 1000);
        const perMove = { clockMs: Math.floor(seconds / 60) * MINUTE, incrementMs: null };
        const perGame = { clockMs: (1 + (seconds % 720)) * 15_000, incrementMs: increment * 1000 };
        for (const clock of [perMove, perGame]) expect(parseClock(formatClock(clock))).toEqual(clock);
      },
    );
    fc.assert(property, SEEDED);
  });
});
