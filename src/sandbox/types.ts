// The parts of Discord's JSON that the stand-in and its page look at.

export interface MediaItem {
  media?: { url: string };
  /** The alt text. */
  description?: string | null;
}

/** Any node of a message's tree. Its type says which fields it has. */
export interface Component extends MediaItem {
  type: number;
  id?: number;
  components?: Component[];
  accessory?: Component;
  content?: string;
  items?: MediaItem[];
  file?: { url: string };
  divider?: boolean;
  spacing?: number;
  accent_color?: number | null;
  emoji?: { id?: string | null; name?: string };
  custom_id?: string;
  label?: string;
  style?: number;
  disabled?: boolean;
  placeholder?: string;
  max_values?: number;
  min_values?: number;
  options?: { label: string; value: string; description?: string; default?: boolean }[];
  default_values?: { id: string }[];
}

export interface MessageBody {
  content?: string | null;
  components?: Component[];
  embeds?: { title?: string; description?: string }[];
  attachments?: { id: string; filename: string; description?: string }[];
  allowed_mentions?: { parse?: string[]; users?: string[]; roles?: string[] };
  flags?: number;
  nonce?: string;
  enforce_nonce?: boolean;
}

export interface TextInput {
  type: number;
  custom_id: string;
  /** 1 for one line, and 2 for several. */
  style: number;
  required?: boolean;
  min_length?: number;
  max_length?: number;
  value?: string;
  placeholder?: string;
}

export interface Modal {
  custom_id: string;
  title: string;
  components: { type: number; label: string; description?: string | null; component: TextInput }[];
}

export interface CommandOption {
  type: number;
  name: string;
  name_localizations?: Record<string, string>;
  description: string;
  description_localizations?: Record<string, string>;
  required?: boolean;
  autocomplete?: boolean;
  min_value?: number;
  max_value?: number;
  max_length?: number;
  choices?: { name: string; value: string | number; name_localizations?: Record<string, string> }[];
  options?: CommandOption[];
  integration_types?: number[];
  /** Only an entry-point command, whose type is 4, has a handler. */
  handler?: number;
}

export type Permission =
  | "Administrator"
  | "BanMembers"
  | "ManageGuild"
  | "ManageMessages"
  | "ManageRoles"
  | "ViewChannel"
  | "SendMessages"
  | "EmbedLinks"
  | "AttachFiles"
  | "ReadMessageHistory"
  | "MentionEveryone"
  | "UseExternalEmojis"
  | "Connect"
  | "UseApplicationCommands"
  | "ManageThreads"
  | "CreatePublicThreads"
  | "SendMessagesInThreads"
  | "UseExternalApps";

export interface Role {
  readonly id: string;
  name: string;
  /** Higher is more senior. @everyone has 0. */
  position: number;
  permissions: Permission[];
  /** Whether the role belongs to a bot or another integration, so that nobody can give it. */
  managed: boolean;
  mentionable: boolean;
}

export interface Guild {
  locale: string;
  ownerId?: string;
  /** Where Discord posts its own welcomes. */
  systemChannelId?: string;
  /** When the bot was added. Left out, it was long ago. */
  joinedAt?: number;
  /** The server's roles, apart from @everyone and the bot's own. */
  roles?: Role[];
  /** The ids of each member's roles. */
  memberRoles?: Record<string, string[]>;
  /** The ids of users who are not in the server. Every other user counts as a member. */
  nonMembers?: string[];
  /** The position of the bot's own role. */
  botPosition?: number;
  /** The app was installed without the `bot` scope: the server has its commands, and no bot user. */
  withoutBot?: boolean;
  /** What the bot's own role adds to the permissions of @everyone. */
  botRole?: Permission[];
  botTimedOutUntil?: number;
}

export interface User {
  readonly id: string;
  /** The display name. */
  name: string;
  /** The unique handle. Left out, it is made from the id. */
  username?: string;
  nickname?: string;
  locale: string;
  bot: boolean;
  /** Whether the user has Manage Server. */
  manages: boolean;
  dmsClosed?: boolean;
}

