import type { World } from "./world.js";

/** A server as Guild Create describes it (resources/guild.mdx; events/gateway-events.mdx, Guild Create). */
export function guildJson(world: World, id: string): object {
  const channels = [...world.channels.values()].filter(
    ({ guildId, parentId }) => guildId === id && !parentId,
  );
  const joinedAt = new Date(world.now()).toISOString();
  return {
    id,
    name: "Server",
    unavailable: false,
    joined_at: joinedAt,
    preferred_locale: world.guilds.get(id)?.locale,
    channels: channels.map((channel) => ({
      id: channel.id,
      name: channel.name,
      type: 0,
      permission_overwrites: [],
    })),
    roles: [{ id, name: "@everyone", permissions: "0", position: 0, flags: 0 }],
    members: [{ user: world.userJson(world.bot), roles: [], joined_at: joinedAt }],
    ...{ threads: [], emojis: [], stickers: [], features: [] },
  };
}
