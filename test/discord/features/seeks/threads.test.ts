import { describe, expect, it } from "vitest";
import { SECOND } from "../../../../src/club/club.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { controls, houses } from "../../../support/player.js";
import { seek } from "../../../support/seeks.js";

const bot = useBot();

async function serverWithThreads() {
  const table = bot.server();
  await table.manager.send(await table.manager.type("/kalah settings"), "set-threads:1");
  return table;
}

/** The message that a note's link leads to. */
const linkedFrom = ({ content }) => bot.world.message(content.match(/\/(\d+)$/)?.[1]);

const STARTS = {
  "the second seeker": async ({ one, two }) => {
    await seek(one);
    return seek(two);
  },
  "somebody who takes a seek in the lobby": async ({ one, two }) => {
    await seek(one);
    return two.click(await two.type("/kalah lobby"), "1. Play One");
  },
  "somebody who plays the computer": ({ one }) => one.type("/kalah play first:me"),
};

describe("with threads on", () => {
  it.each(Object.keys(STARTS))("%s gets a link to the board", async (who) => {
    const table = await serverWithThreads();
    const note = await STARTS[who](table);
    await bot.pass(SECOND);
    const board = linkedFrom(note);
    expect([board.channelId === table.channel.id, houses(board).length]).toEqual([false, 6]);
  });

  it("the first seeker gets the same link", async () => {
    const { one, two } = await serverWithThreads();
    const notes = [await seek(one), await seek(two)];
    await bot.pass(5 * SECOND);
    await bot.pass(SECOND);
    expect(linkedFrom(notes[0])).toBe(linkedFrom(notes[1]));
  });

  it("the note has a button until Discord takes the board, and then the link", async () => {
    const table = await serverWithThreads();
    bot.standIn.injectFault = ({ method, path }) =>
      method === "POST" && path.endsWith("/messages") ? { refuse: new ApiError(503, 0, "Down") } : undefined;
    const note = await STARTS["the second seeker"](table);
    await bot.pass(SECOND);
    expect(controls(note)).toMatchObject([{ label: "Open board" }]);
    bot.standIn.injectFault = () => undefined;
    for (let step = 0; step < 3; step++) await bot.pass(5 * SECOND);
    expect(houses(linkedFrom(note))).toHaveLength(6);
  });
});
