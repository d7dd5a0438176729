import { PermissionFlagsBits as Flags } from "discord.js";
import { expect, it } from "vitest";
import { contextOf } from "../../../src/discord/interactions/context.js";

const user = { id: "1", username: "one", global_name: null };

function contextWith({ permissions = 0n, ...fields }) {
  const interaction = {
    ...{ type: 2, guild_id: String(5n << 22n), locale: "de", channel: { id: "3", type: 0, parent_id: "9" } },
    member: { user, nick: "Nick", permissions: String(permissions) },
    app_permissions: String(Flags.SendMessages),
    authorizing_integration_owners: { 0: "2" },
    ...fields,
  };
  return contextOf(interaction, {});
}

it("reads the person and the place, and does not mistake a category for a thread's parent", () => {
  expect(contextWith({})).toMatchObject({
    person: { id: "1", name: "one", nickname: "Nick" },
    place: {
      shardKey: 5,
      channelId: "3",
      parentId: null,
      locale: "de",
      canPost: true,
      hasSendPermission: true,
    },
    managesServer: false,
  });
});

it.each([10, 11, 12])("needs the permission for threads in a thread of type %i", (type) => {
  expect(contextWith({ channel: { id: "3", type, parent_id: "9" } }).place).toMatchObject({
    parentId: "9",
    hasSendPermission: false,
  });
});

it.each([Flags.ManageGuild, Flags.Administrator])(
  "counts permission %i as managing the server",
  (permissions) => {
    expect(contextWith({ permissions }).managesServer).toBe(true);
  },
);

it("knows when Discord hides the replies of an app that only the person has installed", () => {
  const installed = { authorizing_integration_owners: { 1: "1" } };
  expect(contextWith(installed)).toMatchObject({ repliesHidden: true, place: { canPost: false } });
  expect(contextWith({ ...installed, permissions: Flags.UseExternalApps }).repliesHidden).toBe(false);
});
