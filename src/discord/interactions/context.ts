import {
  type APIInteraction,
  type APIMessage,
  type APIMessageComponent,
  type APIUser,
  ApplicationIntegrationType,
  ComponentType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
} from "discord.js";
import type { Club, Person, Place } from "../../club/club.js";
import { shardKeyOf } from "../../club/club.js";
import { type Access, accessIn, isThread, obstacleTo, threadsIn } from "../delivery/access.js";
import type { Inspector } from "../delivery/inspector.js";
import type { Painter } from "../ui/picture/painter.js";
import { isBlank } from "../ui/text.js";

/** Typed text, by the name of a form's input or a command's option. */
export type Typed = Readonly<Record<string, string>>;

/** What a handler knows of its interaction. */
export interface Context {
  readonly club: Club;
  readonly person: Person;
  readonly place: Place;
  /** What the bot may do by itself in this channel. Null outside a server, where there are no permissions. */
  readonly access: Access | null;
  /** The same for each channel that was picked in a menu, by its id. */
  readonly picked: ReadonlyMap<string, Access>;
  /** Asks Discord about other channels, which takes requests. */
  readonly inspector: Inspector;
  readonly painter: Painter | null;
  /** The person's own locale. */
  readonly locale: string;
  readonly botId: string;
  /** Whether the person has Manage Server, as Discord reports it with this interaction. */
  readonly managesServer: boolean;
  /** The person's roles in this server. */
  readonly roleIds: readonly string[];
  /** True where Discord would show even a public reply to this person alone. */
  readonly repliesHidden: boolean;
  /** True in the direct messages between the person and the bot. */
  readonly inBotDm: boolean;
  /** The message whose component was used, or opened the form that was sent. */
  readonly message: {
    readonly id: string;
    readonly isPrivate: boolean;
    /** Whether it uses Components V2, as every board does. */
    readonly isV2: boolean;
    /** Whether nothing public has been posted under it. */
    readonly isLast: boolean;
    /** Whose command or click the message replied to. */
    readonly askedBy: string | null;
    /** The ids of its buttons and menus. The id that was sent need not be among them. */
    readonly controlIds: readonly string[];
  } | null;
  /** What was picked in a menu. */
  readonly values: readonly string[];
  /** What was typed into a form, by the inputs' names, with "" for an empty one. Null unless a form was sent. */
  readonly form: Typed | null;
  /** Defers with an ephemeral "thinking" message and frees its place in the dispatcher's queue. Call it before slow work. */
  deferPrivately(): void;
  /** Forgets whatever the person typed that is still kept in memory. */
  forgetDrafts(): void;
}

export type ServerPlace = Place & { readonly serverId: string };

export function inServer(place: Place): place is ServerPlace {
  return place.serverId !== null;
}

/** A name that draws nothing counts as none. */
export function personOf(user: APIUser, member: { nick?: string | null } | undefined): Person {
  const { id, username } = user;
  const visible = (name: string | null | undefined): string | null => (name && !isBlank(name) ? name : null);
  return { id, name: visible(user.global_name) ?? username, username, nickname: visible(member?.nick) };
}

function threadParentOf({ channel }: APIInteraction): string | null {
  return channel && isThread(channel.type) && "parent_id" in channel ? (channel.parent_id ?? null) : null;
}

export function lastMessageIdOf({ channel }: APIInteraction): string | null {
  return channel && "last_message_id" in channel ? (channel.last_message_id ?? null) : null;
}

function allows(permissions: string | undefined, flag: bigint): boolean {
  return new PermissionsBitField(BigInt(permissions ?? 0)).has(flag);
}

/** Of a server's channels, an app without a bot user is told these permissions at most. */
const FOR_REPLIES =
  PermissionFlagsBits.AttachFiles |
  PermissionFlagsBits.EmbedLinks |
  PermissionFlagsBits.MentionEveryone |
  PermissionFlagsBits.UseExternalEmojis;

function noBot({ application_id: applicationId }: APIInteraction): Access {
  return { kind: "no-bot", applicationId };
}

/** Nothing else in an interaction tells whether a server that has the commands also has the bot user. */
function accessHere(interaction: APIInteraction, userInstallOnly: boolean): Access | null {
  const { guild_id: serverId, channel } = interaction;
  if (!serverId || !channel) return null;
  const permissions = BigInt(interaction.app_permissions);
  const onlyReplies = permissions !== 0n && (permissions & ~FOR_REPLIES) === 0n;
  return userInstallOnly || onlyReplies ? noBot(interaction) : accessIn(channel, permissions);
}

