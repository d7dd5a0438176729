import { RateLimitError } from "discord.js";
import { type Club, DAY, HOUR, MINUTE, SECOND } from "../../../club/club.js";
import { type Claim, reschedule } from "../../../club/jobs/job.js";
import { type RoleChange, roleChanges } from "../../../club/roles/changes.js";
import {
  dropDeletedPlayers,
  dropGrant,
  dropGrantsOf,
  type Grant,
  rolesToTakeBack,
  saveGrant,
  wasGiven,
} from "../../../club/roles/grants.js";
import { loadRoleSetup, markChecked, namedRoles, ROLES_DELAY } from "../../../club/roles/setup.js";
import { isRemovedFrom, loadServer } from "../../../club/servers/servers.js";
import { clearTroubles, recordTrouble } from "../../../club/servers/troubles.js";
import type { Translate } from "../../../i18n/translate.js";
import { isPermanent, numericCodeOf } from "../../delivery/channels.js";
import { obstaclesAmong, obstacleToTaking, powersOf, roleIn } from "../../delivery/role-access.js";
import type { ServerRoles } from "../../delivery/server-roles.js";
import type { FeatureJob, JobServices } from "../job.js";

/** Roles are changed in small batches, so that a long backlog leaves Discord's rate limits to the games. */
const BATCH = { size: 8, pauseMs: 10 * SECOND };
/** How long the bot keeps trying to take back a role that is no longer in use. */
const GIVE_UP_AFTER = 7 * DAY;

async function carryOut(
  { db, now }: Club,
  discord: ServerRoles,
  t: Translate,
  change: RoleChange,
): Promise<void> {
  const { serverId, userId, roleId, earned, state } = change;
  if (!earned) {
    if (wasGiven(state)) await discord.take(userId, roleId, t("roles.reason.lost"));
    return dropGrant(db, change);
  }
  const save = (next: Grant["state"]): Promise<void> =>
    saveGrant(db, { serverId, userId, roleId, state: next, at: now() });
  const held = await discord.heldBy(userId);
  if (!held) return save("absent");
  if (held.includes(roleId)) return save(wasGiven(state) ? "given" : "theirs");
  await save("giving");
  const given = await discord.give(userId, roleId, t("roles.reason.earned")).catch(async (error: unknown) => {
    if (isPermanent(error)) await dropGrant(db, change);
    throw error;
  });
  await save(given ? "given" : "absent");
}

/** Does one batch of what is due, and returns how long to wait for the next, or null if nothing is left to watch. */
async function syncRoles(
  { club, renderOptions, rolesIn }: JobServices,
  claim: Claim,
): Promise<number | null> {
  const serverId = claim.id;
  const { db, now } = club;
  const [server, setup] = [await loadServer(db, serverId), await loadRoleSetup(db, serverId)];
  if (!server || !setup) return null;
  if (await isRemovedFrom(db, serverId)) return DAY;
  // Roles wait while games are being voided, because the ratings are only partly recomputed.
  if (server.recomputeAt !== null) return ROLES_DELAY;
  const roles = await namedRoles(db, serverId);
  const named = [...roles.values()];
  const isBehind = (await roleChanges(club, { serverId, roles, limit: 1 })).length > 0;
  if (!isBehind && named.length === 0) return null;
  if (!isBehind && now() < (setup.checkedAt ?? 0) + DAY) return (setup.checkedAt ?? 0) + DAY - now();

  const discord = rolesIn(serverId);
  const survey = await discord.survey();
  const former = await rolesToTakeBack(db, serverId, named);
  const stuck = [...named, ...former].filter((roleId) => obstacleToTaking(survey, roleId));
  const gone = stuck.filter((roleId) => survey.kind === "hierarchy" && !roleIn(survey, roleId));
  const overdue = now() >= setup.changedAt + GIVE_UP_AFTER ? former.filter((id) => stuck.includes(id)) : [];
  await dropGrantsOf(db, serverId, [...gone, ...overdue]);
  const withheld = named.filter((roleId) => survey.kind === "hierarchy" && powersOf(survey, roleId));

  const changes = await roleChanges(club, { serverId, roles, limit: BATCH.size, withheld, stuck });
  const { t } = renderOptions.forAudience(server);
  for (const change of changes) await carryOut(club, discord, t, change);

  const isTroubled = obstaclesAmong(survey, named, former).length > 0;
  await markChecked(db, claim, isTroubled ? null : now());
  if (isTroubled) await recordTrouble(club, { serverId, channelId: "" }, "roles", null);
  else await clearTroubles(club, serverId, "roles");
  if (changes.length > 0) return BATCH.pauseMs;
  return isTroubled ? HOUR : DAY;
}

export const syncRolesJob: FeatureJob = {
  name: "syncRoles",
  owner: "roleSetup",
  dueColumn: "dueAt",
  leaseMs: 2 * MINUTE,
  concurrency: 2,
  unhurried: true,
  backOffMs: MINUTE,
  async run(services, claim) {
    const { club } = services;
    let waitMs: number | null;
    try {
      waitMs = await syncRoles(services, claim);
    } catch (error) {
      if (error instanceof RateLimitError)
        return reschedule(club.db, claim, club.now() + Math.ceil(error.retryAfter));
      if (!isPermanent(error)) throw error;
      await recordTrouble(club, { serverId: claim.id, channelId: "" }, "roles", numericCodeOf(error));
      waitMs = HOUR;
    }
    // A short wait means that work is left. Only once it is done are deleted players' ids no longer needed.
    if (waitMs === null || waitMs > ROLES_DELAY) await dropDeletedPlayers(club.db, claim.id);
    await reschedule(club.db, claim, waitMs === null ? null : club.now() + waitMs);
  },
};
