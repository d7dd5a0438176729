import { expect, it } from "vitest";
import { allMayView, viewersOf } from "../../../src/discord/delivery/viewers.js";

const VIEW = "1024";

/** "+id" allows View Channel and "-id" denies it. The id "all" is the role @everyone. */
function channel(overwrites, byDefault) {
  return viewersOf(
    { serverId: "all", botId: "bot" },
    [{ id: "all", permissions: byDefault ? VIEW : "0" }],
    (overwrites.match(/\S+/g) ?? []).map((word) => ({
      id: word.slice(1),
      allow: word[0] === "+" ? VIEW : "2048",
      deny: word[0] === "-" ? VIEW : "0",
    })),
  );
}

it.each([
  ["", "", true, true],
  ["", "-bot", true, true],
  ["", "-all +staff", true, false],
  ["", "-muted", true, false],
  ["-all +staff", "", true, true],
  ["-all +member", "-all +member +guest", true, true],
  ["-all +member +guest", "-all +member", true, false],
  ["", "", false, true],
  ["+all", "", false, false],
  ["+guest", "+all", false, true],
])(
  "readers of a channel with '%s' may view one with '%s' (open by default: %s): %s",
  (here, there, open, may) => {
    expect(allMayView(channel(here, open), channel(there, open))).toBe(may);
  },
);
