import { EventEmitter } from "node:events";
import { assertValid, orNotFound } from "./api-error.js";
import { textsOf } from "./components.js";
import { COMPONENTS_V2, checkMessage } from "./limits.js";
import { pingsOf } from "./mentions.js";
import type { Channel, CommandOption, Guild, Message, MessageBody, Role, User } from "./types.js";

const DISCORD_EPOCH = 1_420_070_400_000;
export const EPHEMERAL = 64;

export interface MessagePayload {
  readonly body: MessageBody;
  readonly files: Message["files"];
}

/** Everything that Discord would remember. Emits "change" when a message, a channel or a role changes. */
export class World extends EventEmitter {
  readonly users = new Map<string, User>();
  readonly guilds = new Map<string, Guild>();
  readonly channels = new Map<string, Channel>();
  readonly messages = new Map<string, Message>();
  readonly emojis = new Map<string, { id: string; name: string; image: Buffer }>();
  commands: CommandOption[] = [];
  /** Whether User Install is enabled in the developer portal. */
  userInstall = true;
  /** Whether Guild Install is enabled in the developer portal. */
  guildInstall = true;
  /** The portal's Default Install Settings for servers. Null if the app has no Discord Provided Link. */
  defaultInstall: { scopes: string[]; permissions: string } | null = {
    scopes: ["applications.commands", "bot"],
    permissions: "309237681152",
  };
  /** Other fields of the application, as the portal sets them. */
  portal: { custom_install_url?: string; bot_require_code_grant?: boolean } = {};
  readonly bot: User;
  private idCount = 0;

  constructor(readonly now: () => number) {
    super();
    this.bot = this.addUser("Kalah", { bot: true });
  }

  /** A snowflake one millisecond later than the last, so that consecutive servers go to consecutive shards. */
  newId(): string {
    this.idCount += 1;
    return String(BigInt(1_767_225_600_000 - DISCORD_EPOCH + this.idCount) << 22n);
  }

  /** A snowflake that holds the present time, as an interaction's does (reference.mdx, Snowflakes). */
  newTimedId(): string {
    this.idCount += 1;
    return String((BigInt(Math.floor(this.now()) - DISCORD_EPOCH) << 22n) + BigInt(this.idCount % 2 ** 22));
  }

  addUser(name: string, overrides: Partial<User> = {}): User {
    const user = { id: this.newId(), name, locale: "en-US", bot: false, manages: false, ...overrides };
    this.users.set(user.id, user);
    return user;
  }

  addGuild(locale: string = "en-US"): string {
    const id = this.newId();
    this.guilds.set(id, { locale });
    return id;
  }

  guild(id: string): Guild {
    return orNotFound(this.guilds.get(id), 10004, "Guild");
  }

  /** A new role is the lowest, has no permissions of its own and is not mentionable. */
  addRole(guildId: string, name: string, overrides: Partial<Role> = {}): Role {
    const guild = this.guild(guildId);
    const role: Role = {
      id: this.newId(),
      name,
      position: 1,
      permissions: [],
      managed: false,
      mentionable: false,
      ...overrides,
    };
    guild.roles = [...(guild.roles ?? []), role];
    this.emit("change");
    return role;
  }

  deleteRole(guildId: string, roleId: string): void {
    const guild = this.guild(guildId);
    for (const userId of Object.keys(guild.memberRoles ?? {})) this.setRole(guildId, userId, roleId, false);
    guild.roles = guild.roles?.filter(({ id }) => id !== roleId);
    this.emit("change");
  }

  /** A member's roles, without @everyone. */
  rolesOf(guildId: string | null, userId: string): Role[] {
    const { roles = [], memberRoles } = this.guilds.get(guildId ?? "") ?? {};
    return roles.filter(({ id }) => memberRoles?.[userId]?.includes(id));
  }

  setRole(guildId: string, userId: string, roleId: string, held: boolean): void {
    const guild = this.guild(guildId);
    guild.memberRoles ??= {};
    const others = (guild.memberRoles[userId] ?? []).filter((id) => id !== roleId);
    guild.memberRoles[userId] = held ? [...others, roleId] : others;
    this.emit("change");
  }

