import { describe, expect, it } from "vitest";
import { namedRoles } from "../../../../src/club/roles/setup.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control } from "../../../support/player.js";
import { serverWithRoles } from "../../../support/roles.js";

const bot = useBot();
const named = async ({ guildId }) => Object.fromEntries(await namedRoles(bot.db, guildId));
const MANAGE_ROLES = 1n << 28n;

describe("the roles page", () => {
  it("lists each band up to the next, and leads back to the settings", async () => {
    const { name, gold, silver, manager } = serverWithRoles(bot);
    await name(1700, gold);
    const page = await name(1500, silver);
    expect(page).toMatchObject(
      privateTo(manager, `1500 to 1699 · <@&${silver.id}>\n- 1700 and above · <@&${gold.id}>`),
    );
    expect(page.content).not.toContain("⚠️");
    expect(control(page, "Back").custom_id).toBe("settings");
  });

  it("is for managers, at every click", async () => {
    const table = serverWithRoles(bot);
    const page = await table.page();
    table.manager.user.manages = false;
    for (const id of ["roles", "role-slot", "role-set:champion:0"])
      expect((await table.manager.send(page, id, [table.gold.id])).content).toContain("Manage Server");
    expect(await named(table)).toEqual({});
  });

  it("offers an invite with Manage Roles only while the bot lacks it", async () => {
    const table = serverWithRoles(bot);
    expect((await table.page()).content).not.toContain("oauth2");
    table.guild.botRole = [];
    const link = new URL(/<(https:.*?)>/.exec((await table.page()).content)[1]).searchParams;
    expect([BigInt(link.get("permissions")) & MANAGE_ROLES, link.get("guild_id")]).toEqual([
      MANAGE_ROLES,
      table.guildId,
    ]);
    table.guild.withoutBot = true;
    const [, usual] = /permissions=(\d+)/.exec((await table.page()).content);
    expect(BigInt(usual) & MANAGE_ROLES).toBe(0n);
  });

  it.each([
    ["that can ban", ({ gold }) => gold.permissions.push("BanMembers"), /moderating powers, and/],
    [
      "that moderates one channel",
      ({ gold, channel }) => Object.assign(channel, { allowed: { [gold.id]: ["ManageMessages"] } }),
      /powers in <#/,
    ],
    ["of an integration", ({ gold }) => Object.assign(gold, { managed: true }), /integration/],
    ["above the manager", ({ gold }) => Object.assign(gold, { position: 6 }), /not below your/],
    [
      "above the bot",
      ({ gold, guild }) => Object.assign(gold, { position: 3 }) && Object.assign(guild, { botPosition: 2 }),
      /not below my/,
    ],
    ["from a manager without Manage Roles", ({ staff }) => staff.permissions.pop(), /needs \*\*Manage Roles/],
    ["that the bot may not give", ({ guild }) => guild.botRole.pop(), /I lack \*\*Manage Roles/],
    ["that has another use", ({ name, gold }) => name("champion", gold), /already use/],
  ])("refuses a role %s", async (_name, arrange, reason) => {
    const table = serverWithRoles(bot);
    await arrange(table);
    const before = await named(table);
    for (const slot of [1500, "seek"]) {
      const { content } = await table.name(slot, table.gold);
      expect(content).toMatch(reason);
      expect(content).toContain("Nothing was changed");
    }
    expect(await named(table)).toEqual(before);
  });

  it("refuses @everyone and the manager's own highest role, and lets the owner name any plain role", async () => {
    const table = serverWithRoles(bot);
    const { name, gold, guild, guildId, manager, one } = table;
    const senior = table.addRole("Senior", { position: 7 });
    bot.world.setRole(guildId, manager.id, senior.id, true);
    for (const role of [{ id: guildId }, senior]) await name(0, role);
    expect(await named(table)).toEqual({});
    guild.ownerId = one.id;
    await name(0, gold, one);
    expect(await named(table)).toEqual({ 0: gold.id });
  });

  it("lets nobody replace or clear a role that they could not take away, unless it is deleted", async () => {
    const table = serverWithRoles(bot);
    const { name, clear, gold, silver } = table;
    await name("champion", gold);
    gold.position = 6;
    for (const change of [() => name("champion", silver), () => clear("champion")])
      expect((await change()).content).toContain("not below your");
    bot.world.deleteRole(table.guildId, gold.id);
    expect((await table.page()).content).toContain("Champion · deleted role");
    await clear("champion");
    expect(await named(table)).toEqual({});
  });

  it("saves nothing unchecked", async () => {
    const table = serverWithRoles(bot);
    bot.standIn.injectFault = ({ path }) =>
      path.startsWith("/guilds") && { refuse: new ApiError(500, 0, "Down") };
    expect((await table.name(1500, table.gold)).content).toContain("could not ask Discord");
    expect(await named(table)).toEqual({});
  });
});

describe("the role for seeks", () => {
  const press = async (player) => player.send(await player.type("/kalah help"), "seek-role");

  it("is saved with a warning where the bot could not ping it", async () => {
    const table = serverWithRoles(bot);
    const { pings, channel } = table;
    expect((await table.name("seek", pings)).content).not.toContain("⚠️");
    channel.denied = ["MentionEveryone"];
    expect((await table.page()).content).toContain(`I cannot ping <@&${pings.id}> in <#${channel.id}>`);
    pings.mentionable = true;
    expect((await table.page()).content).not.toContain("⚠️");
  });

  it("is taken and dropped by a member", async () => {
    const { name, clear, pings, one, rolesOf } = serverWithRoles(bot);
    await name("seek", pings);
    expect(await press(one)).toMatchObject(privateTo(one, `You now have <@&${pings.id}>`));
    await bot.settle();
    expect(rolesOf(one)).toEqual(["Pings"]);
    expect([await press(one), rolesOf(one)]).toMatchObject([privateTo(one, "no longer have"), [""]]);
    await clear("seek");
    expect([await press(one), rolesOf(one)]).toMatchObject([privateTo(one, "no role for game pings"), [""]]);
  });

  it("can only be dropped once it has moderating powers, which the managers are told", async () => {
    const { name, pings, one, two, manager, rolesOf } = serverWithRoles(bot);
    await name("seek", pings);
    await press(one);
    pings.permissions = ["ManageMessages"];
    expect((await press(two)).content).toMatch(/could not change.*moderating powers/);
    await press(one);
    expect(rolesOf(one, two)).toEqual(["", ""]);
    expect((await manager.type("/kalah settings")).content).toMatch(/Kalah roles.*moderating powers/);
  });

  it("claims neither success nor failure when Discord's answer is lost", async () => {
    const { name, pings, one } = serverWithRoles(bot);
    await name("seek", pings);
    bot.standIn.injectFault = ({ method }) =>
      method === "PUT" && { refuse: new ApiError(502, 0, "Lost"), applied: true };
    expect((await press(one)).content).toContain("did not confirm");
  });
});
