import { describe, expect, it } from "vitest";
import { parseStart } from "../../../src/club/tournaments/start-time.js";

describe("a start time", () => {
  const now = Date.parse("2030-05-01T12:00:00Z");

  it.each([
    ["30m", "05-01T12:30"],
    ["in 2 hours", "05-01T14:00"],
    ["20:00", "05-01T20:00"],
    ["8pm", "05-01T20:00"],
    ["tomorrow 12:30 AM", "05-02T00:30"],
    ["9:15 UTC", "05-02T09:15"],
    ["20:00 +02:00", "05-01T18:00"],
    ["20:00 UTC-5", "05-02T01:00"],
    ["2030-05-03 08:00", "05-03T08:00"],
    ["2030-05-03T08:00:00Z", "05-03T08:00"],
    [`<t:${now / 1000 + 3600}:F>`, "05-01T13:00"],
  ])("reads %j", (typed, instant) => {
    expect(parseStart(typed, now)).toBe(Date.parse(`2030-${instant}Z`));
  });

  it.each(["soon", "25:00", "2030-04-30 20:00", "2030-04-32 20:00", "31d", "0m"])("refuses %j", (typed) => {
    expect(parseStart(typed, now)).toBeNull();
  });
});
