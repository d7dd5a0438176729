import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../../src/club/club.js";
import { originOf } from "../../../../src/club/games/record.js";
import { setBlocked } from "../../../../src/club/players/blocks.js";
import { createSeek } from "../../../../src/club/seeks/seeks.js";
import { PING_COOL_DOWN } from "../../../../src/club/seeks/waiting.js";
import { challenges, games, servers } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { seek } from "../../../support/seeks.js";

const bot = useBot();
const gamesIn = ({ guildId }) => bot.db.select().from(games).where(eq(games.serverId, guildId));
const playersOf = ({ firstId, secondId }) => [firstId, secondId].sort();
const idsOf = (...players) => players.map(({ id }) => id).sort();
const pingsTo = (player, channel = player.channel) =>
  bot.world.visible(channel.id, player.id).filter(({ notified }) => notified.includes(player.id));
const block = (player, other) => setBlocked(bot.club, player.person, other.id, { blocked: true });

/** The two in the order in which they move. */
async function seated(board, ...players) {
  const { firstId } = await bot.record(board);
  const [one, two] = players.toSorted((a) => (a.id === firstId ? -1 : 1));
  return { one, two };
}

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
    expect(waiting.content).toMatch(new RegExp(`paired with .*Two.*${board.id}`));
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
    expect(cancelled.content).toContain("cancelled");
    const lapsed = await seek(table.two);
    await bot.pass(10 * MINUTE);
    expect(lapsed.content).toContain("has lapsed");
    await seek(table.three);
    expect(await gamesIn(table)).toEqual([]);
    expect(houses(await table.two.click(lapsed, "Seek again"))).toHaveLength(6);
  });

  it("is one seek however often it is tapped, and its older message says so", async () => {
    const { one, guildId } = bot.server();
    const older = await seek(one);
    const newer = await seek(one);
    await Promise.all([seek(one), seek(one)]);
    await expect.poll(() => older.content).toContain("newer message");
    expect(newer.id).not.toBe(older.id);
    expect(await bot.db.$count(challenges, eq(challenges.serverId, guildId))).toBe(1);
  });

  it("is in its author's language", async () => {
    const { channel } = bot.server();
    const waiting = await seek(bot.player("Vier", channel, { locale: "de" }));
    expect(waiting.content).toContain("Gegner wird gesucht");
    await bot.pass(10 * MINUTE);
    expect(waiting.content).toContain("verfallen");
  });

  it("shows the game to somebody who cancels too late", async () => {
    const { one, two } = bot.server();
    const waiting = await seek(one);
    await seek(two);
    expect((await one.click(waiting, "Cancel")).content).toContain("paired with");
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
    expect([pingsTo(one), pingsTo(two)].map((pings) => pings.flatMap(houses).length)).toEqual([6, 6]);
  });

  it("becomes its author's own board if the shared one is in another channel, and alerts come to them", async () => {
    const table = bot.server();
    const two = table.two.in(bot.world.addChannel("other", table.guildId));
    const waiting = await seek(table.one, "daily");
    const board = await seek(two, "daily");
    await bot.settle();
    expect(waiting).toMatchObject(privateTo(table.one, /Your own board/));
    const { one } = await seated(board, table.one, two);
    if (one === two) await two.click(board, "A");
    await bot.pass(20 * MINUTE);
    const alert = pingsTo(table.one).at(-1);
    expect(alert.content).toContain("it is your move");
    expect(houses(await table.one.click(alert, "Open board"))).toHaveLength(6);
  });

  it("leads to a rematch that reaches both channels", async () => {
    const table = bot.server();
    const { one } = table;
    const two = table.two.in(bot.world.addChannel("other", table.guildId));
    await seek(one);
    const board = await two.click(await seek(two), "Abort");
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
    expect((await seek(two, "daily")).content).toContain("paired with");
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
    expect(bot.posted(table.channel)[0].notified.sort()).toEqual(idsOf(table.one, table.two));
  });
});

