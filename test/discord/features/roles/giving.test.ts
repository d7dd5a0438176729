import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { roleGrants } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { serverWithRoles } from "../../../support/roles.js";

const bot = useBot();

const requestsIn = ({ guildId }) => bot.requests.filter(({ path }) => path.startsWith(`/guilds/${guildId}`));
const refusedIn = (table) => requestsIn(table).filter(({ refused }) => refused);
const settings = async ({ manager }) => (await manager.type("/kalah settings")).content;
const onPut = ({ guildId }, fault) => {
  bot.standIn.injectFault = ({ method, path }) => method === "PUT" && path.includes(guildId) && fault;
};

/** Waits until the bot has read what the gateway has sent so far. */
async function heard({ three }) {
  await three.type("/kalah help");
  await bot.settle();
}

/** One has earned Gold. `arrange` runs before the bot gets to it. */
async function goldForOne(arrange = () => {}) {
  const table = serverWithRoles(bot);
  await table.rate(table.one, 1750);
  await table.name(1700, table.gold);
  await arrange(table);
  await bot.settle();
  return table;
}

describe("a band's role", () => {
  it("goes to players with ten games that count, by the rating that they are shown", async () => {
    const { rate, name, gold, silver, one, two, three, channel, rolesOf } = serverWithRoles(bot);
    const four = bot.player("Four", channel);
    await rate(one, 1699.6, { won: 5, drawn: 1, lost: 4 });
    await rate(two, 1699.4);
    await rate(three, 1900, { won: 10, shortGames: 1 });
    await rate(four, 1400);
    await name(1700, gold);
    await name(1500, silver);
    await bot.settle();
    expect(rolesOf(one, two, three, four)).toEqual(["Gold", "Silver", "", ""]);
  });

  it("is taken back when changed or cleared, but only from those whom the bot gave it to", async () => {
    const table = await goldForOne(async ({ rate, two, three, gold, guildId }) => {
      await rate(two, 1800);
      for (const { id } of [two, three]) bot.world.setRole(guildId, id, gold.id, true);
    });
    const { one, two, three, rolesOf } = table;
    await table.name(1700, table.silver);
    await bot.settle();
    expect(rolesOf(one, two, three)).toEqual(["Silver", "Gold,Silver", "Gold"]);
    await table.clear(1700);
    await bot.settle();
    expect(rolesOf(one, two, three)).toEqual(["", "Gold", "Gold"]);
    expect(await bot.db.$count(roleGrants, eq(roleGrants.serverId, table.guildId))).toBe(0);
  });

  it("is taken from a player who has gone idle", async () => {
    const { one, rolesOf } = await goldForOne();
    await bot.pass(90 * DAY);
    await bot.pass(DAY);
    expect(rolesOf(one)).toEqual([""]);
  });

  it("waits for somebody who has left, until they play again", async () => {
    const table = await goldForOne(({ guildId, one }) => bot.world.setMember(guildId, one.id, false));
    await bot.pass(2 * DAY);
    expect(refusedIn(table)).toHaveLength(1);
    expect(await settings(table)).not.toContain("⚠️");
    bot.world.setMember(table.guildId, table.one.id, true);
    await table.rate(table.one, 1760);
    await bot.pass(DAY);
    expect(table.rolesOf(table.one)).toEqual(["Gold"]);
  });

  it("reaches a crowd a few at a time, across a restart", async () => {
    const { rate, name, gold, channel, rolesOf } = serverWithRoles(bot);
    const crowd = Array.from({ length: 12 }, (_, index) => bot.player(`P${index}`, channel));
    for (const player of crowd) await rate(player, 1500);
    await name(0, gold);
    await bot.settle();
    expect(rolesOf(...crowd).filter(Boolean)).toHaveLength(8);
    await bot.restart();
    await bot.pass(10 * SECOND);
    expect(rolesOf(...crowd).filter(Boolean)).toHaveLength(12);
  });
});

