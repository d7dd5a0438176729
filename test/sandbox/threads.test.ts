import { describe, expect, it } from "vitest";
import { changeThread } from "../../src/sandbox/threads.js";
import { World } from "../../src/sandbox/world.js";

/** The thread after a change, or Discord's error code. */
function outcome(change, { botRole = [], denied = [], ...traits }) {
  const world = new World(() => 0);
  const guildId = world.addGuild();
  world.guild(guildId).botRole = botRole;
  const parentId = world.addChannel("games", guildId, { denied }).id;
  const thread = world.addChannel("Old", guildId, { parentId, ownerId: world.bot.id, ...traits });
  try {
    changeThread(world, thread, change);
    return `${thread.name} ${thread.restriction ?? "active"}`;
  } catch ({ code }) {
    return code;
  }
}

const RENAME = { name: "New" };
const REOPEN = { name: "New", archived: false };

describe("changing a thread", () => {
  it.each([
    ["the bot's own", RENAME, {}, "New active"],
    ["somebody else's", RENAME, { ownerId: "1" }, 50013],
    [
      "somebody else's, with Manage Threads",
      RENAME,
      { ownerId: "1", botRole: ["ManageThreads"] },
      "New active",
    ],
    [
      "somebody else's, only to reopen it",
      { archived: false },
      { ownerId: "1", restriction: "archived" },
      "Old active",
    ],
    ["an archived one", RENAME, { restriction: "archived" }, 50083],
    ["an archived one, reopening it", REOPEN, { restriction: "archived" }, "New active"],
    ["the same without Send Messages", REOPEN, { restriction: "archived", denied: ["SendMessages"] }, 50013],
    ["a locked one", REOPEN, { restriction: "locked" }, 160005],
    [
      "a locked one, with Manage Threads",
      RENAME,
      { restriction: "locked", botRole: ["ManageThreads"] },
      "New locked",
    ],
    ["a hidden one", RENAME, { denied: ["ViewChannel"] }, 50001],
    ["to archive it", { ...RENAME, archived: true }, {}, "New archived"],
    ["to a name that is too long", { name: "x".repeat(101) }, {}, 50035],
  ])("%s", (_name, change, traits, expected) => {
    expect(outcome(change, traits)).toBe(expected);
  });
});
