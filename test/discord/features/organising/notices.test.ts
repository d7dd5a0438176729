import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { stopServers } from "../../../../src/club/memberships/removal.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { noticeDueAt } from "../../../support/delivery.js";
import { refusedRequests } from "../../../support/events.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { idsOf, organise, passInSteps, passTo, pinged, stamp } from "./support.js";

const bot = useBot();
const noticeAt = async (load) => noticeDueAt(bot, `tournament:${(await load()).id}`);
const prefer = (player, alerts) => setPreferences(bot.club, player.person, { alerts });

/** Discord refuses every notice until the returned function is called. */
function refuseNotices(channel, players) {
  const set = (closed) => {
    channel.denied = closed ? ["SendMessages"] : [];
    for (const { user } of players) user.dmsClosed = closed;
  };
  set(true);
  return () => set(false);
}

describe("a reminder", () => {
  it("comes once, and again if the time is moved", async () => {
    const { players, edit, notices } = await organise(bot, "start:1h clock:5+3");
    await bot.pass(49 * MINUTE);
    expect(await notices()).toEqual([]);
    await bot.pass(MINUTE);
    expect(pinged(await notices())).toEqual(idsOf(players));
    await edit({ description: "Soon" });
    await bot.restart(MINUTE);
    expect(await notices()).toEqual([]);
    await edit({ start: "in 1 hour" });
    expect((await notices())[0].content).toContain("It now starts");
    await bot.pass(50 * MINUTE);
    expect((await notices())[0].content).toContain(`Starts ${stamp(bot.time + 10 * MINUTE)}`);
  });

  it("reaches each of 128 entrants once, in the way that they prefer", async () => {
    const { players, notices } = await organise(bot, "start:20m clock:5+3 format:arena", 128);
    const [none, closed, ...rest] = players;
    const direct = rest.splice(0, 12);
    await prefer(none, "none");
    for (const player of [closed, ...direct]) await prefer(player, "dm");
    closed.user.dmsClosed = true;
    await bot.pass(10 * MINUTE);
    expect(pinged(await notices())).toEqual(idsOf([closed, ...rest]));
    for (const player of direct) expect(await notices(player)).toHaveLength(1);
    expect(await notices(none)).toEqual([]);
    await stopServers(bot.club, [none.channel.guildId]);
  });

  it("is dropped if Discord fails until the start", async () => {
    const { channel, load, notices } = await organise(bot, "start:20m clock:5+3");
    bot.standIn.injectFault = ({ method, path }) =>
      method === "POST" && path.includes(channel.id)
        ? { refuse: new ApiError(503, 0, "Unavailable") }
        : undefined;
    await bot.pass(10 * MINUTE);
    expect([await notices(), await noticeAt(load)]).toEqual([[], bot.time + 10 * SECOND]);
    bot.standIn.injectFault = () => undefined;
    await bot.restart(10 * MINUTE);
    expect([await notices(), await noticeAt(load)]).toEqual([[], null]);
  });
});

describe("an entrant", () => {
  it("who has chosen DMs hears of a start that is held because the channel is closed", async () => {
    const { channel, players, notices } = await organise(bot, "start:1m");
    await prefer(players[0], "dm");
    channel.denied = ["SendMessages"];
    await bot.pass(MINUTE);
    expect((await notices(players[0]))[0].content).toContain("couldn't post its boards");
    expect(await notices(players[1])).toEqual([]);
  });

  it("who prefers DMs hears that the bot was removed", async () => {
    const { guildId, players, load, notices } = await organise(bot, "start:1h");
    await prefer(players[0], "dm");
    await stopServers(bot.club, [guildId]);
    expect((await notices(players[0]))[0].content).toContain("I was removed from the server");
    expect([await notices(), await notices(players[1])]).toEqual([[], []]);
    expect((await load()).cancelReason).toBe("bot-removed");
  });

  it("who is barred is told only that they were removed", async () => {
    const { manager, players, notices } = await organise(bot, "start:1d");
    await manager.send(await manager.type("/kalah moderate"), `mod-bar:${players[0].id}:1`);
    const [{ content }] = await notices();
    expect(content.split("\n").slice(1)).toEqual([
      "You were removed from this tournament.",
      `<@${players[0].id}>`,
    ]);
  });

  it.each([
    ["arena", MINUTE, true],
    ["league twice:true", 2 * DAY, false],
  ])("who misses a board (%s) can come back from the notice", async (format, limit, pings) => {
    const { organiser, message, players, load, notices } = await organise(bot, `format:${format}`);
    await organiser.click(message, "Start");
    await bot.pass(limit + SECOND);
    const absent = async () => (await load()).entrants.filter(({ status }) => status === "absent");
    const [{ playerId }] = await absent();
    const [notice] = await notices();
    expect(notice.notified).toEqual(pings ? [playerId] : []);
    await players.find(({ id }) => id === playerId).click(notice, "Come back");
    expect([await absent(), (await load()).messageId]).toEqual([[], message.id]);
  });
});