describe("when something changes in Discord", () => {
  it("a role that gains moderating powers is taken back, until it loses them", async () => {
    const table = await goldForOne();
    const { guildId, gold, one, rolesOf } = table;
    bot.standIn.gateway.editRole(guildId, gold, { permissions: ["BanMembers"] });
    await heard(table);
    expect(rolesOf(one)).toEqual([""]);
    expect(await settings(table)).toMatch(/Kalah roles.*moderating powers/);
    bot.standIn.gateway.editRole(guildId, gold, { permissions: [] });
    await heard(table);
    expect(rolesOf(one)).toEqual(["Gold"]);
    expect(await settings(table)).not.toContain("⚠️");
  });

  it("powers that were gained unheard are found within a day", async () => {
    const { gold, channel, one, rolesOf } = await goldForOne();
    channel.allowed = { [gold.id]: ["ManageMessages"] };
    await bot.pass(DAY);
    expect(rolesOf(one)).toEqual([""]);
  });

  it.each([
    ["Manage Roles is lost", ({ guild }) => [guild, "botRole", []], /I lack \*\*Manage Roles/],
    ["the role moves above the bot", ({ gold }) => [gold, "position", 11], /not below my/],
    ["the bot is timed out", ({ guild }) => [guild, "botTimedOutUntil", bot.time + DAY], /timed out/],
  ])("the managers are told if %s, and nothing is sent to be refused", async (_name, change, cause) => {
    let mend = () => {};
    const table = await goldForOne((made) => {
      const [thing, key, value] = change(made);
      const before = thing[key];
      thing[key] = value;
      mend = () => Object.assign(thing, { [key]: before });
    });
    await table.manager.type("/kalah help");
    expect(bot.world.visible(table.channel.id, table.manager.id).at(-1).content).toMatch(cause);
    expect([table.rolesOf(table.one), refusedIn(table)]).toEqual([[""], []]);
    mend();
    await bot.pass(HOUR);
    expect(table.rolesOf(table.one)).toEqual(["Gold"]);
    expect(await settings(table)).not.toContain("⚠️");
  });

  it("a deleted role is reported, and holds up no other", async () => {
    const table = await goldForOne();
    await table.rate(table.two, 1550);
    bot.standIn.gateway.deleteRole(table.guildId, table.gold.id);
    await table.name(1500, table.silver);
    await bot.settle();
    expect([table.rolesOf(table.one, table.two), refusedIn(table)]).toEqual([["", "Silver"], []]);
    expect(await settings(table)).toContain("has been deleted");
    await table.clear(1700);
    expect(await settings(table)).not.toContain("⚠️");
  });

  it("a cleared role that cannot be taken back is given up after a week", async () => {
    const table = await goldForOne();
    await table.clear(1700);
    table.guild.botRole = [];
    await bot.pass(6 * DAY);
    expect(await settings(table)).toContain("Manage Roles");
    await bot.pass(DAY);
    expect(await settings(table)).not.toContain("⚠️");
  });

  it("nothing is asked of a server that has removed the bot", async () => {
    const table = await goldForOne();
    bot.standIn.gateway.removeBot(table.guildId);
    await heard(table);
    const before = requestsIn(table).length;
    await bot.pass(2 * DAY);
    expect(requestsIn(table)).toHaveLength(before);
  });
});

describe("when a request fails", () => {
  it("a role whose answer was lost still counts as the bot's to take back", async () => {
    const table = await goldForOne((made) =>
      onPut(made, { refuse: new ApiError(502, 0, "Lost"), applied: true }),
    );
    expect([bot.errors().length, table.rolesOf(table.one)]).toEqual([1, ["Gold"]]);
    await bot.restart(2 * MINUTE);
    await bot.settle();
    await table.clear(1700);
    await bot.settle();
    expect(table.rolesOf(table.one)).toEqual([""]);
  });

  it("a long rate limit is waited out", async () => {
    const table = await goldForOne((made) => onPut(made, { refuse: new ApiError(429, 0, "Slow down", 600) }));
    await bot.pass(9 * MINUTE);
    expect(refusedIn(table)).toHaveLength(1);
    onPut(table, undefined);
    await bot.pass(MINUTE);
    expect(table.rolesOf(table.one)).toEqual(["Gold"]);
  });

  it("a refusal that the roles do not explain is told, and tried again hourly", async () => {
    const table = await goldForOne((made) => onPut(made, { refuse: new ApiError(403, 60003, "Two factor") }));
    await bot.pass(59 * MINUTE);
    expect(refusedIn(table)).toHaveLength(1);
    expect(await settings(table)).toContain("two-factor");
    onPut(table, undefined);
    await bot.pass(MINUTE);
    expect([table.rolesOf(table.one), await settings(table)]).toEqual([
      ["Gold"],
      expect.not.stringContaining("⚠️"),
    ]);
  });
});
