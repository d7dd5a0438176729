import { boolean, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";

export interface LobbyChannel {
  readonly channelId: string;
  /** The parent channel, if this is a thread. */
  readonly parentId: string | null;
}

export interface PostedLobby extends LobbyChannel {
  readonly messageId: string;
  /** Whether the bot posted it unasked, on being added to the server. */
  readonly welcome: boolean;
}

/** A server's posted lobby. It holds nothing about any person. */
export const lobbies = pgTable(
  "lobbies",
  {
    /** The server's id. */
    id: text().primaryKey(),
    shardKey: shardKey(),
    /** The server's locale in Discord, used unless it has chosen a language. */
    locale: text().notNull(),
    /** The message that is kept current. */
    posted: jsonb().$type<PostedLobby>(),
    /** Where a new one is still to be posted. */
    wanted: jsonb().$type<Omit<PostedLobby, "messageId">>(),
    /** Names the occasion of the latest `wanted`, so that each leads to one message. */
    occasion: text().notNull(),
    /** Earlier messages, which have yet to say that they are no longer updated. */
    former: jsonb().$type<PostedLobby[]>().notNull().default([]),
    /** A hash of what the message shows. */
    fingerprint: text(),
    /** Whether something may have changed since the job last began to look. */
    touched: boolean().notNull().default(true),
    /** A change is not shown before this time. */
    quietUntil: instant().notNull(),
    dueAt: instant(),
    failures: integer().notNull().default(0),
    /** The channel in which Discord refused the last post or edit. */
    refusedIn: text(),
  },
  (table) => [dueIndex("lobbies_due", table.dueAt)],
);
