import {
  type APIInteraction,
  type APIUser,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
} from "discord.js";
import type { Club, Person, Place } from "../../club/club.js";

/** What a handler knows of its interaction. */
export interface Context {
  readonly club: Club;
  readonly person: Person;
  readonly place: Place;
  /** The person's own locale. */
  readonly locale: string;
  readonly botId: string;
  /** Whether the person has Manage Server, as Discord reports it with this interaction. */
  readonly managesServer: boolean;
  /** True where Discord would show even a public reply to this person alone. */
  readonly repliesHidden: boolean;
  /** True in the direct messages between the person and the bot. */
  readonly inBotDm: boolean;
  /** The message whose component was used. */
  readonly message: {
    readonly id: string;
    readonly isPrivate: boolean;
    /** Whose command or click the message replied to. */
    readonly askedBy: string | null;
  } | null;
  /** What was picked in a menu. */
  readonly values: readonly string[];
  /** Defers with an ephemeral "thinking" message and frees the limiter's slot. Call it before slow work. */
  deferPrivately(): void;
}

export type ServerPlace = Place & { readonly serverId: string };

export function inServer(place: Place): place is ServerPlace {
  return place.serverId !== null;
}

export function personOf(user: APIUser, member: { nick?: string | null } | undefined): Person {
  return { id: user.id, name: user.global_name ?? user.username, nickname: member?.nick ?? null };
}

/** A server's shard is this key modulo the shard count. DMs go to shard 0. */
export function shardKeyOf(serverId: string | null): number {
  return serverId === null ? 0 : Number(BigInt(serverId) >> 22n);
}

const THREAD_TYPES: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

function threadParentOf({ channel }: APIInteraction): string | null {
  return channel && THREAD_TYPES.includes(channel.type) && "parent_id" in channel
    ? (channel.parent_id ?? null)
    : null;
}

function allows(permissions: string | undefined, flag: bigint): boolean {
  return new PermissionsBitField(BigInt(permissions ?? 0)).has(flag);
}

/** Built from the raw event, because discord.js's own interaction drops a channel that it has not cached. */
export function contextOf(
  interaction: APIInteraction,
  { club, botId, deferPrivately }: Pick<Context, "club" | "botId" | "deferPrivately">,
): Context {
  const { member, app_permissions: botPermissions, authorizing_integration_owners: installs } = interaction;
  const serverId = interaction.guild_id ?? null;
  const locale = "locale" in interaction ? interaction.locale : "en-US";
  const parentId = threadParentOf(interaction);
  const userInstallOnly =
    Boolean(installs?.[ApplicationIntegrationType.UserInstall]) &&
    !installs[ApplicationIntegrationType.GuildInstall];
  const inBotDm = interaction.context === InteractionContextType.BotDM;
  const canPost = !userInstallOnly || inBotDm;
  const sendPermission = parentId
    ? PermissionFlagsBits.SendMessagesInThreads
    : PermissionFlagsBits.SendMessages;
  const forbidden =
    serverId !== null && Number(botPermissions) > 0 && !allows(botPermissions, sendPermission);
  const click = interaction.type === InteractionType.MessageComponent ? interaction : null;
  return {
    club,
    botId,
    deferPrivately,
    person: personOf((member?.user ?? interaction.user) as APIUser, member),
    place: {
      serverId,
      shardKey: shardKeyOf(serverId),
      channelId: interaction.channel?.id ?? "",
      parentId,
      locale: interaction.guild_locale ?? locale,
      canPost,
      hasSendPermission: canPost && !forbidden,
    },
    locale,
    managesServer: serverId !== null && allows(member?.permissions, PermissionFlagsBits.ManageGuild),
    repliesHidden:
      userInstallOnly &&
      serverId !== null &&
      !allows(member?.permissions, PermissionFlagsBits.UseExternalApps),
    inBotDm,
    message: click && {
      id: click.message.id,
      isPrivate: ((click.message.flags ?? 0) & MessageFlags.Ephemeral) !== 0,
      askedBy: click.message.interaction_metadata?.user.id ?? null,
    },
    values: click && "values" in click.data ? (click.data.values ?? []) : [],
  };
}