export interface Channel {
  readonly id: string;
  name: string;
  readonly guildId: string | null;
  readonly parentId?: string;
  /** Who created a thread. */
  readonly ownerId?: string;
  /** Left out, a server's channel is a text channel. */
  readonly kind?: "voice" | "forum";
  /** What the channel's overwrites deny the bot. */
  denied?: Permission[];
  /** What the channel's overwrites allow to each role, by the role's id. */
  allowed?: Record<string, Permission[]>;
  /** The newest public message, even if it has since been deleted (resources/channel.mdx, `last_message_id`). */
  lastMessageId?: string;
  /** The person in a DM with the bot. */
  readonly recipientId?: string;
  /** Why the bot cannot freely post or edit here with its own token, as opposed to an interaction's. */
  restriction?: "no-access" | "no-permission" | "archived" | "locked" | "user-install";
}

export interface Message {
  readonly id: string;
  readonly channelId: string;
  /** On an ephemeral message, the id of the only user who can see it. */
  readonly onlyFor: string | null;
  /** The member who wrote it. Left out, the bot did. */
  readonly authorId?: string;
  /** Who used which command, if this answers one. */
  readonly askedBy: { readonly userId: string; readonly command: string | null } | null;
  /** Whether it has the Components V2 flag. */
  v2: boolean;
  /** The text that it shows. In a V2 message, that is its text displays, with a line break between them. */
  content: string;
  /** The tree. Only rows, sections and containers have children, so walk it with `flatten`. */
  components: Component[];
  embeds: NonNullable<MessageBody["embeds"]>;
  files: { name: string; base64: string; description?: string }[];
  /** The users whom it pinged when it was posted, by name or through a role. Edits ping nobody. */
  notified: string[];
  /** The roles that it pinged. */
  notifiedRoles: string[];
  loading: boolean;
  /** When it was posted or last edited. */
  editedAt: number;
  pinned?: boolean;
  /** Whether it is a private reply that a phone may never show. */
  readonly unseen?: boolean;
}

/** A push notification. */
export interface Push {
  readonly userId: string;
  readonly channelId: string;
  readonly messageId: string;
  /** Empty if the notification is blank. */
  readonly text: string;
}

export interface ShownFile {
  readonly name: string;
  readonly description?: string;
  readonly url: string;
  readonly size: number;
  readonly picture: { readonly type: string; readonly width: number; readonly height: number } | null;
}

/** A message as the page gets it. */
export interface ShownMessage extends Omit<Message, "files" | "editedAt"> {
  readonly files: readonly ShownFile[];
  readonly language: string;
  /** The words for each timestamp, by its markup. */
  readonly times: Readonly<Record<string, string>>;
}

export interface Suggestion {
  readonly label: string;
  readonly about: string;
  /** The whole command line as it would read if this suggestion were picked. */
  readonly line: string;
}

export type FromPage = { userId: string; channelId: string } & (
  | { act: "look" }
  | { act: "skip-day" }
  | { act: "send" | "suggest"; line: string }
  | { act: "use"; messageId: string; customId: string; values: string[] }
  | { act: "submit"; typed: Record<string, string> }
  | { act: "user-command"; name: string; targetId: string }
);

/** An entry of the menu on a user, with its label in the reader's language. */
export interface UserCommand {
  readonly name: string;
  readonly label: string;
}

export type ToPage =
  | {
      show: "world";
      users: User[];
      channels: Channel[];
      /** The roles of the server that is open, highest first. */
      roles: Role[];
      memberRoles: NonNullable<Guild["memberRoles"]>;
      userCommands: UserCommand[];
      userId: string;
      channelId: string;
      messages: ShownMessage[];
      /** Null unless the demo can skip a day. */
      calendar: { today: string; skipping: boolean } | null;
    }
  | { show: "suggestions"; line: string; suggestions: Suggestion[] }
  | { show: "form"; modal: Modal; language: string }
  | { show: "form-taken" }
  | { show: "problem"; text: string };
