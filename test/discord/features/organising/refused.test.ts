import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { keptOf } from "../../../support/delivery.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { organise, passInSteps, passTo } from "./support.js";

const bot = useBot();
const redrawAt = async (load) => (await keptOf(bot, `tournament:${(await load()).id}`))[0].dueAt;

describe("a tournament's message that the channel refuses", () => {
  it.each([
    [MINUTE, 10 * SECOND],
    [2 * DAY, HOUR],
  ])("is posted for the next week once the permission is back after %i ms", async (closedFor, step) => {
    const { organiser, channel, manage, all } = await organise(bot, "start:1h clock:5+3", 0);
    await organiser.click(await manage(), "Repeat weekly");
    channel.denied = ["SendMessages"];
    await bot.pass(HOUR);
    await passInSteps(bot, closedFor, step);
    expect((await all())[1].messageId).toBeNull();
    channel.denied = [];
    await passInSteps(bot, 6 * step, step);
    const { messageId } = (await all())[1];
    expect(labels(bot.posted(channel).find(({ id }) => id === messageId))).toContain("Join");
  });

  async function cancelledUnseen() {
    const event = await organise(bot, "start:1h clock:5+3", 0);
    await bot.pass(HOUR - SECOND);
    event.channel.denied = ["ViewChannel"];
    await passInSteps(bot, 15 * SECOND, 5 * SECOND);
    expect(labels(event.message)).toContain("Join");
    return event;
  }

  it("loses its Join after a cancellation that it missed", async () => {
    const { channel, message, load } = await cancelledUnseen();
    channel.denied = [];
    await passInSteps(bot, MINUTE);
    expect(labels(message)).not.toContain("Join");
    expect(await redrawAt(load)).toBeNull();
  });

  it("is given up after about a day", async () => {
    const { load } = await cancelledUnseen();
    const since = bot.time;
    for (let at = await redrawAt(load); at !== null; at = await redrawAt(load)) await passTo(bot, at);
    expect(Math.round((bot.time - since) / DAY)).toBe(1);
  });
});
