import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { roleGrants, roleSetups } from "../../../../src/db/schema.js";
import { exportPerson } from "../../../support/export.js";
import { useBot } from "../../../support/harness.js";
import { serverWithRoles } from "../../../support/roles.js";

const bot = useBot();

/** One is just below Gold, and Two well below. Both have Silver. */
async function bands() {
  const table = serverWithRoles(bot);
  await table.rate(table.one, 1699);
  await table.rate(table.two, 1650);
  await table.name(1500, table.silver);
  await table.name(1700, table.gold);
  await table.name("champion", table.addRole("Champion"));
  // The second look finds nothing left to do, and the next is a day away.
  await bot.pass(MINUTE);
  const moderate = async (id) => {
    await table.manager.send(await table.manager.type("/kalah moderate"), id);
    await bot.pass(MINUTE);
    await bot.pass(MINUTE);
    return table.rolesOf(table.one, table.two);
  };
  return { ...table, moderate };
}

describe("roles follow", () => {
  it("a rated game, and its void", async () => {
    const table = await bands();
    await bot.win(table);
    await bot.pass(MINUTE);
    expect(table.rolesOf(table.one, table.two)).toEqual(["Gold", "Silver"]);
    await bot.pass(MINUTE);
    // That was their only game on record, so its void leaves them no rating.
    expect(await table.moderate(`mod-void-all-sure:${table.one.id}`)).toEqual(["", ""]);
  });

  it("a bar, and its lifting", async () => {
    const { moderate, one } = await bands();
    expect(await moderate(`mod-bar:${one.id}:1`)).toEqual(["", "Silver"]);
    expect(await moderate(`mod-bar:${one.id}:0`)).toEqual(["Silver", "Silver"]);
  });

  it("the seasons, whose champion has the role until the next ends, unless barred", async () => {
    const table = await bands();
    const { moderate, two } = table;
    expect(await moderate("mod-season-sure:1")).toEqual(["Champion", ""]);
    await table.rate(two, 1600);
    expect(await moderate("mod-season-sure:2")).toEqual(["", "Champion"]);
    expect(await moderate(`mod-bar:${two.id}:1`)).toEqual(["", ""]);
  });
});

describe("the record of who was given a role", () => {
  it.each([
    ["the role is taken back", ["ManageRoles"], ""],
    ["the bot cannot take the role back", [], "Silver"],
  ])("is exported, and goes with a deletion when %s", async (_name, botRole, left) => {
    const { one, guild, silver, rolesOf } = await bands();
    expect((await exportPerson(bot.club, one.id)).roles).toMatchObject([
      { roleId: silver.id, state: "given" },
    ]);
    guild.botRole = botRole;
    await one.send(await one.type("/kalah privacy"), "data-delete-sure");
    await bot.pass(MINUTE);
    expect([rolesOf(one), await bot.db.$count(roleGrants, eq(roleGrants.userId, one.id))]).toEqual([
      [left],
      0,
    ]);
  });

  it("goes with the settings of a server that has removed the bot", async () => {
    const { guildId, three } = await bands();
    bot.standIn.gateway.removeBot(guildId);
    await three.type("/kalah help");
    await bot.pass(31 * DAY);
    expect(await bot.db.$count(roleSetups, eq(roleSetups.id, guildId))).toBe(0);
    expect(await bot.db.$count(roleGrants, eq(roleGrants.serverId, guildId))).toBe(0);
  });
});
