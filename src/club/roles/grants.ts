import { and, eq, inArray, notInArray, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { players, roleGrants } from "../../db/schema.js";
import type { Club } from "../club.js";
import { markRolesDue } from "./setup.js";

// The bot takes back only what it gave, so it keeps a record of that.

export type Grant = typeof roleGrants.$inferSelect;
export type GrantKey = Pick<Grant, "serverId" | "roleId" | "userId">;

export function wasGiven(state: Grant["state"] | null): boolean {
  return state === "given" || state === "giving";
}

export async function saveGrant(db: Db, grant: Grant): Promise<void> {
  const { serverId, roleId, userId } = roleGrants;
  await db
    .insert(roleGrants)
    .values(grant)
    .onConflictDoUpdate({ target: [serverId, roleId, userId], set: { state: grant.state, at: grant.at } });
}

export async function dropGrant(db: Db, { serverId, roleId, userId }: GrantKey): Promise<void> {
  await db
    .delete(roleGrants)
    .where(
      and(eq(roleGrants.serverId, serverId), eq(roleGrants.roleId, roleId), eq(roleGrants.userId, userId)),
    );
}

/** The roles that are no longer named, and that somebody still has from the bot. */
export async function rolesToTakeBack(db: Db, serverId: string, named: readonly string[]): Promise<string[]> {
  const given = inArray(roleGrants.state, ["given", "giving"]);
  const rows = await db
    .selectDistinct({ roleId: roleGrants.roleId })
    .from(roleGrants)
    .where(and(eq(roleGrants.serverId, serverId), notInArray(roleGrants.roleId, [...named]), given));
  return rows.map(({ roleId }) => roleId);
}

export async function dropGrantsOf(db: Db, serverId: string, roleIds: readonly string[]): Promise<void> {
  if (roleIds.length > 0)
    await db
      .delete(roleGrants)
      .where(and(eq(roleGrants.serverId, serverId), inArray(roleGrants.roleId, [...roleIds])));
}

/** The id of somebody who has deleted their data is not kept for a role that cannot be taken back. */
export async function dropDeletedPlayers(db: Db, serverId: string): Promise<void> {
  const deleted = sql`not exists (select from ${players} where ${players.id} = ${roleGrants.userId})`;
  await db.delete(roleGrants).where(and(eq(roleGrants.serverId, serverId), deleted));
}

/** Has a deleted person's roles taken back. Each grant is deleted once that is done or has failed. */
export async function releaseRoles(club: Club, { userId }: { userId: string }): Promise<void> {
  const grants = await club.db
    .select()
    .from(roleGrants)
    .where(eq(roleGrants.userId, userId))
    .orderBy(roleGrants.serverId);
  for (const grant of grants) await markRolesDue(club, grant);
}
