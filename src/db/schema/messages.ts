import { sql } from "drizzle-orm";
import { boolean, index, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";

/** What a kept message can show. Each has a view of the same name in discord/features. */
export const MESSAGE_VIEWS = [
  ...(["board", "own-board", "moved-board", "board-link", "challenge", "moved-seek"] as const),
  ...(["tournament", "tournament-copy", "podium", "correction"] as const),
  ...(["lobby", "former-lobby", "season-podium"] as const),
  ...(["daily", "votes", "recap"] as const),
] as const;

/** The Discord messages that the bot keeps current, and those that it has yet to post. */
export const messages = pgTable(
  "kept_messages",
  {
    /** A subject's live message has the subject as its id. Most others have their Discord id. */
    id: text().primaryKey(),
    /** What the message is about, such as "game:3fa9c01b77de". */
    subject: text().notNull(),
    view: text({ enum: MESSAGE_VIEWS }).notNull(),
    /** What the view needs besides its subject. */
    options: jsonb().$type<object>().notNull(),

    serverId: text(),
    shardKey: shardKey(),
    channelId: text().notNull(),
    /** Null until it is posted. */
    messageId: text(),
    /** The one reader of a private message. It is not a foreign key, because an onlooker needs no record. */
    viewerId: text(),
    /** Only a few messages of one lane are edited at a time. If this is null, the channel is the lane. */
    lane: text(),

    /** Whether the bot may post and edit in the channel by itself, as far as it knows. */
    canPost: boolean().notNull(),
    canEdit: boolean().notNull(),
    /** The token of the last interaction that the message answered. A backup holds no tokens. */
    token: text(),
    tokenExpiresAt: instant(),

    /** Rises with each change of the subject, so that an edit which a change has overtaken can be detected. */
    version: integer().notNull(),
    /** The version or the hash of what the message shows. Null if that is unknown. */
    shown: text(),
    /** Whether the subject has changed since the message was last brought up to date. */
    stale: boolean().notNull(),
    dueAt: instant(),
    /** A change is not shown before this time. */
    quietUntil: instant(),
    failures: integer().notNull(),
    /** Whether Discord refused the last try. */
    refused: boolean().notNull(),
  },
  (table) => [
    index("kept_messages_subject").on(table.subject),
    index("kept_messages_viewer").on(table.viewerId).where(sql`${table.viewerId} is not null`),
    dueIndex("kept_messages_due", table.dueAt),
  ],
);
