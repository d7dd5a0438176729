import { rolesToTakeBack } from "../../../club/roles/grants.js";
import {
  type NamedRoles,
  namedRoles,
  nameRole,
  recheckRoles,
  SLOTS,
  type Slot,
} from "../../../club/roles/setup.js";
import { settingsOf } from "../../../club/servers/servers.js";
import {
  obstacleForMember,
  obstaclesAmong,
  obstacleToGiving,
  obstacleToPinging,
  obstacleToRoles,
  roleIn,
} from "../../delivery/role-access.js";
import type { Survey } from "../../delivery/server-roles.js";
import type { ManagerContext } from "../../interactions/permissions.js";
import { inPlace, type Reply, say } from "../../interactions/reply.js";
import type { RoleObstacle } from "../../ui/role-obstacle.js";
import type { PermittedHandlers } from "../permitted.js";
import { toggleSeekRole } from "./seek-role.js";
import { type RolesPage, roleSlotView, rolesView } from "./views.js";

function surveyFor({ inspector, place }: ManagerContext): Promise<Survey | null> {
  return inspector.surveyRoles(place.serverId);
}

async function rolesPageOf(
  { club, place }: ManagerContext,
  survey: Survey | null,
): Promise<Omit<RolesPage, "warnings">> {
  const roles = await namedRoles(club.db, place.serverId);
  const deleted = [...roles.values()].filter((id) => survey?.kind === "hierarchy" && !roleIn(survey, id));
  return { roles, deleted };
}

async function warningsOn(
  { club, place }: ManagerContext,
  survey: Survey,
  roles: NamedRoles,
): Promise<RoleObstacle[]> {
  const named = [...roles.values()];
  const former = await rolesToTakeBack(club.db, place.serverId, named);
  const { seekRoleId, channelIds } = await settingsOf(club.db, place.serverId);
  const silent =
    seekRoleId && survey.kind === "hierarchy" ? obstacleToPinging(survey, seekRoleId, channelIds) : null;
  return [obstacleToRoles(survey), ...obstaclesAmong(survey, named, former), silent].filter(
    (each) => each !== null,
  );
}

async function showRoles(context: ManagerContext, survey: Survey | null): Promise<Reply> {
  const page = await rolesPageOf(context, survey);
  const warnings = survey ? await warningsOn(context, survey, page.roles) : (["unchecked"] as const);
  return inPlace(context, (render) => rolesView(render, { ...page, warnings }));
}

async function showSlot(
  context: ManagerContext,
  survey: Survey | null,
  slot: Slot,
  warnings: RolesPage["warnings"],
): Promise<Reply> {
  const page = await rolesPageOf(context, survey);
  return inPlace(context, (render) => roleSlotView(render, { ...page, warnings }, slot));
}

/** Replacing a role has the bot take the old one from people, so the manager must be able to do that too. */
function objectionTo(
  { person, roleIds }: ManagerContext,
  survey: Survey,
  { slot, roleId }: { slot: Slot; roleId: string | null },
  roles: NamedRoles,
): RoleObstacle | null {
  if (survey.kind === "no-bot") return survey;
  const [beyondThem] = [roleId, roles.get(slot)].flatMap(
    (id) => (id && obstacleForMember(survey, { id: person.id, roleIds }, id)) || [],
  );
  if (beyondThem || !roleId) return beyondThem ?? null;
  // A role may serve only one purpose. Otherwise anybody could get an earned role from the button for seek pings.
  const isInUse = [...roles].some(([other, id]) => other !== slot && id === roleId);
  return isInUse ? { kind: "role-in-use", roleId } : obstacleToGiving(survey, roleId);
}

function slotNamed(name: string | undefined): Slot | undefined {
  return SLOTS.find((slot) => String(slot) === name);
}

export const handlers = {
  roles: async (context) => {
    // The roles are checked again, because the manager may just have fixed a permission.
    await recheckRoles(context.club, [context.place.serverId]);
    return showRoles(context, await surveyFor(context));
  },
  "role-slot": async (context) => {
    const slot = slotNamed(context.values[0]);
    return slot === undefined
      ? say("notice.old-button")
      : showSlot(context, await surveyFor(context), slot, []);
  },
  // This serves both the menu, which sends a role, and the Clear button, which sends none.
  "role-set": async (context, kind, floor) => {
    const slot = slotNamed(kind === "band" ? String(floor) : kind);
    if (slot === undefined) return say("notice.old-button");
    const survey = await surveyFor(context);
    if (!survey) return showSlot(context, survey, slot, ["unchecked"]);
    const pick = { slot, roleId: context.values[0] ?? null };
    const objection = await nameRole(context.club, context.place, pick, (roles) =>
      objectionTo(context, survey, pick, roles),
    );
    return objection ? showSlot(context, survey, slot, [objection]) : showRoles(context, survey);
  },
  "seek-role": toggleSeekRole,
} satisfies Partial<PermittedHandlers>;
