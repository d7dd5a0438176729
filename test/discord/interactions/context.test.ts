import { PermissionFlagsBits as Flags } from "discord.js";
import { expect, it } from "vitest";
import { contextOf } from "../../../src/discord/interactions/context.js";

const user = { id: "1", username: "one", global_name: null };

function contextWith({ permissions = 0n, ...fields }) {
  const interaction = {
    ...{ type: 2, guild_id: String(5n << 22n), locale: "de", channel: { id: "3", type: 0, parent_id: "9" } },
    member: { user, nick: "Nick", permissions: String(permissions) },
    app_permissions: String(Flags.ViewChannel | Flags.SendMessages),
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

const { ViewChannel: VIEW, SendMessages: SEND, SendMessagesInThreads: IN_THREADS } = Flags;
const THREADS = VIEW | SEND | IN_THREADS | Flags.CreatePublicThreads;

it.each([
  ["Send Messages without View Channel", 0, SEND, false, "forbidden"],
  ["no permissions", 0, 0n, false, "forbidden"],
  ["Administrator alone", 0, Flags.Administrator, true, "allowed"],
  ["threads that it may open but not post in", 0, THREADS & ~IN_THREADS, true, "forbidden"],
  ["threads in an announcement channel", 5, THREADS, true, "allowed"],
  ["a thread, without Send Messages", 11, VIEW | IN_THREADS, true, "none"],
  ["a thread, without View Channel", 11, IN_THREADS, false, "none"],
  ["a voice chat without Connect", 2, THREADS, false, "none"],
  ["a stage without Connect", 13, THREADS, false, "none"],
  ["a voice chat with Connect", 2, THREADS | Flags.Connect, true, "none"],
])("knows what the bot can do with %s", (_name, type, bits, hasSendPermission, threads) => {
  const { place } = contextWith({ channel: { id: "3", type }, app_permissions: String(bits) });
  expect(place).toMatchObject({ canPost: true, hasSendPermission, threads });
});

it("takes the permissions that Discord's docs show for an app without a bot user as just that", () => {
  expect(contextWith({ app_permissions: "442368" })).toMatchObject({
    access: { kind: "no-bot" },
    place: { canPost: false, hasSendPermission: false },
    repliesHidden: false,
  });
  const dm = { guild_id: undefined, context: 1, app_permissions: "442368" };
  expect(contextWith(dm).place).toMatchObject({ canPost: true, hasSendPermission: true });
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
