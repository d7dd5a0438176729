import {
  type APIChannel,
  type APIGuildMember,
  type APIOverwrite,
  type APIRole,
  RESTJSONErrorCodes as Codes,
  PermissionFlagsBits,
  Routes,
} from "discord.js";
import { type Access, accessIn } from "./access.js";
import { codeOf } from "./channels.js";
import { OUTSIDE_SERVER, type RequestParts, ServerRoles, type Survey } from "./server-roles.js";
import { viewersOf } from "./viewers.js";

/** Discord's order: the overwrite for @everyone, then those for the member's roles together, then their own. */
export function permissionsOf(
  member: { readonly id: string; readonly serverId: string; readonly roleIds: readonly string[] },
  roles: readonly Pick<APIRole, "id" | "permissions">[],
  overwrites: readonly APIOverwrite[],
): bigint {
  const union = (sets: string[]): bigint => sets.reduce((bits, set) => bits | BigInt(set), 0n);
  // The role @everyone has the server's id.
  const held = roles.filter(({ id }) => id === member.serverId || member.roleIds.includes(id));
  const base = union(held.map(({ permissions }) => permissions));
  if (base & PermissionFlagsBits.Administrator) return base;
  return [[member.serverId], member.roleIds, [member.id]].reduce((bits, ids) => {
    const layer = overwrites.filter(({ id }) => ids.includes(id));
    return (bits & ~union(layer.map(({ deny }) => deny))) | union(layer.map(({ allow }) => allow));
  }, base);
}

/** Asks Discord what the bot may do in a channel or with a role, where no interaction has said so. */
export class Inspector {
  constructor(private readonly parts: RequestParts) {}

  /** A server's roles, through requests that fail fast because somebody is waiting for the answer. */
  rolesIn(serverId: string): ServerRoles {
    return new ServerRoles(this.parts, serverId);
  }

  /** Null if Discord does not say. */
  surveyRoles(serverId: string): Promise<Survey | null> {
    return this.rolesIn(serverId)
      .survey()
      .catch(() => null);
  }

  /**
   * Returns a function that tells the bot's access to a channel of this server, and rejects if Discord gives no
   * answer. Its calls share their requests.
   */
  of(serverId: string): (channelId: string) => Promise<Access> {
    const { rest, botId, applicationId, now } = this.parts;
    const answers = new Map<string, Promise<unknown>>();
    const get = <T>(route: `/${string}`): Promise<T> => {
      if (!answers.has(route)) answers.set(route, rest.get(route));
      return answers.get(route) as Promise<T>;
    };
    const member = (): Promise<APIGuildMember> => get(Routes.guildMember(serverId, botId()));

    const look = async (channelId: string): Promise<Access> => {
      const channel = await get<APIChannel>(Routes.channel(channelId));
      if (!("guild_id" in channel) || channel.guild_id !== serverId) return { kind: "gone" };
      const access = accessIn(channel, 0n);
      const [ruling, roles, { roles: roleIds, communication_disabled_until: timeout }] = await Promise.all([
        get<{ permission_overwrites?: APIOverwrite[] }>(Routes.channel(access.channelId)),
        get<APIRole[]>(Routes.guildRoles(serverId)),
        member(),
      ]);
      const overwrites = ruling.permission_overwrites ?? [];
      const permissions = permissionsOf({ id: botId(), serverId, roleIds }, roles, overwrites);
      const exempt = permissions & PermissionFlagsBits.Administrator;
      return timeout && Date.parse(timeout) > now() && !exempt
        ? { kind: "timed-out" }
        : { ...access, permissions, viewers: viewersOf({ serverId, botId: botId() }, roles, overwrites) };
    };

    const explain = async (channelId: string, error: unknown): Promise<Access> => {
      if (codeOf(error) === Codes.UnknownChannel) return { kind: "gone" };
      if (codeOf(error) !== Codes.MissingAccess) throw error;
      try {
        await member();
        return { kind: "permissions", channelId, missing: ["ViewChannel"] };
      } catch (refusal) {
        if (!OUTSIDE_SERVER.includes(codeOf(refusal))) throw refusal;
        return { kind: "no-bot", applicationId: applicationId() };
      }
    };

    return (channelId) => look(channelId).catch((error) => explain(channelId, error));
  }
}
