import { and, eq, sql } from "drizzle-orm";
import { type Db, prepared, textArray, transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { roleSetups, servers } from "../../db/schema.js";
import { type Club, type Place, SECOND } from "../club.js";
import { publish } from "../events.js";
import type { Claim } from "../jobs/job.js";
import { lockRows } from "../locks.js";
import { type InServer, settingsChanged } from "../servers/events.js";
import { upsertServer } from "../servers/servers.js";

/** The ratings at which a band may begin. It ends where the next one that has a role begins. */
const BAND_FLOORS = [0, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900, 2000, 2100, 2200];

/** What a role is for. A number is the floor of a band. */
export type Slot = "champion" | "seek" | number;
export const SLOTS: readonly Slot[] = ["champion", "seek", ...BAND_FLOORS];

/** The role id of each slot that has one, in the order of `SLOTS`. */
export type NamedRoles = ReadonlyMap<Slot, string>;

/** The roles are checked this long after a result, so that one check covers a burst of results. */
export const ROLES_DELAY = 30 * SECOND;

export async function namedRoles(db: Db, serverId: string): Promise<NamedRoles> {
  const [row] = await db
    .select({ earned: roleSetups.earned, seek: servers.seekRoleId })
    .from(servers)
    .leftJoin(roleSetups, eq(roleSetups.id, servers.id))
    .where(eq(servers.id, serverId));
  return new Map(
    SLOTS.flatMap((slot) => {
      const roleId = slot === "seek" ? row?.seek : row?.earned?.[slot];
      return roleId ? [[slot, roleId] as const] : [];
    }),
  );
}

export function bandsOf(roles: NamedRoles): { floor: number; roleId: string }[] {
  return [...roles].flatMap(([floor, roleId]) => (typeof floor === "number" ? { floor, roleId } : []));
}

/**
 * Sets or clears a slot's role, unless `objection` finds fault with the present roles. Returns that objection. The
 * check runs under the server's lock, so that two managers at once cannot both pass it.
 */
export function nameRole<Objection>(
  club: Club,
  place: Place & { readonly serverId: string },
  { slot, roleId }: { slot: Slot; roleId: string | null },
  objection: (roles: NamedRoles) => Objection | null,
): Promise<Objection | null> {
  const { db, now } = club;
  const { serverId: id, shardKey } = place;
  return transact(db, async (tx) => {
    await upsertServer(tx, place);
    await lockRows(tx, servers, eq(servers.id, id));
    const roles = new Map(await namedRoles(tx, id));
    const objected = objection(roles);
    if (objected) return objected;
    if (roleId) roles.set(slot, roleId);
    else roles.delete(slot);
    if (slot === "seek") {
      await tx.update(servers).set({ seekRoleId: roleId }).where(eq(servers.id, id));
      await publish(club, tx, settingsChanged, place);
    }
    roles.delete("seek");
    const set = { earned: Object.fromEntries(roles), changedAt: now(), checkedAt: null, dueAt: now() };
    await tx
      .insert(roleSetups)
      .values({ id, shardKey, ...set })
      .onConflictDoUpdate({ target: roleSetups.id, set });
    return null;
  });
}

export async function loadRoleSetup(db: Db, id: string): Promise<typeof roleSetups.$inferSelect | undefined> {
  return (await db.select().from(roleSetups).where(eq(roleSetups.id, id)))[0];
}

/** Records a check, unless the due time has changed since the claim, when the check may be out of date. */
export async function markChecked(db: Db, { id, until }: Claim, checkedAt: number | null): Promise<void> {
  await db
    .update(roleSetups)
    .set({ checkedAt })
    .where(and(eq(roleSetups.id, id), eq(roleSetups.dueAt, until)));
}

const bringForward = prepared("mark_roles_due", (db) =>
  db
    .update(roleSetups)
    .set({ dueAt: sql`least(${roleSetups.dueAt}, ${sql.placeholder("dueAt")}::timestamptz)` })
    .where(eq(roleSetups.id, sql.placeholder("id"))),
);

/** Has a server's roles checked soon. A server that has named no role has no row, so nothing is written. */
export async function markRolesDue({ db, now }: Club, { serverId }: InServer): Promise<void> {
  if (serverId !== null)
    await bringForward(db, { id: serverId, dueAt: new Date(now() + ROLES_DELAY).toISOString() });
}

/** The roles themselves may have changed, so Discord is asked about them even if nobody has earned one. */
export async function recheckRoles({ db, now }: Club, serverIds: readonly string[]): Promise<void> {
  await db
    .update(roleSetups)
    .set({ checkedAt: null, dueAt: sql`least(${roleSetups.dueAt}, ${at(now())})` })
    .where(sql`${roleSetups.id} = any (${textArray(serverIds)})`);
}

/** Deletes a server's role set-up, and with it the record of who was given which role. */
export async function forgetRoles({ db }: Club, { serverId }: { serverId: string }): Promise<void> {
  await db.delete(roleSetups).where(eq(roleSetups.id, serverId));
}
