import { botHolds } from "./permissions.js";
import type { Message, MessageBody } from "./types.js";
import type { World } from "./world.js";

/**
 * Whom a new message pings (resources/message.mdx, Allowed Mentions Object). Without `allowed_mentions` every mention
 * pings, even in a text display, except that a reply to an interaction pings only users.
 */
export function pingsOf(
  world: World,
  { content, channelId, askedBy, onlyFor }: Message,
  { allowed_mentions: allowed }: MessageBody,
): Pick<Message, "notified" | "notifiedRoles"> {
  const parses = (kind: string): boolean =>
    allowed ? Boolean(allowed.parse?.includes(kind)) : kind === "users" || !askedBy;
  const mentioned = (pattern: RegExp, kind: "users" | "roles"): string[] =>
    [...content.matchAll(pattern)]
      .map(([, id = ""]) => id)
      .filter((id) => parses(kind) || allowed?.[kind]?.includes(id));

  const channel = world.channels.get(channelId);
  const { roles = [], memberRoles = {} } = world.guilds.get(channel?.guildId ?? "") ?? {};
  const pingsAny = channel !== undefined && botHolds(world, channel, "MentionEveryone");
  const notifiedRoles = mentioned(/<@&(\d+)>/g, "roles").filter(
    (id) => !onlyFor && roles.some((role) => role.id === id && (role.mentionable || pingsAny)),
  );
  const users = mentioned(/<@!?(\d+)>/g, "users");
  const holders = Object.keys(memberRoles).filter(
    (id) => !users.includes(id) && memberRoles[id]?.some((roleId) => notifiedRoles.includes(roleId)),
  );
  const everyone = /@(everyone|here)/.test(content) && parses("everyone") ? ["everyone"] : [];
  return { notified: [...users, ...holders, ...everyone], notifiedRoles };
}
