import { bitsOf, channelJson, EVERYONE, memberPermissions, overwritesJson } from "./permissions.js";
import type { Role, User } from "./types.js";
import type { World } from "./world.js";

// Servers, roles and members as Discord describes them (resources/guild.mdx; topics/permissions.mdx).

const LONG_AGO = Date.parse("2026-01-01T00:00:00Z");
const BOT_POSITION = 10;

/** A server's roles. @everyone has the server's id, as on Discord, and here the bot's own role has the bot's id. */
export function allRoles(world: World, guildId: string): [everyone: Role, bots: Role, ...others: Role[]] {
  const { roles = [], botRole = [], botPosition = BOT_POSITION } = world.guilds.get(guildId) ?? {};
  const { id, name } = world.bot;
  return [
    {
      id: guildId,
      name: "@everyone",
      position: 0,
      permissions: EVERYONE,
      managed: false,
      mentionable: false,
    },
    { id, name, position: botPosition, permissions: botRole, managed: true, mentionable: false },
    ...roles,
  ];
}

export function roleJson({ permissions, ...role }: Role): object {
  return { ...role, permissions: bitsOf(permissions), color: 0, hoist: false, flags: 0 };
}

/** A member without the `user` field, as in an interaction's resolved data. */
export function partialMemberJson(world: World, guildId: string, user: User): object {
  const { joinedAt = LONG_AGO, botTimedOutUntil: until } = world.guilds.get(guildId) ?? {};
  const isBot = user.id === world.bot.id;
  return {
    nick: user.nickname ?? null,
    roles: [...(isBot ? [user.id] : []), ...world.rolesOf(guildId, user.id).map(({ id }) => id)],
    joined_at: new Date(isBot ? joinedAt : LONG_AGO).toISOString(),
    flags: 0,
    communication_disabled_until: isBot && until ? new Date(until).toISOString() : null,
  };
}

export function memberJson(world: World, guildId: string, user: User): object {
  return { ...partialMemberJson(world, guildId, user), user: world.userJson(user) };
}

/** Only in an interaction does a member come with their permissions. */
export function interactionMemberJson(world: World, guildId: string, user: User): object {
  return { ...partialMemberJson(world, guildId, user), permissions: memberPermissions(world, guildId, user) };
}

export function guildJson(world: World, id: string): object {
  const guild = world.guilds.get(id);
  return {
    id,
    name: "Server",
    owner_id: guild?.ownerId ?? id,
    preferred_locale: guild?.locale,
    system_channel_id: guild?.systemChannelId ?? null,
    system_channel_flags: 0,
    roles: allRoles(world, id).map(roleJson),
    ...{ emojis: [], stickers: [], features: [] },
  };
}

/** Every channel but the threads, whether or not the bot may view it. */
export function channelsJson(world: World, id: string): object[] {
  return [...world.channels.values()]
    .filter(({ guildId, parentId }) => guildId === id && !parentId)
    .map((channel, position) => ({
      ...channelJson(channel),
      position,
      permission_overwrites: overwritesJson(world, channel),
    }));
}

/** A server with the extra fields of events/gateway-events.mdx, Guild Create. */
export function guildCreateJson(world: World, id: string): object {
  return {
    ...guildJson(world, id),
    unavailable: false,
    joined_at: new Date(world.guilds.get(id)?.joinedAt ?? LONG_AGO).toISOString(),
    channels: channelsJson(world, id),
    members: [memberJson(world, id, world.bot)],
    threads: [],
  };
}
