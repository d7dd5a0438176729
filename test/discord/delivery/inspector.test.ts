import { PermissionFlagsBits as Flags } from "discord.js";
import { expect, it } from "vitest";
import { permissionsOf } from "../../../src/discord/delivery/inspector.js";

const { ViewChannel: VIEW, SendMessages: SEND, Administrator: ADMIN } = Flags;
const member = { id: "bot", serverId: "everyone", roleIds: ["a", "b"] };
const roles = (own) =>
  Object.entries({ everyone: VIEW, a: own, b: 0n, other: ADMIN }).map(([id, bits]) => ({
    id,
    permissions: String(bits),
  }));
const allow = (id) => ({ id, allow: String(SEND), deny: "0" });
const deny = (id) => ({ id, allow: "0", deny: String(SEND) });

it.each([
  ["adds up the bot's own roles", [], true],
  ["lets @everyone's overwrite beat a role", [deny("everyone")], false],
  ["lets a role's overwrite beat @everyone's", [allow("a"), deny("everyone")], true],
  ["lets one role's allowance beat another's denial", [allow("a"), deny("b")], true],
  ["lets the member's overwrite beat a role's", [deny("bot"), allow("a")], false],
  ["ignores the overwrites of others", [deny("other")], true],
])("%s", (_name, overwrites, sends) => {
  expect(permissionsOf(member, roles(SEND), overwrites)).toBe(sends ? VIEW | SEND : VIEW);
});

it("applies no overwrite to an Administrator", () => {
  expect(permissionsOf(member, roles(ADMIN | SEND), [deny("bot")]) & SEND).toBe(SEND);
});
