import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
} from "drizzle-orm/pg-core";
import { DEFAULT_RULES, type Rules } from "../../kalah/rules.js";
import { BOARD_STYLES, boardStyle, dueIndex, instant, isOneOf, shardKey, validRules } from "./columns.js";
import { playerId } from "./players.js";

export const servers = pgTable(
  "servers",
  {
    id: text().primaryKey(),
    shardKey: shardKey(),
    /** If null, the language comes from `locale`, the server's locale in Discord. */
    language: text(),
    locale: text().notNull(),
    rules: jsonb().$type<Rules>().notNull().default(DEFAULT_RULES),
    /** Whether a game under `rules` has its rows dealt. Null until a manager has chosen rules. */
    dealt: boolean(),
    /** Empty allows games everywhere. */
    channelIds: jsonb().$type<string[]>().notNull().default([]),
    boardStyle: boardStyle().notNull().default("grid"),
    threads: boolean().notNull().default(false),
    /** For a challenge or a tournament that names none. Null for the usual one. */
    clock: jsonb().$type<{ readonly clockMs: number; readonly incrementMs: number | null }>(),
    /** Whether a seek made here may be widened to every server. */
    anywhere: boolean().notNull().default(true),
    /** The role to ping for a seek that nobody takes, and when it last was. */
    seekRoleId: text(),
    seekPingedAt: instant(),
    season: integer().notNull().default(1),
    /** Set while games are still to be voided, or ratings to be recomputed. */
    recomputeAt: instant(),
  },
  (table) => [
    validRules("servers", table.rules),
    check("servers_board_style", isOneOf(table.boardStyle, BOARD_STYLES)),
    check("servers_season", sql`${table.season} >= 1`),
    dueIndex("servers_recompute_due", table.recomputeAt),
  ],
);

/** The servers that the bot has been seen in. One that only has the app's commands is never among them. */
export const memberships = pgTable(
  "memberships",
  {
    /** The server's id. */
    id: text().primaryKey(),
    shardKey: shardKey(),
    /** Another bot that is started on this database has not been removed from the first one's servers. */
    botId: text().notNull(),
    /** Null while the bot is in the server. After its removal, when the server's records are deleted. */
    forgetAt: instant(),
    /** Set while Discord reports the server as down. No job runs for it meanwhile. */
    downSince: instant(),
  },
  (table) => [
    dueIndex("memberships_forget_due", table.forgetAt),
    dueIndex("memberships_down", table.downSince),
  ],
);

export const bars = pgTable(
  "bars",
  {
    serverId: text().notNull(),
    /** This is not a foreign key: deleting one's data must not lift a bar. */
    userId: text().notNull(),
    /** Null if an earlier release left no record of it. */
    since: instant(),
  },
  (table) => [primaryKey({ columns: [table.serverId, table.userId] })],
);

export const MODERATION_ACTIONS = ["end", "void", "void-all", "bar", "unbar", "season"] as const;

export const moderationLog = pgTable(
  "moderation_log",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedByDefaultAsIdentity(),
    serverId: text().notNull(),
    /** Null for a season that ended by itself. */
    moderatorId: playerId(),
    action: text({ enum: MODERATION_ACTIONS }).notNull(),
    playerId: playerId(),
    /** A game's id, a number of games or a season. */
    detail: text(),
    at: instant().notNull(),
    /** True while some of the player's games that had ended by `at` are still to be voided. */
    unfinished: boolean().notNull().default(false),
  },
  (table) => [
    index("moderation_log_server").on(table.serverId, table.id),
    index("moderation_log_unfinished").on(table.serverId).where(sql`${table.unfinished}`),
    check("moderation_log_action", isOneOf(table.action, MODERATION_ACTIONS)),
  ],
);

/** Each shard's latest heartbeat. A gap between heartbeats is an outage. */
export const shards = pgTable(
  "shards",
  { count: integer().notNull(), id: integer().notNull(), aliveAt: instant().notNull() },
  (table) => [primaryKey({ columns: [table.count, table.id] })],
);

/** When a shard of each of Discord's rate-limit buckets last identified, by the database's clock. */
export const identifies = pgTable("identifies", { bucket: integer().primaryKey(), at: instant().notNull() });
