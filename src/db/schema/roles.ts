import { check, index, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { dueIndex, instant, isOneOf, shardKey } from "./columns.js";

/** The servers whose managers have named a role. The role for seeks is in `servers`. */
export const roleSetups = pgTable(
  "role_setups",
  {
    /** The server's id. */
    id: text().primaryKey(),
    shardKey: shardKey(),
    /** Role ids, under "champion" or under the lowest rating of a band. */
    earned: jsonb().$type<Record<string, string>>().notNull().default({}),
    changedAt: instant().notNull(),
    /** When Discord last confirmed that nothing is wrong with these roles. */
    checkedAt: instant(),
    dueAt: instant(),
  },
  (table) => [dueIndex("role_setups_due", table.dueAt)],
);

/**
 * "giving" is written before the request, so that a crash cannot leave a role that nobody takes back. "theirs"
 * means that they had the role already, and "absent" that they were not in the server.
 */
export const GRANT_STATES = ["giving", "given", "theirs", "absent"] as const;

/** What became of each role that somebody earned. */
export const roleGrants = pgTable(
  "role_grants",
  {
    serverId: text()
      .notNull()
      .references(() => roleSetups.id, { onDelete: "cascade" }),
    roleId: text().notNull(),
    // Not a foreign key: after a deletion, the Discord id is needed once more, to take the role back.
    userId: text().notNull(),
    state: text({ enum: GRANT_STATES }).notNull(),
    at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.serverId, table.roleId, table.userId] }),
    index("role_grants_user").on(table.userId),
    check("role_grants_state", isOneOf(table.state, GRANT_STATES)),
  ],
);
