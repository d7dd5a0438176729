import { ApiError } from "./api-error.js";
import type { Channel, Permission, User } from "./types.js";
import type { World } from "./world.js";

// What the bot may do where. Unless a rule names another source, it is from topics/permissions.mdx.

const BITS: Readonly<Record<Permission, bigint>> = {
  BanMembers: 2n,
  Administrator: 3n,
  ManageGuild: 5n,
  ViewChannel: 10n,
  SendMessages: 11n,
  ManageMessages: 13n,
  EmbedLinks: 14n,
  AttachFiles: 15n,
  ReadMessageHistory: 16n,
  MentionEveryone: 17n,
  UseExternalEmojis: 18n,
  Connect: 20n,
  ManageRoles: 28n,
  UseApplicationCommands: 31n,
  ManageThreads: 34n,
  CreatePublicThreads: 35n,
  SendMessagesInThreads: 38n,
  UseExternalApps: 50n,
};
const ALL = Object.keys(BITS) as Permission[];
const RESERVED: readonly Permission[] = [
  "Administrator",
  "BanMembers",
  "ManageGuild",
  "ManageMessages",
  "ManageRoles",
  "ManageThreads",
];
/** What the role @everyone has in the stand-in's servers. */
export const EVERYONE = ALL.filter((name) => !RESERVED.includes(name));
/** The permissions reported to an app without a bot user (change-log.mdx, on `app_permissions`). */
const FOR_REPLIES: readonly Permission[] = [
  "EmbedLinks",
  "AttachFiles",
  "MentionEveryone",
  "UseExternalEmojis",
];
const DENIED_BY: Readonly<Record<string, readonly Permission[]>> = {
  "no-access": ["ViewChannel"],
  "no-permission": ["SendMessages", "SendMessagesInThreads", "CreatePublicThreads"],
};
const TYPES = { text: 0, dm: 1, voice: 2, thread: 11, forum: 15 };
const OVERWRITE = { role: 0, member: 1 };

export function bitsOf(names: readonly Permission[]): string {
  return String(names.reduce((bits, name) => bits | (1n << BITS[name]), 0n));
}

function hasBot(world: World, { guildId, restriction }: Channel): boolean {
  return restriction !== "user-install" && !world.guilds.get(guildId ?? "")?.withoutBot;
}

/** A thread has no overwrites of its own, and inherits its parent's. */
function deniedIn(world: World, { parentId, denied = [], restriction = undefined }: Channel): Permission[] {
  const parent = world.channels.get(parentId ?? "");
  return [...(parent ? deniedIn(world, parent) : denied), ...(DENIED_BY[restriction ?? ""] ?? [])];
}

/** The bot's permissions with overwrites applied, but no implicit denials (resources/channel.mdx, `app_permissions`). */
function botPermissions(world: World, channel: Channel): readonly Permission[] {
  const { botRole = [], botTimedOutUntil = 0 } = world.guilds.get(channel.guildId ?? "") ?? {};
  if (botRole.includes("Administrator")) return ALL;
  const denied = deniedIn(world, channel);
  const held = [...EVERYONE, ...botRole].filter((name) => !denied.includes(name));
  return botTimedOutUntil > world.now() ? held.filter((name) => name === "ViewChannel") : held;
}

export function appPermissions(world: World, channel: Channel): string {
  return bitsOf(channel.guildId && hasBot(world, channel) ? botPermissions(world, channel) : FOR_REPLIES);
}

export function botHolds(world: World, channel: Channel, name: Permission): boolean {
  return hasBot(world, channel) && botPermissions(world, channel).includes(name);
}

/** The owner and an Administrator hold every permission. */
export function memberPermissions(world: World, guildId: string | null, { id, manages }: User): string {
  const granted = world.rolesOf(guildId, id).flatMap(({ permissions }) => permissions);
  if (world.guilds.get(guildId ?? "")?.ownerId === id || granted.includes("Administrator"))
    return bitsOf(ALL);
  return bitsOf([...EVERYONE, ...granted, ...(manages ? ["ManageGuild" as const] : [])]);
}

/** Throws unless the bot has these permissions. It also needs View Channel, and in a voice channel Connect. */
export function assertAllowed(world: World, channel: Channel, needed: readonly Permission[]): void {
  const held = channel.guildId ? botPermissions(world, channel) : ALL;
  const sees = held.includes("ViewChannel");
  const connects = channel.kind !== "voice" || needed.length === 0 || held.includes("Connect");
  if (!hasBot(world, channel) || !sees || !connects) throw new ApiError(403, 50001, "Missing Access");
  if (!needed.every((name) => held.includes(name))) throw new ApiError(403, 50013, "Missing Permissions");
}

/** The fields that every form of a channel has. */
export function channelJson(channel: Channel): object {
  const { id, name, guildId, parentId, ownerId, kind, restriction, lastMessageId } = channel;
  const locked = restriction === "locked";
  return {
    id,
    name,
    type: TYPES[parentId ? "thread" : guildId ? (kind ?? "text") : "dm"],
    parent_id: parentId,
    owner_id: ownerId,
    last_message_id: lastMessageId ?? null,
    guild_id: guildId ?? undefined,
    ...((parentId || locked) && { thread_metadata: { locked, archived: restriction === "archived" } }),
  };
}

/** A channel picked in a menu. It has `app_permissions` only if the bot is in the server (change-log.mdx). */
export function pickedChannelJson(world: World, channel: Channel, user: User): object {
  return {
    ...channelJson(channel),
    permissions: memberPermissions(world, channel.guildId, user),
    ...(hasBot(world, channel) && { app_permissions: appPermissions(world, channel) }),
  };
}

export function overwritesJson(world: World, channel: Channel): object[] | undefined {
  if (!channel.guildId || channel.parentId) return undefined;
  return [
    { id: world.bot.id, type: OVERWRITE.member, allow: "0", deny: bitsOf(deniedIn(world, channel)) },
    ...Object.entries(channel.allowed ?? {}).map(([id, names]) => ({
      id,
      type: OVERWRITE.role,
      allow: bitsOf(names),
      deny: "0",
    })),
  ];
}
