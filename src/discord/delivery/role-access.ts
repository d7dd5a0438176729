import { type APIRole, ChannelType, PermissionFlagsBits, PermissionsBitField } from "discord.js";
import type { RoleObstacle } from "../ui/role-obstacle.js";
import { accessIn, holds, obstacleTo } from "./access.js";
import { permissionsOf } from "./inspector.js";
import type { Hierarchy, Member, Survey } from "./server-roles.js";

// Who may give which role (topics/permissions.mdx, Permission Hierarchy), and which roles the bot will not.

/** Power over other people or over the server, or sight of its records. docs/roles.md lists them. */
const MODERATING = new PermissionsBitField([
  ...(["Administrator", "KickMembers", "BanMembers", "ModerateMembers", "ManageNicknames"] as const),
  ...(["MuteMembers", "DeafenMembers", "MoveMembers", "ManageMessages", "ManageThreads"] as const),
  ...(["ManageGuild", "ManageChannels", "ManageRoles", "ManageWebhooks", "ManageEvents"] as const),
  ...(["ManageGuildExpressions", "ViewAuditLog", "ViewGuildInsights", "PinMessages"] as const),
  "ViewCreatorMonetizationAnalytics",
]).bitfield;

export function roleIn({ roles }: Hierarchy, roleId: string): APIRole | undefined {
  return roles.find(({ id }) => id === roleId);
}

/** Of two roles with one position, the older is above. */
function isAbove(one: APIRole, other: APIRole): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

function outranks({ roles, ownerId }: Hierarchy, { id, roleIds }: Member, role: APIRole): boolean {
  return id === ownerId || roles.some((own) => roleIds.includes(own.id) && isAbove(own, role));
}

/** Judged from the member's roles alone, because in a channel's permissions the same bit has a narrower meaning. */
function managesRoles({ serverId, roles, ownerId }: Hierarchy, member: Member): boolean {
  const permissions = new PermissionsBitField(permissionsOf({ ...member, serverId }, roles, []));
  return member.id === ownerId || permissions.has("ManageRoles");
}

/** Null unless the role has moderating powers, in the server or in one of its channels. */
export function powersOf(server: Hierarchy, roleId: string): RoleObstacle | null {
  const bitsOf = (id: string): bigint => BigInt(roleIn(server, id)?.permissions ?? 0);
  // Mention Everyone counts as a power only in a server that does not give it to everybody.
  const powers = MODERATING | (PermissionFlagsBits.MentionEveryone & ~bitsOf(server.serverId));
  if (bitsOf(roleId) & powers) return { kind: "role-powers", roleId };
  const channel = server.channels.find(({ permission_overwrites: overwrites = [] }) =>
    overwrites.some(({ id, allow }) => id === roleId && BigInt(allow) & powers),
  );
  return channel ? { kind: "role-channel-powers", roleId, channelId: channel.id } : null;
}

/** What keeps the bot from giving any role at all. */
export function obstacleToRoles(server: Survey): RoleObstacle | null {
  if (server.kind === "no-bot") return server;
  const { serverId, applicationId, roles, bot, botTimedOut } = server;
  if (!managesRoles(server, bot)) return { kind: "role-unpermitted", serverId, applicationId };
  const exempt = permissionsOf({ ...bot, serverId }, roles, []) & PermissionFlagsBits.Administrator;
  return botTimedOut && !exempt ? { kind: "timed-out" } : null;
}

export function obstacleToTaking(server: Survey, roleId: string): RoleObstacle | null {
  if (server.kind === "no-bot") return server;
  const role = roleIn(server, roleId);
  if (!role) return { kind: "role-gone", roleId };
  if (role.managed || role.id === server.serverId) return { kind: "role-managed", roleId };
  return (
    obstacleToRoles(server) ??
    (outranks(server, server.bot, role) ? null : { kind: "role-above-bot", roleId })
  );
}

/** Powers are checked first, so that no manager reorders roles for one that would be refused anyway. */
export function obstacleToGiving(server: Survey, roleId: string): RoleObstacle | null {
  return (server.kind === "hierarchy" && powersOf(server, roleId)) || obstacleToTaking(server, roleId);
}

/** Why this member could not give or take the role by hand. A deleted role is in nobody's way. */
export function obstacleForMember(server: Hierarchy, member: Member, roleId: string): RoleObstacle | null {
  const role = roleIn(server, roleId);
  if (!role) return null;
  if (!managesRoles(server, member)) return { kind: "role-not-yours", roleId };
  return outranks(server, member, role) ? null : { kind: "role-above-you", roleId };
}

/** Finds a channel where the bot can post but cannot ping the role. An empty `channelIds` means every channel. */
export function obstacleToPinging(
  server: Hierarchy,
  roleId: string,
  channelIds: readonly string[],
): RoleObstacle | null {
  const { serverId, roles, channels, bot } = server;
  if (roleIn(server, roleId)?.mentionable !== false) return null;
  const silent = channels.find((channel) => {
    if (channel.type === ChannelType.GuildCategory) return false;
    if (channelIds.length > 0 && !channelIds.includes(channel.id)) return false;
    const access = accessIn(
      channel,
      permissionsOf({ ...bot, serverId }, roles, channel.permission_overwrites ?? []),
    );
    return !obstacleTo("post", access) && !holds(access, "MentionEveryone");
  });
  return silent ? { kind: "role-silent", roleId, channelId: silent.id } : null;
}

/** What keeps the bot from giving the `named` roles, and from taking back the `former` ones. */
export function obstaclesAmong(
  server: Survey,
  named: readonly string[],
  former: readonly string[],
): RoleObstacle[] {
  return [
    ...named.flatMap((roleId) => obstacleToGiving(server, roleId) ?? []),
    ...former
      .flatMap((roleId) => obstacleToTaking(server, roleId) ?? [])
      .filter(({ kind }) => kind !== "role-gone"),
  ];
}
