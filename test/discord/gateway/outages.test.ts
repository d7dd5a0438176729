import { describe, expect, it, vi } from "vitest";
import { MINUTE, SECOND } from "../../../src/club/club.js";
import { clockHelpers } from "../../support/clocks.js";
import { useBot } from "../../support/harness.js";
import { control } from "../../support/player.js";

const bot = useBot();
const { secondsLeft, sitOutRecess, refuse, mend, live, press, running, expectLossAfter } = clockHelpers(bot);
const messages = () => bot.logs.splice(0).map(({ msg }) => msg);

describe("while the REST API answers 503", () => {
  it("stops the clock of a player who is thinking, and says so in the log", async () => {
    const { board } = await running();
    refuse(/./);
    await live(40);
    mend();
    await live(2);
    expect(await secondsLeft(board)).toBe(30);
    expect(messages()).toEqual(
      expect.arrayContaining([
        "Discord's REST API is not answering, so clocks are stopped until it does",
        "Discord's REST API is answering again",
      ]),
    );
    await expectLossAfter(board, 30);
  });

  it("gives back an outage that was over before the deadline", async () => {
    const { board } = await running();
    refuse(/./);
    await live(16);
    mend();
    await live(2);
    expect(await secondsLeft(board)).toBe(30);
  });

  it("takes a move that does arrive, and charges neither player", async () => {
    const { board, one } = await running();
    refuse(/./);
    await live(36);
    await press(one, board, "F");
    await live(36);
    mend();
    await live(2);
    expect(board.content).toContain("🔵\u00a00:30");
    expect([(await bot.record(board)).moves, await secondsLeft(board)]).toEqual(["AaF", 30]);
  });
});

describe("while the gateway is silent", () => {
  it("lets no flag fall, and drops the click that comes when the connection resumes", async () => {
    const { board, one } = await running("1+0");
    bot.standIn.gateway.silence();
    bot.standIn.interactions.component(one.user, board, control(board, "F").custom_id);
    await bot.pass(75 * SECOND);
    expect(messages()).toContain(
      "The gateway of shard 0 is not answering, so clocks are stopped until it does",
    );
    bot.standIn.gateway.drop();
    await expect.poll(() => bot.bot.heartbeat.connected().ids).toEqual([0]);
    await bot.settle();
    expect(messages()).toContain("An interaction arrived too late to be answered, and was dropped");
    expect([(await bot.record(board)).moves, await secondsLeft(board)]).toEqual(["Aa", 60]);
    await expectLossAfter(board, 60);
  });
});

it("stops a server's clocks while Discord says that it is down", async () => {
  const { board, guildId } = await running();
  // Events arrive in order, so the bot has heard one once it has answered a later command.
  const heard = () => bot.server().one.type("/kalah help");
  await bot.pass(10 * SECOND);
  bot.standIn.gateway.beginOutage(guildId);
  await heard();
  await bot.pass(10 * MINUTE);
  bot.standIn.gateway.addBot(guildId);
  await heard();
  await bot.settle();
  await sitOutRecess(board, 5);
  expect(await secondsLeft(board)).toBe(20);
  await expectLossAfter(board, 20);
});

describe("a move that was made in time", () => {
  it("is waited for, and its time given back if it cannot be saved", async () => {
    const { board, one } = await running();
    await bot.pass(20 * SECOND);
    const stalled = {};
    const spy = vi
      .spyOn(bot.bot.heartbeat, "beforeServing")
      .mockImplementationOnce(() => new Promise((_, reject) => Object.assign(stalled, { reject })));
    bot.standIn.interactions.component(one.user, board, control(board, "F").custom_id);
    await expect.poll(() => stalled.reject).toBeDefined();
    for (let step = 0; step < 8; step++) {
      bot.time += 2 * SECOND;
      await bot.bot.scheduler.round();
    }
    stalled.reject(new Error("The query timed out."));
    spy.mockRestore();
    await bot.bot.scheduler.idle();
    await bot.settle();
    expect([bot.errors().length, await secondsLeft(board)]).toEqual([1, 10]);
  });
});