describe("a notice that the channel refuses", () => {
  it("waits for the channel", async () => {
    const { channel, players, edit, notices } = await organise(bot, "start:5h clock:5+3");
    channel.denied = ["SendMessages"];
    await edit({ clock: "3+2" });
    await bot.settle();
    channel.denied = [];
    await bot.restart(15 * SECOND);
    expect([pinged(await notices()), await notices(players[0])]).toEqual([idsOf(players), []]);
  });

  it("is tried seldom, and given up after a day", async () => {
    const { channel, players, edit, load } = await organise(bot, "start:5d clock:5+3", 6);
    refuseNotices(channel, players);
    const [before, since] = [refusedRequests(bot).length, bot.time];
    await edit({ start: "in 6 days" });
    await bot.settle();
    for (let at = await noticeAt(load); at !== null; at = await noticeAt(load)) await passTo(bot, at);
    expect(Math.floor((bot.time - since) / DAY)).toBe(1);
    expect(refusedRequests(bot).length - before).toBeLessThan(48);
  });
});

describe("a roll call", () => {
  /** The first mover never comes, which leaves the other with a point and no move. */
  async function untilRollCall() {
    const event = await organise(bot, "clock:5+3");
    for (const player of event.players) await prefer(player, "none");
    await event.organiser.click(event.message, "Start");
    await bot.settle();
    const [{ secondId }] = (await event.load()).games;
    return { ...event, called: event.players.find(({ id }) => id === secondId) };
  }

  it("pings even with alerts off, and gives the whole time however late it is sent", async () => {
    const { channel, players, called, load, notices } = await untilRollCall();
    const mend = refuseNotices(channel, players);
    await passInSteps(bot, 8 * MINUTE, 30 * SECOND);
    mend();
    await passTo(bot, await noticeAt(load));
    const [notice] = [...(await notices()), ...(await notices(called))];
    expect(labels(notice)).toEqual(["I'm here"]);
    expect(notice.content).toContain(`<t:${Math.floor((bot.time + 3 * MINUTE) / 1000)}:f>`);
    await bot.pass(3 * MINUTE - SECOND);
    await called.click(notice, "I'm here");
    await bot.settle();
    expect(await load()).toMatchObject({ state: "finished", table: [{ playerId: called.id, rank: 1 }, {}] });
  });

  it("that cannot be sent does not hold up the result for ever", async () => {
    const { channel, players, load } = await untilRollCall();
    refuseNotices(channel, players);
    await passInSteps(bot, HOUR / 2, MINUTE);
    expect([(await load()).state, await noticeAt(load)]).toEqual(["finished", null]);
  });
});

describe("an organiser who does not play", () => {
  it("is told of a cancellation, unless they made it", async () => {
    for (const own of [true, false]) {
      const { organiser, manager, manage, notices } = await organise(bot, "start:1h", 0);
      const by = own ? organiser : manager;
      await by.click(await by.click(await manage(by), "Call off"), "Call off");
      expect(pinged(await notices())).toEqual(own ? [] : [organiser.id]);
    }
  });
});