/** A picked channel comes with the bot's permissions in it, unless the server has no bot user. */
function pickedAccess(interaction: APIInteraction, here: Access | null): Map<string, Access> {
  const picked = new Map<string, Access>();
  if (interaction.type !== InteractionType.MessageComponent) return picked;
  if (interaction.data.component_type !== ComponentType.ChannelSelect) return picked;
  const botIsHere = here?.kind === "channel" && here.permissions !== 0n;
  for (const channel of Object.values(interaction.data.resolved?.channels ?? {})) {
    const { app_permissions: permissions } = channel as { app_permissions?: string };
    if (permissions !== undefined) picked.set(channel.id, accessIn(channel, BigInt(permissions)));
    else if (!botIsHere) picked.set(channel.id, noBot(interaction));
  }
  return picked;
}

/** The message that a reply can update. A command has none, and nor has a form that a command opened. */
export function sourceOf(interaction: APIInteraction): APIMessage | null {
  return interaction.message ?? null;
}

function controlIdsIn(part: APIMessageComponent): string[] {
  if ("custom_id" in part) return [part.custom_id];
  if ("accessory" in part) return controlIdsIn(part.accessory);
  return "components" in part ? part.components.flatMap(controlIdsIn) : [];
}

function formOf(interaction: APIInteraction): Context["form"] {
  if (interaction.type !== InteractionType.ModalSubmit) return null;
  return Object.fromEntries(
    interaction.data.components.flatMap((part) =>
      part.type === ComponentType.Label && part.component.type === ComponentType.TextInput
        ? [[part.component.custom_id, part.component.value ?? ""]]
        : [],
    ),
  );
}

/** Built from the raw event, because discord.js's own interaction drops a channel that it has not cached. */
export function contextOf(
  interaction: APIInteraction,
  {
    club,
    botId,
    inspector,
    painter,
    deferPrivately,
    forgetDrafts,
  }: Pick<Context, "club" | "botId" | "inspector" | "painter" | "deferPrivately" | "forgetDrafts">,
): Context {
  const { member, authorizing_integration_owners: installs } = interaction;
  const serverId = interaction.guild_id ?? null;
  const locale = "locale" in interaction ? interaction.locale : "en-US";
  const parentId = threadParentOf(interaction);
  const userInstallOnly =
    Boolean(installs?.[ApplicationIntegrationType.UserInstall]) &&
    !installs[ApplicationIntegrationType.GuildInstall];
  const inBotDm = interaction.context === InteractionContextType.BotDM;
  const access = accessHere(interaction, userInstallOnly);
  const canPost = access ? access.kind !== "no-bot" : !userInstallOnly || inBotDm;
  const click = interaction.type === InteractionType.MessageComponent ? interaction : null;
  const source = sourceOf(interaction);
  return {
    club,
    botId,
    inspector,
    painter,
    access,
    picked: pickedAccess(interaction, access),
    deferPrivately,
    forgetDrafts,
    person: personOf((member?.user ?? interaction.user) as APIUser, member),
    place: {
      serverId,
      shardKey: shardKeyOf(serverId),
      channelId: interaction.channel?.id ?? "",
      parentId,
      locale: interaction.guild_locale ?? locale,
      canPost,
      hasSendPermission: canPost && !(access && obstacleTo("post", access)),
      canEdit: canPost && !(access && obstacleTo("edit", access)),
      threads: access ? threadsIn(access) : "none",
    },
    locale,
    managesServer: serverId !== null && allows(member?.permissions, PermissionFlagsBits.ManageGuild),
    roleIds: member?.roles ?? [],
    repliesHidden:
      userInstallOnly &&
      serverId !== null &&
      !allows(member?.permissions, PermissionFlagsBits.UseExternalApps),
    inBotDm,
    message: source && {
      id: source.id,
      isPrivate: ((source.flags ?? 0) & MessageFlags.Ephemeral) !== 0,
      isV2: ((source.flags ?? 0) & MessageFlags.IsComponentsV2) !== 0,
      isLast: lastMessageIdOf(interaction) === source.id,
      askedBy: source.interaction_metadata?.user.id ?? null,
      controlIds: (source.components ?? []).flatMap(controlIdsIn),
    },
    values: click && "values" in click.data ? (click.data.values ?? []) : [],
    form: formOf(interaction),
  };
}