describe("pairing", () => {
  it("joins two open challenges, and an open challenge with a seek", async () => {
    const table = bot.server();
    const first = await table.one.type("/kalah challenge clock:5+3");
    await bot.pass(MINUTE);
    const board = await table.two.type("/kalah challenge clock:5+3");
    await bot.settle();
    expect([houses(board).length, labels(first)]).toEqual([6, ["Open board"]]);
    expect(first.content).toContain(board.id);
    expect(pingsTo(table.one)).toHaveLength(1);

    await table.three.type("/kalah challenge clock:10+5");
    expect(houses(await seek(table.manager, "rapid"))).toHaveLength(6);
  });

  it.each([
    ["clock:5+3", "clock:5+2", 0],
    ["clock:10m", "clock:10+0", 0],
    ["rated:false", "", 0],
    ["seeds:5", "", 0],
    ["games:2", "", 0],
    ["first:me", "first:me", 0],
    ["first:me", "", 0],
    ["first:me", "first:opponent", 1],
    ["preset:long games:2", "seeds:6 games:2", 1],
  ])("of %j with %j starts %i games", async (mine, theirs, count) => {
    const table = bot.server();
    await table.one.type(`/kalah challenge ${mine}`);
    await table.two.type(`/kalah challenge ${theirs}`);
    const started = await gamesIn(table);
    expect(started).toHaveLength(count);
    if (mine === "first:me" && count > 0) expect(started[0].firstId).toBe(table.one.id);
  });

  it("stays in its server, and never crosses a block in either direction", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    await Promise.all([block(one, two), block(three, one), block(two, three)]);
    for (const player of [one, two, three, bot.server().one]) await seek(player);
    await bot.pass(MINUTE);
    expect(await gamesIn(table)).toEqual([]);
  });

  it("takes the nearest rating first", async () => {
    const table = bot.server();
    const { one, two, three, channel } = table;
    const [strong, weak] = ["Strong", "Weak"].map((name) => bot.player(name, channel));
    await bot.win({ one, two });
    await bot.win({ one: strong, two: weak });
    await Promise.all([block(one, two), block(one, three), block(two, three)]);
    for (const player of [three, one, two]) await seek(player);
    expect(playersOf(await bot.record(await seek(weak)))).toEqual(idsOf(weak, two));
    expect(playersOf(await bot.record(await seek(strong)))).toEqual(idsOf(strong, one));
  });

  it("gives the first move to whoever has had it less", async () => {
    const table = bot.server();
    await bot.win(table, "rated:false");
    await bot.win(table, "rated:false");
    const starters = [];
    for (let game = 0; game < 2; game++) {
      await seek(table.one);
      const board = await seek(table.two);
      const sides = await seated(board, table.one, table.two);
      starters.push(sides.one.id);
      await bot.resign(table.one, await bot.play(sides, board, "Aa"));
    }
    expect(starters).toEqual([table.two.id, table.two.id]);
  });

  it("pairs everybody once when many seek together", async () => {
    const table = bot.server();
    const crowd = Array.from({ length: 12 }, (_, index) => bot.player(`P${index}`, table.channel));
    await Promise.all(crowd.flatMap((player) => [seek(player), seek(player, "rapid")]));
    await bot.pass(5 * SECOND);
    expect((await gamesIn(table)).flatMap(playersOf).sort()).toEqual(idsOf(...crowd));
  });

  it("withdraws a player's other fast seeks, keeps their daily one, and starts no second fast game", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    const [rapid, daily] = [await seek(one, "rapid"), await seek(one, "daily")];
    await seek(one);
    await seek(two);
    await bot.settle();
    expect(rapid.content).toContain("withdrawn");
    expect(daily.content).toContain("Looking for");
    expect(await seek(one, "rapid")).toMatchObject(privateTo(one, /You are in a fast game/));
    const posted = await one.type("/kalah challenge clock:10+5");
    await seek(three, "rapid");
    expect(await three.click(posted, "Accept")).toMatchObject(privateTo(three, /in another fast game/));
    expect(await gamesIn(table)).toHaveLength(1);
  });

  it("starts one game when two take a seek from the lobby together, and leads its author back to it", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    const id = gameIdOf(await seek(one));
    const take = async (player) => player.send(await player.type("/kalah lobby"), `take:${id}`);
    expect(await take(one)).toMatchObject(privateTo(one, /Looking for an opponent/));
    const replies = await Promise.all([two, three].map(take));
    expect(replies.map(({ onlyFor, content }) => onlyFor && content).sort()).toEqual([
      "That challenge is no longer open.",
      null,
    ]);
    expect(await gamesIn(table)).toHaveLength(1);
  });
});

describe("arriving", () => {
  it("has two minutes for each side on the shortest clock, and a ping at once", async () => {
    const { one, two } = bot.server();
    const board = await two.click(await one.type("/kalah challenge clock:0.5+0 first:me"), "Accept");
    await bot.settle();
    expect(pingsTo(one)).toHaveLength(1);
    await bot.pass(119 * SECOND);
    await one.click(board, "A");
    await bot.pass(119 * SECOND);
    await two.click(board, "a");
    expect(await bot.record(board)).toMatchObject({ endedAt: null, deadline: bot.time + 30 * SECOND });
  });

  /** `absent` seeks and never moves. The other waits, and then aborts unless the clock has done so. */
  async function miss({ channel }, absent, waitMs) {
    const other = bot.player("Other", channel);
    await seek(absent);
    const board = await seek(other);
    if ((await bot.record(board)).firstId === other.id) await other.click(board, "A");
    await bot.pass(waitMs);
    if (labels(board).includes("Abort")) await other.click(board, "Abort");
    return other;
  }

  it("makes somebody who keeps not coming wait, longer each time, and forgets after a day", async () => {
    const table = bot.server();
    const { one } = table;
    await miss(table, one, 5 * MINUTE);
    const patient = await miss(table, one, 2 * MINUTE);
    const until = (ms) => privateTo(one, new RegExp(`did not turn up.*<t:${(bot.time + ms) / 1000}:R>`));
    expect(await seek(one)).toMatchObject(until(5 * MINUTE));
    expect(await one.type("/kalah challenge")).toMatchObject(until(5 * MINUTE));
    expect((await one.type(`/kalah challenge opponent:${table.two.id}`)).onlyFor).toBeNull();
    expect(labels(await seek(patient, "daily"))).toContain("Cancel");

    await bot.pass(5 * MINUTE);
    await miss(table, one, 5 * MINUTE);
    expect(await seek(one)).toMatchObject(until(10 * MINUTE));
    await bot.pass(DAY);
    await miss(table, one, 5 * MINUTE);
    expect(labels(await seek(one))).toContain("Cancel");
  });

  it("holds nothing against somebody whom the bot could not post for", async () => {
    const table = bot.server({ restriction: "user-install" });
    for (let game = 0; game < 2; game++) await miss(table, table.one, 5 * MINUTE);
    expect(labels(await seek(table.one))).toContain("Cancel");
  });

  it("holds nothing against somebody whose opponent did not wait", async () => {
    const table = bot.server();
    for (let game = 0; game < 3; game++) await miss(table, table.one, MINUTE);
    expect(labels(await seek(table.one))).toContain("Cancel");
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
