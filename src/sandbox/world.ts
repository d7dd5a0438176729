import { EventEmitter } from "node:events";
import { assertValid, orNotFound } from "./api-error.js";
import { textsOf } from "./components.js";
import { COMPONENTS_V2, checkMessage } from "./limits.js";
import { pingsOf } from "./mentions.js";
import { pushesOf } from "./phone.js";
import { collapsingPictures, PictureRefused, pictureIn } from "./pictures.js";
import type { Channel, CommandOption, Guild, Message, MessageBody, Push, Role, User } from "./types.js";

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
  /** Every push notification so far. Deleting its message does not take one back. */
  readonly pushes: Push[] = [];
  /** Which requests get a 400 if they upload a picture. */
  refusesPictures: "never" | "in-edits" | "always" = "never";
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
  /** The ids of each channel's public messages, oldest first, with those that members wrote. */
  private readonly timelines = new Map<string, string[]>();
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

  /** A snowflake that holds the present time, as an interaction's or a message's does (reference.mdx, Snowflakes). */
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

  /** Its threads and all their messages go with it. */
  removeChannel(channelId: string): void {
    for (const { id, parentId } of this.channels.values()) if (parentId === channelId) this.removeChannel(id);
    for (const message of this.messages.values())
      if (message.channelId === channelId) this.messages.delete(message.id);
    this.channels.delete(channelId);
    this.timelines.delete(channelId);
    this.emit("change");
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

  /** A member writes a message. It is only text: it pings nobody, and the page draws no markup in it. */
  say({ id: authorId }: User, channelId: string, content: string): Message {
    const message = this.post(channelId, { onlyFor: null, askedBy: null, authorId }, null);
    Object.assign(message, { content, loading: false });
    this.emit("change");
    return message;
  }

  /** Members write this many messages, which push the bot's up the channel. Nothing but their places is kept. */
  chat(channelId: string, count: number): void {
    for (let written = 0; written < count; written++) this.append(channelId, this.newTimedId());
  }

  /** How many public messages are newer than a public one. */
  messagesUnder({ id, channelId }: Message): number {
    const timeline = this.timelines.get(channelId) ?? [];
    const place = timeline.lastIndexOf(id);
    return place < 0 ? 0 : timeline.length - 1 - place;
  }

  private append(channelId: string, messageId: string): void {
    const channel = this.channels.get(channelId);
    if (channel) channel.lastMessageId = messageId;
    const timeline = this.timelines.get(channelId) ?? [];
    timeline.push(messageId);
    this.timelines.set(channelId, timeline);
  }

  /** Posts a message, or with no `upload` the "thinking" placeholder of a deferred response. */
  post(
    channelId: string,
    origin: Pick<Message, "onlyFor" | "askedBy" | "unseen" | "authorId">,
    upload: MessagePayload | null,
  ): Message {
    const message: Message = {
      id: this.newTimedId(),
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
      editedAt: this.now(),
    };
    if (upload) {
      this.write(message, upload, this.refusesPictures === "always");
      Object.assign(message, pingsOf(this, message, upload.body));
      this.pushes.push(...pushesOf(message, this.channels.get(channelId), upload.body));
    }
    if (!message.onlyFor) this.append(channelId, message.id);
    this.messages.set(message.id, message);
    this.emit("change");
    return message;
  }

  edit(message: Message, upload: MessagePayload): Message {
    this.write(message, upload, this.refusesPictures !== "never");
    this.emit("change");
    return message;
  }

  private write(message: Message, { body, files }: MessagePayload, refusesPictures: boolean): void {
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
    const [wide] = collapsingPictures({ components, files: kept });
    assertValid(!wide, `${wide} is wider than 11:7, so its gallery would collapse while it loads`);
    if (refusesPictures && files.some(pictureIn)) throw new PictureRefused();
    const shown = v2 ? textsOf(components).join("\n") : (content ?? "");
    Object.assign(message, { v2, content: shown, components, embeds, files: kept, loading: false });
    message.editedAt = this.now();
  }

  /** Only the intent for messages reports a deletion (events/gateway.mdx, List of Intents), so no event is sent. */
  remove(messageId: string): void {
    const timeline = this.timelines.get(this.messages.get(messageId)?.channelId ?? "") ?? [];
    const place = timeline.lastIndexOf(messageId);
    if (place >= 0) timeline.splice(place, 1);
    this.messages.delete(messageId);
    this.emit("change");
  }

  userJson({ id, name, username = `user${id.slice(-6)}`, bot }: User): object {
    return { id, username, global_name: name, discriminator: "0", avatar: null, bot };
  }

  messageJson(message: Message): object {
    const { id, channelId, v2, content, components, embeds, onlyFor, askedBy, authorId } = message;
    const asker = askedBy && this.users.get(askedBy.userId);
    return {
      ...{
        id,
        type: 0,
        channel_id: channelId,
        // Without the intent for it, a bot is not given what members write (events/gateway.mdx, Message Content Intent).
        content: v2 || authorId ? "" : content,
        components,
        embeds,
        attachments: [],
        pinned: Boolean(message.pinned),
        mentions: message.notified.flatMap((userId) => {
          const user = this.users.get(userId);
          return user && content.includes(userId) ? this.userJson(user) : [];
        }),
        mention_roles: message.notifiedRoles,
      },
      author: this.userJson(this.users.get(authorId ?? "") ?? this.bot),
      timestamp: new Date(this.now()).toISOString(),
      flags: (onlyFor ? EPHEMERAL : 0) | (v2 ? COMPONENTS_V2 : 0),
      ...(asker && {
        interaction_metadata: { id, type: 2, user: this.userJson(asker), authorizing_integration_owners: {} },
      }),
    };
  }
}
