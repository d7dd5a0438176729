import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  type APIRole,
  type ChannelType,
  RESTJSONErrorCodes as Codes,
  type REST,
  Routes,
} from "discord.js";
import { codeOf, nullIf } from "./channels.js";

export interface RequestParts {
  readonly rest: REST;
  applicationId(): string;
  botId(): string;
  now(): number;
}

/** What Discord answers about a server that the bot is not in. */
export const OUTSIDE_SERVER: readonly unknown[] = [
  Codes.UnknownGuild,
  Codes.UnknownMember,
  Codes.MissingAccess,
];

export interface Member {
  readonly id: string;
  readonly roleIds: readonly string[];
}

/** What decides who may give which role in a server. */
export interface Hierarchy {
  readonly kind: "hierarchy";
  readonly serverId: string;
  readonly applicationId: string;
  readonly ownerId: string;
  readonly roles: readonly APIRole[];
  readonly channels: readonly {
    readonly id: string;
    readonly type: ChannelType;
    readonly permission_overwrites?: readonly APIOverwrite[];
  }[];
  readonly bot: Member;
  readonly botTimedOut: boolean;
}

export type Survey = Hierarchy | { readonly kind: "no-bot"; readonly applicationId: string };

/** Requests about one server's roles. Nothing is cached, since a role can gain powers at any time. */
export class ServerRoles {
  constructor(
    private readonly parts: RequestParts,
    private readonly serverId: string,
  ) {}

  /** Rejects if Discord does not say. */
  async survey(): Promise<Survey> {
    const { serverId } = this;
    const { rest, botId, now } = this.parts;
    const applicationId = this.parts.applicationId();
    try {
      const [{ owner_id: ownerId, roles }, channels, bot] = await Promise.all([
        rest.get(Routes.guild(serverId)) as Promise<APIGuild>,
        rest.get(Routes.guildChannels(serverId)) as Promise<Hierarchy["channels"]>,
        this.member(botId()),
      ]);
      const botTimedOut = Date.parse(bot.communication_disabled_until ?? "") > now();
      const server = { serverId, applicationId, ownerId, roles, channels };
      return { kind: "hierarchy", ...server, bot: { id: botId(), roleIds: bot.roles }, botTimedOut };
    } catch (error) {
      if (!OUTSIDE_SERVER.includes(codeOf(error))) throw error;
      return { kind: "no-bot", applicationId };
    }
  }

  /** Null for somebody who is not in the server. */
  async heldBy(userId: string): Promise<string[] | null> {
    return (await nullIf(isAbsent, this.member(userId)))?.roles ?? null;
  }

  /** False for somebody who is not in the server. `reason` goes into its audit log. */
  async give(userId: string, roleId: string, reason: string): Promise<boolean> {
    const route = Routes.guildMemberRole(this.serverId, userId, roleId);
    const given = this.parts.rest.put(route, { reason }).then(() => true);
    return (await nullIf(isAbsent, given)) ?? false;
  }

  async take(userId: string, roleId: string, reason: string): Promise<void> {
    const route = Routes.guildMemberRole(this.serverId, userId, roleId);
    await nullIf(isAbsent, this.parts.rest.delete(route, { reason }));
  }

  private member(userId: string): Promise<APIGuildMember> {
    return this.parts.rest.get(Routes.guildMember(this.serverId, userId)) as Promise<APIGuildMember>;
  }
}

function isAbsent(error: unknown): boolean {
  return codeOf(error) === Codes.UnknownMember || codeOf(error) === Codes.UnknownUser;
}
