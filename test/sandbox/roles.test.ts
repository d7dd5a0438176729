import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { sendUserCommand } from "../../src/sandbox/command-line.js";
import { guildCreateJson } from "../../src/sandbox/guild-json.js";
import { checkCommands } from "../../src/sandbox/limits.js";
import { StandIn } from "../../src/sandbox/stand-in.js";

let time = Date.parse("2030-05-01T12:00:00Z");
let standIn: StandIn;
beforeAll(async () => {
  standIn = await StandIn.start({ now: () => time, rateLimited: false });
});
afterAll(() => standIn.close());

async function call(method, path, body = undefined) {
  const headers = { authorization: `Bot ${standIn.token}` };
  const response = await fetch(`${standIn.apiUrl}/v10${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  });
  return response.status === 204 ? { code: 0 } : response.json();
}

function server() {
  const { world } = standIn;
  const id = world.addGuild();
  const [channel, user] = [world.addChannel("games", id), world.addUser("Member")];
  return { world, id, channel, user, guild: world.guild(id), role: world.addRole(id, "Players") };
}

/** The interaction that the bot would get. */
function dispatched(act) {
  const dispatch = vi.spyOn(standIn.gateway, "dispatch");
  act();
  const [, , interaction] = dispatch.mock.lastCall;
  dispatch.mockRestore();
  return interaction;
}

describe("the stand-in's roles", () => {
  it("are given only with Manage Roles, below the bot's own, to a member, and if nothing manages them", async () => {
    const { world, id, guild, user, role } = server();
    const give = async (roleId = role.id, method = "PUT") =>
      (await call(method, `/guilds/${id}/members/${user.id}/roles/${roleId}`)).code;
    expect(await give()).toBe(50013);
    guild.botRole = ["Administrator"];
    expect(await give(world.addRole(id, "High", { position: 11 }).id)).toBe(50013);
    expect(await give(world.addRole(id, "Booster", { managed: true }).id)).toBe(50013);
    guild.botRole = ["ManageRoles"];
    expect([await give("1"), await give(id), await give()]).toEqual([10011, 50028, 0]);
    expect((await call("GET", `/guilds/${id}/members/${user.id}`)).roles).toEqual([role.id]);
    expect([await give(role.id, "DELETE"), world.rolesOf(id, user.id)]).toEqual([0, []]);
    world.setMember(id, user.id, false);
    expect(await give()).toBe(10007);
  });

  it("ping their members if allowed, and if mentionable or the bot may mention everyone", async () => {
    const { world, id, channel, user, role } = server();
    world.setRole(id, user.id, role.id, true);
    const ping = async (allowed) => {
      const body = { content: `<@&${role.id}>`, allowed_mentions: allowed };
      const sent = await call("POST", `/channels/${channel.id}/messages`, body);
      return sent.code ?? [...sent.mention_roles, ...world.message(sent.id).notified];
    };
    expect(await ping({ roles: [role.id] })).toEqual([role.id, user.id]);
    expect(await ping({ parse: ["users"] })).toEqual([]);
    expect(await ping({ parse: ["roles"], roles: [role.id] })).toBe(50035);
    channel.denied = ["MentionEveryone"];
    expect(await ping({ roles: [role.id] })).toEqual([]);
    role.mentionable = true;
    expect(await ping({ roles: [role.id] })).toEqual([role.id, user.id]);
  });
});

describe("the stand-in", () => {
  it("dates a join, keeps the date through an outage, and names the system channel", async () => {
    const { world, id, guild, channel } = server();
    guild.systemChannelId = channel.id;
    standIn.gateway.addBot(id);
    const joined = { joined_at: new Date(time).toISOString(), system_channel_id: channel.id };
    time += 60_000;
    standIn.gateway.beginOutage(id);
    standIn.gateway.addBot(id);
    expect(guildCreateJson(world, id)).toMatchObject(joined);
    expect(await call("GET", `/guilds/${id}`)).toMatchObject({ system_channel_id: channel.id });
  });

  it("sends a registered user command with its target, and refuses one with a description", () => {
    const { world, channel, user } = server();
    const target = world.addUser("Target", { nickname: "Nick" });
    const send = () => sendUserCommand(standIn, user, channel, "High Five", target);
    expect(send).toThrow("no");
    world.commands = [{ type: 2, name: "High Five" }];
    checkCommands(world.commands);
    expect(dispatched(send).data).toMatchObject({
      type: 2,
      target_id: target.id,
      resolved: { users: { [target.id]: { id: target.id } }, members: { [target.id]: { nick: "Nick" } } },
    });
    expect(() => checkCommands([{ type: 2, name: "High Five", description: "No" }])).toThrow("description");
  });
});