  isMember(guildId: string, userId: string): boolean {
    return this.users.has(userId) && !this.guilds.get(guildId)?.nonMembers?.includes(userId);
  }

  /** Somebody joins or leaves a server. Whoever leaves loses their roles. */
  setMember(guildId: string, userId: string, isMember: boolean): void {
    const guild = this.guild(guildId);
    const others = (guild.nonMembers ?? []).filter((id) => id !== userId);
    guild.nonMembers = isMember ? others : [...others, userId];
    if (!isMember) delete guild.memberRoles?.[userId];
    this.emit("change");
  }

  addChannel(name: string, guildId: string | null, overrides: Partial<Channel> = {}): Channel {
    const channel = { id: this.newId(), name, guildId, ...overrides };
    this.channels.set(channel.id, channel);
    this.emit("change");
    return channel;
  }

  directChannel(userId: string): Channel {
    const known = [...this.channels.values()].find(({ recipientId }) => recipientId === userId);
    return known ?? this.addChannel(this.bot.name, null, { recipientId: userId });
  }

  message(id: string | null): Message {
    return orNotFound(this.messages.get(id ?? ""), 10008, "Message");
  }

  /** What somebody sees in a channel, oldest first. */
  visible(channelId: string, userId?: string): Message[] {
    return [...this.messages.values()].filter(
      (message) => message.channelId === channelId && (message.onlyFor ?? userId) === userId,
    );
  }

  /** Posts a message, or with no `upload` the "thinking" placeholder of a deferred response. */
  post(
    channelId: string,
    origin: Pick<Message, "onlyFor" | "askedBy">,
    upload: MessagePayload | null,
  ): Message {
    const message: Message = {
      id: this.newId(),
      channelId,
      ...origin,
      v2: false,
      content: "",
      components: [],
      embeds: [],
      files: [],
      notified: [],
      notifiedRoles: [],
      loading: true,
    };
    if (upload) {
      this.edit(message, upload);
      Object.assign(message, pingsOf(this, message, upload.body));
    }
    this.messages.set(message.id, message);
    this.emit("change");
    return message;
  }

  edit(message: Message, { body, files }: MessagePayload): Message {
    // An edit can set the Components V2 flag, but cannot take it off (resources/message.mdx, Edit Message).
    const v2 = message.v2 || Boolean((body.flags ?? 0) & COMPONENTS_V2);
    const {
      content = (!message.v2 && message.content) || null,
      components = message.components,
      embeds = message.embeds,
      attachments,
    } = body;
    assertValid((attachments?.length ?? files.length) === files.length, "an attachment has no file");
    const kept = attachments
      ? files.map((file, index) => ({ ...file, description: attachments[index]?.description }))
      : [...message.files, ...files];
    const attached = kept.map(({ name }, id) => ({ id: String(id), filename: name }));
    checkMessage(
      { ...body, flags: v2 ? COMPONENTS_V2 : 0, content, components, embeds, attachments: attached },
      kept.length,
    );
    const shown = v2 ? textsOf(components).join("\n") : (content ?? "");
    Object.assign(message, { v2, content: shown, components, embeds, files: kept, loading: false });
    this.emit("change");
    return message;
  }

  remove(messageId: string): void {
    this.messages.delete(messageId);
    this.emit("change");
  }

  userJson({ id, name, username = `user${id.slice(-6)}`, bot }: User): object {
    return { id, username, global_name: name, discriminator: "0", avatar: null, bot };
  }

  messageJson(message: Message): object {
    const { id, channelId, v2, content, components, embeds, onlyFor, askedBy } = message;
    const asker = askedBy && this.users.get(askedBy.userId);
    return {
      ...{
        id,
        type: 0,
        channel_id: channelId,
        content: v2 ? "" : content,
        components,
        embeds,
        attachments: [],
        mentions: [],
        mention_roles: message.notifiedRoles,
      },
      author: this.userJson(this.bot),
      timestamp: new Date(this.now()).toISOString(),
      flags: (onlyFor ? EPHEMERAL : 0) | (v2 ? COMPONENTS_V2 : 0),
      ...(asker && {
        interaction_metadata: { id, type: 2, user: this.userJson(asker), authorizing_integration_owners: {} },
      }),
    };
  }
}
