import {
  type APIInteractionDataResolvedGuildMember,
  type APIInteractionGuildMember,
  ApplicationIntegrationType,
  type GuildMember,
  type Interaction,
  InteractionContextType,
  MessageFlags,
  PermissionFlagsBits,
  type User,
} from "discord.js";
import type { Club, Person, Place } from "../../club/club.js";

/** One interaction, in the club's terms. */
export interface Context {
  readonly club: Club;
  readonly person: Person;
  readonly place: Place;
  /** The person's own locale. */
  readonly locale: string;
  readonly botId: string;
  /** As Discord reports it with this very interaction. */
  readonly managesServer: boolean;
  /** True where Discord would hide a reply from everybody else. */
  readonly repliesHidden: boolean;
  /** True in the direct messages between the person and the bot. */
  readonly inBotDm: boolean;
  /** The message whose component was used. */
  readonly message: {
    readonly id: string;
    readonly isPrivate: boolean;
    readonly askedBy: string | null;
  } | null;
  /** What was picked in a menu. */
  readonly values: readonly string[];
  /** Shows privately that the bot is at work, before something known to be slow. */
  deferPrivately(): void;
}

export type ServerPlace = Place & { readonly serverId: string };

export function inServer(place: Place): place is ServerPlace {
  return place.serverId !== null;
}

type Member = GuildMember | APIInteractionGuildMember | APIInteractionDataResolvedGuildMember;

export function personOf(user: User, member: Member | null): Person {
  const nickname = member && ("nickname" in member ? member.nickname : member.nick);
  return { id: user.id, name: user.globalName ?? user.username ?? user.id, nickname: nickname ?? null };
}

/** Discord gives a server to the shard numbered this modulo the shard count, and DMs to shard 0. */
function shardKeyOf(serverId: string | null): number {
  return serverId === null ? 0 : Number(BigInt(serverId) >> 22n);
}

/** `parentId` comes from the raw event: discord.js drops a channel that it has not cached. */
export function contextOf(
  interaction: Interaction,
  club: Club,
  parentId: string | null,
  deferPrivately: () => void,
): Context {
  const { guildId: serverId, memberPermissions, authorizingIntegrationOwners: owners, locale } = interaction;
  const onlyForUser =
    Boolean(owners[ApplicationIntegrationType.UserInstall]) &&
    !owners[ApplicationIntegrationType.GuildInstall];
  const inBotDm = interaction.context === InteractionContextType.BotDM;
  const canPost = !onlyForUser || inBotDm;
  const { appPermissions } = interaction;
  const sending = parentId ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;
  const forbidden = serverId !== null && appPermissions.bitfield !== 0n && !appPermissions.has(sending);
  const message = interaction.isMessageComponent() ? interaction.message : null;
  return {
    club,
    person: personOf(interaction.user, interaction.member),
    place: {
      serverId,
      shardKey: shardKeyOf(serverId),
      channelId: interaction.channelId ?? "",
      parentId,
      locale: interaction.guildLocale ?? locale ?? "en-US",
      canPost,
      maySend: canPost && !forbidden,
    },
    locale,
    botId: interaction.client.user.id,
    managesServer: serverId !== null && Boolean(memberPermissions?.has(PermissionFlagsBits.ManageGuild)),
    repliesHidden:
      onlyForUser && serverId !== null && !memberPermissions?.has(PermissionFlagsBits.UseExternalApps),
    inBotDm,
    message: message && {
      id: message.id,
      isPrivate: message.flags.has(MessageFlags.Ephemeral),
      askedBy: message.interactionMetadata?.user.id ?? null,
    },
    values: interaction.isAnySelectMenu() ? interaction.values : [],
    deferPrivately,
  };
}
