import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { originOf } from "../../../../src/club/games/record.js";
import { createSeek } from "../../../../src/club/seeks/seeks.js";
import { PING_COOL_DOWN } from "../../../../src/club/seeks/waiting.js";
import { challenges, servers } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";
import { quietHouse, seek } from "../../../support/seeks.js";
import { seekHelpers } from "./support.js";

const bot = useBot();
const { gamesIn, idsOf, pingsTo, seated } = seekHelpers(bot);
const seekMessagesOf = ({ id, channel }) =>
  bot.world.visible(channel.id, id).filter(({ content }) => !content.includes("Mancala lobby"));

describe("a seek", () => {
  it("waits in private, pairs with the next, and pings whoever waited", async () => {
    const table = bot.server();
    const { one, two } = table;
    const waiting = await seek(one);
    expect(waiting).toMatchObject(privateTo(one, /Looking for an opponent.*Rated · 5\+3/s));
    expect(bot.posted(table.channel)).toEqual([]);

    await bot.pass(2 * MINUTE);
    const board = await seek(two);
    await bot.settle();
    expect([board.onlyFor, houses(board).length]).toEqual([null, 6]);
    expect(await gamesIn(table)).toMatchObject([{ stakes: "rated", clockMs: 5 * MINUTE }]);
    expect(pingsTo(one)).toMatchObject([
      { content: expect.stringMatching(`against .*Two.* has begun.*${board.id}`) },
    ]);
    expect(pingsTo(two)).toEqual([]);
    expect(waiting.content).toMatch(new RegExp(`plays .*Two.*${board.id}`));
  });

  it("lets its author practise and solve puzzles, and stays on screen", async () => {
    const { one, two } = bot.server();
    const waiting = await seek(one);
    expect(houses(await one.click(waiting, "Play the computer"))).toHaveLength(6);
    expect((await one.click(waiting, "Puzzle")).id).not.toBe(waiting.id);
    expect(waiting.content).toContain("Looking for an opponent");
    expect(houses(await seek(two))).toHaveLength(6);
  });

  it("can be cancelled, lapses, and is then paired with nobody", async () => {
    const table = bot.server();
    const cancelled = await table.one.click(await seek(table.one), "Cancel");
    expect(cancelled.content).toContain("stopped looking");
    const lapsed = await seek(table.two);
    await bot.pass(10 * MINUTE);
    expect(lapsed.content).toContain("Nobody turned up");
    await seek(table.three);
    expect(await gamesIn(table)).toEqual([]);
    expect(houses(await table.two.click(lapsed, "Look again"))).toHaveLength(6);
  });

  it("is one seek in one message, however often it is tapped", async () => {
    const { one, two, guildId } = bot.server();
    await seek(one);
    await Promise.all([seek(one), seek(one)]);
    const newest = await seek(one);
    await bot.settle();
    expect(seekMessagesOf(one)).toEqual([newest]);
    expect(await bot.db.$count(challenges, eq(challenges.serverId, guildId))).toBe(1);
    const board = await seek(two);
    await bot.settle();
    expect(newest.content).toContain(board.id);
  });

  it("loses its older message even if Discord fails at first", async () => {
    const { one } = bot.server();
    await seek(one);
    const newer = await seek(one);
    bot.standIn.injectFault = ({ method }) =>
      method === "DELETE" ? { refuse: new ApiError(503, 0, "Down") } : undefined;
    await bot.settle();
    expect(seekMessagesOf(one)).toHaveLength(2);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(5 * SECOND);
    expect(seekMessagesOf(one)).toEqual([newer]);
  });

  it("is in its author's language", async () => {
    const { channel } = bot.server();
    const waiting = await seek(bot.player("Vier", channel, { locale: "de" }));
    expect(waiting.content).toContain("Gegner wird gesucht");
    await bot.pass(10 * MINUTE);
    expect(waiting.content).toContain("niemand");
  });

  it("shows the game to somebody who cancels too late", async () => {
    const { one, two } = bot.server();
    const waiting = await seek(one);
    await seek(two);
    expect((await one.click(waiting, "Cancel")).content).toContain("Game on");
  });

  it("outlasts a restart, and finds an opponent whose process died before it looked", async () => {
    const table = bot.server();
    const { one, two } = table;
    await seek(one);
    await createSeek(bot.club, two.place, {
      person: two.person,
      speed: "blitz",
      locale: "en-US",
      alone: false,
    });
    await bot.restart(2 * SECOND);
    await bot.pass(5 * SECOND);
    await bot.pass(SECOND);
    expect(await gamesIn(table)).toHaveLength(1);
    expect([pingsTo(one), pingsTo(two)]).toMatchObject(
      Array(2).fill([{ content: expect.stringContaining("has begun") }]),
    );
  });

  it("becomes its author's own board if the shared one is in another channel, and alerts come to them", async () => {
    const table = bot.server();
    const two = table.two.in(bot.world.addChannel("other", table.guildId));
    const waiting = await seek(table.one, "daily");
    const board = await seek(two, "daily");
    await bot.settle();
    expect(waiting).toMatchObject(privateTo(table.one, /Updates until/));
    const { one } = await seated(board, table.one, two);
    if (one === two) await two.click(board, quietHouse(board));
    await bot.pass(20 * MINUTE);
    const alert = pingsTo(table.one).at(-1);
    expect(alert.content).toContain("your move");
    expect(houses(await table.one.click(alert, "Open board"))).toHaveLength(6);
  });

  it("leads to a rematch that reaches both channels", async () => {
    const table = bot.server();
    const { one } = table;
    const two = table.two.in(bot.world.addChannel("other", table.guildId));
    await seek(one);
    const board = await two.click(await seek(two), "Quit game");
    await two.click(board, "Rematch");
    await bot.settle();
    const offer = pingsTo(one).at(-1);
    expect(offer.content).toMatch(/Two.* offered you a rematch/);
    const own = await one.click(await one.click(offer, "Rematch"), "Open board");
    expect(originOf(await bot.record(own), one.id)).toMatchObject({ channelId: one.channel.id });
  });

  it("is not made again by a second tap after the first was paired", async () => {
    const { one, two } = bot.server();
    await seek(one, "daily");
    await seek(two, "daily");
    expect((await seek(two, "daily")).content).toContain("Game on");
    await bot.pass(5 * SECOND);
    expect((await seek(two, "daily")).content).toContain("Looking for");
  });

  it("pings through its interaction where the bot cannot post", async () => {
    const { one, two } = bot.server({ restriction: "user-install" });
    await seek(one);
    await seek(two);
    await bot.settle();
    expect(pingsTo(one)).toMatchObject([privateTo(one, /has begun/)]);
  });

  it("gets its board and its ping after Discord has failed", async () => {
    const table = bot.server();
    await seek(table.one);
    const lobby = await table.two.type("/kalah lobby");
    bot.standIn.injectFault = () => ({ refuse: new ApiError(400, 10062, "Unknown interaction") });
    const lost = bot.standIn.interactions.component(table.two.user, lobby, "seek:blitz");
    await lost.answered;
    await bot.bot.drain();
    bot.standIn.injectFault = () => undefined;
    await bot.pass(5 * SECOND);
    expect(bot.posted(table.channel).map(({ notified }) => notified.sort())).toEqual([
      [],
      idsOf(table.one, table.two),
    ]);
  });
});

describe("a server's role", () => {
  it("is pinged for a seek that nobody takes, once in each cool-down, and its message takes the seek", async () => {
    const table = bot.server();
    const { one, two, three, guildId, channel } = table;
    const role = bot.world.addRole(guildId, "Kalah", { mentionable: true });
    const pings = () => bot.posted(channel).filter(({ notifiedRoles }) => notifiedRoles.includes(role.id));
    await seek(one);
    await bot.db.update(servers).set({ seekRoleId: role.id }).where(eq(servers.id, guildId));
    await bot.pass(59 * SECOND);
    expect(pings()).toEqual([]);
    await seek(two, "rapid");
    await bot.pass(SECOND);
    await bot.pass(MINUTE);
    expect(pings()).toHaveLength(1);
    expect(houses(await three.click(pings()[0], "Accept"))).toHaveLength(6);

    await bot.pass(PING_COOL_DOWN);
    await seek(two, "rapid");
    await bot.pass(MINUTE);
    expect(pings()).toHaveLength(2);
  });
});
