import { index, jsonb, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { dueIndex, instant, shardKey } from "./columns.js";
import { playerId } from "./players.js";

/** The outbox: what people have yet to be told, the notices to take down or repeat, and receipts of pings. */
export const notices = pgTable(
  "outbox_notices",
  {
    id: text().primaryKey(),
    /** What the notice is about, such as "game:3fa9c01b77de". */
    subject: text().notNull(),
    kind: text().notNull(),
    playerId: playerId().notNull(),
    /** Tells two notices of one kind apart, such as the alerts of two turns. */
    occasion: text().notNull(),
    /** Whose choice led to it, if they could repeat that at will. It is not a foreign key: a manager needs no record. */
    causedBy: text(),

    /** Where it will probably be posted. That decides which process sends it, and which notices it waits for. */
    serverId: text(),
    shardKey: shardKey(),
    channelId: text().notNull(),

    queuedAt: instant().notNull(),
    dueAt: instant(),
    failingSince: instant(),
    sentAt: instant(),
    /** The message to take down when the notice is no longer true. */
    sent: jsonb().$type<{ readonly channelId: string; readonly messageId: string }>(),
  },
  (table) => [
    uniqueIndex("outbox_notices_once").on(table.subject, table.kind, table.playerId, table.occasion),
    index("outbox_notices_player").on(table.playerId),
    dueIndex("outbox_notices_due", table.dueAt),
  ],
);
