import { eq } from "drizzle-orm";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { DAY } from "../../../../src/club/club.js";
import { SPEED_NAMES } from "../../../../src/club/games/clock.js";
import { challenges, players } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { seek, seekAnywhere } from "../../../support/seeks.js";

const bot = useBot();
// With another server to reach, a seek has its small print too.
beforeAll(() => seek(bot.server().one));
afterEach(() => bot.db.delete(challenges).where(eq(challenges.state, "open")));

/** A time counts as the three words that Discord shows for it. A figure such as "5+3" is no word. */
const wordsIn = ({ content }) =>
  content
    .replace(/<t:\d+:R>/g, "in a day")
    .split(/\s+/)
    .filter((run) => /\p{L}/u.test(run)).length;

const STATES = {
  waiting: ({ one }, speed) => seek(one, speed),
  "looking anywhere": ({ one }, speed) => seekAnywhere(one, speed),
  "asked for in a DM": ({ one }, speed) => seek(one.in(bot.world.directChannel(one.id)), speed),
  "where the bot cannot post": (_table, speed) =>
    seek(bot.server({ restriction: "user-install" }).one, speed),
  "for avalanche": async ({ one }, speed) =>
    one.send(await one.type("/kalah lobby"), `avalanche-seek:${speed}`),
  cancelled: async ({ one }, speed) => one.click(await seek(one, speed), "Cancel"),
  async "with alerts off"({ one }, speed) {
    await seek(one, speed);
    await bot.db.update(players).set({ alerts: "none" }).where(eq(players.id, one.id));
    return seek(one, speed);
  },
  async "with the server's own rules"({ one, manager }, speed) {
    await manager.send(await manager.type("/kalah settings"), "set-rule", ["seeds=6"]);
    return seek(one, speed);
  },
  async paired({ one, two }, speed) {
    const waiting = await seek(one, speed);
    await seek(two, speed);
    await bot.settle();
    return waiting;
  },
};

describe.each(SPEED_NAMES)("a %s seek", (speed) => {
  it.each(Object.keys(STATES))("has at most 25 words and a next step: %s", async (state) => {
    const message = await STATES[state](bot.server(), speed);
    expect(wordsIn(message), message.content).toBeLessThanOrEqual(25);
    expect(labels(message)).not.toEqual([]);
  });
});

describe("a challenge", () => {
  it.each(["to a friend", "to anybody"])("%s says mancala in at most 25 words", async (whom) => {
    const { one, two } = bot.server();
    const message = await one.type(`/kalah challenge ${whom === "to a friend" ? `opponent:${two.id}` : ""}`);
    expect(message.content).toContain("mancala");
    expect(wordsIn(message), message.content).toBeLessThanOrEqual(25);
  });

  it("leads to the lobby when it has ended, and from a refusal", async () => {
    const { one, two, three } = bot.server();
    const challenge = await one.type(`/kalah challenge opponent:${two.id}`);
    const refusal = await three.click(challenge, "Accept");
    expect(labels(await three.click(refusal, "Open the lobby"))).toContain("Daily");
    await bot.pass(DAY);
    expect(labels(await one.click(challenge, "Open the lobby"))).toContain("Daily");
    expect(challenge.content).toContain("expired");
  });
});

it("leads somebody who is in a fast game back to it", async () => {
  const table = bot.server();
  await bot.game(table, "clock:5+3");
  const list = await table.one.click(await seek(table.one), "My games");
  expect(list.content).toContain("Two");
});
