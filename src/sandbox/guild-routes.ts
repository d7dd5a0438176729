import { ApiError, orNotFound } from "./api-error.js";
import { allRoles, channelsJson, guildJson, memberJson, roleJson } from "./guild-json.js";
import type { Request, Route } from "./routes.js";
import type { Role, User } from "./types.js";
import type { World } from "./world.js";

/** Roles with the same position are sorted by id, the older one above (topics/permissions.mdx). */
function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

/** From resources/guild.mdx. The docs list the error codes, but do not say which route gives which. */
export function guildRoutes(world: World): Route[] {
  /** Whoever is not a member of a server is told that it is unknown. */
  const joined = (id: string): string =>
    orNotFound(world.guild(id).withoutBot ? undefined : id, 10004, "Guild");
  const member = (guildId: string, userId: string): User =>
    orNotFound(
      world.isMember(joined(guildId), userId) ? world.users.get(userId) : undefined,
      10007,
      "Member",
    );

  /**
   * Giving or taking a role needs Manage Roles, and the role must be below the bot's highest, even for an
   * Administrator.
   */
  const setRole = ({ method }: Request, guildId: string, userId: string, roleId: string): void => {
    member(guildId, userId);
    const roles = allRoles(world, guildId);
    const role = orNotFound(
      roles.find(({ id }) => id === roleId),
      10011,
      "Role",
    );
    if (role.id === guildId) throw new ApiError(400, 50028, "Invalid Role");
    const own = [roles[1], ...world.rolesOf(guildId, world.bot.id)];
    const held = own.flatMap(({ permissions }) => permissions);
    const timedOut = (world.guild(guildId).botTimedOutUntil ?? 0) > world.now();
    const manages = held.includes("Administrator") || (held.includes("ManageRoles") && !timedOut);
    if (!manages || role.managed || !own.some((each) => isAbove(each, role)))
      throw new ApiError(403, 50013, "Missing Permissions");
    world.setRole(guildId, userId, roleId, method === "PUT");
  };

  const memberRole = /^\/guilds\/(\d+)\/members\/(\d+)\/roles\/(\d+)$/;
  return [
    ["GET", /^\/guilds\/(\d+)$/, (_request, id) => guildJson(world, joined(id))],
    ["GET", /^\/guilds\/(\d+)\/channels$/, (_request, id) => channelsJson(world, joined(id))],
    ["GET", /^\/guilds\/(\d+)\/roles$/, (_request, id) => allRoles(world, joined(id)).map(roleJson)],
    [
      "GET",
      /^\/guilds\/(\d+)\/members\/(\d+)$/,
      (_request, id, userId) => memberJson(world, id, member(id, userId)),
    ],
    ["PUT", memberRole, setRole],
    ["DELETE", memberRole, setRole],
  ];
}
