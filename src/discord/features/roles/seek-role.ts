import { loadServer } from "../../../club/servers/servers.js";
import { recordTrouble } from "../../../club/servers/troubles.js";
import { languageFor, TRANSLATORS } from "../../../i18n/translate.js";
import { isPermanent, numericCodeOf } from "../../delivery/channels.js";
import { obstacleToGiving, obstacleToTaking } from "../../delivery/role-access.js";
import type { ServerRoles } from "../../delivery/server-roles.js";
import type { MemberContext } from "../../interactions/permissions.js";
import { privately, type Reply, say } from "../../interactions/reply.js";
import { type RoleObstacle, roleMention, roleObstacleText } from "../../ui/role-obstacle.js";

/** Gives or takes the role. Returns null on success, and "unconfirmed" if Discord did not say whether it worked. */
async function setHeld(
  discord: ServerRoles,
  { userId, roleId, held, reason }: { userId: string; roleId: string; held: boolean; reason: string },
): Promise<RoleObstacle | "unconfirmed" | null> {
  try {
    const obstacle = (held ? obstacleToGiving : obstacleToTaking)(await discord.survey(), roleId);
    if (obstacle) return obstacle;
    if (held) return (await discord.give(userId, roleId, reason)) ? null : "unconfirmed";
    await discord.take(userId, roleId, reason);
    return null;
  } catch (error) {
    return isPermanent(error) ? { kind: "role-refused", code: numericCodeOf(error) } : "unconfirmed";
  }
}

/** Gives a member the role that is pinged for seeks, or takes it off if they have it. */
export async function toggleSeekRole({
  club,
  place,
  person,
  roleIds,
  inspector,
}: MemberContext): Promise<Reply> {
  const server = await loadServer(club.db, place.serverId);
  const roleId = server?.seekRoleId;
  if (!roleId) return say("roles.seek.none");
  const held = !roleIds.includes(roleId);
  const reason = TRANSLATORS[languageFor(server.language, place.locale)]("roles.reason.asked");
  const obstacle = await setHeld(inspector.rolesIn(place.serverId), {
    userId: person.id,
    roleId,
    held,
    reason,
  });
  if (obstacle === null) return say(held ? "roles.seek.on" : "roles.seek.off", { role: roleMention(roleId) });
  if (obstacle === "unconfirmed") return say("roles.seek.unconfirmed");
  const code = obstacle.kind === "role-refused" ? obstacle.code : null;
  await recordTrouble(club, { serverId: place.serverId, channelId: "" }, "roles", code);
  return privately(({ t }) => ({ content: `${t("roles.seek.failed")} ${roleObstacleText(t, obstacle)}` }));
}
