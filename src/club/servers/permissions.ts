import { succeed } from "../../kalah/result.js";
import type { Place } from "../club.js";
import type { Permission } from "../permissions.js";
import { refuse } from "../refusal.js";

type InServer = Permission<null, { place: Place & { readonly serverId: string } }>;

export const member: InServer = {
  names: null,
  check: (_club, { place }) =>
    place.serverId === null
      ? refuse("server-only")
      : succeed({ place: { ...place, serverId: place.serverId } }),
};

/** A manager acts only on the server that they ask from. */
export const manager: InServer = {
  names: null,
  check: (club, actor, id) =>
    actor.place.serverId !== null && !actor.managesServer
      ? refuse("managers-only")
      : member.check(club, actor, id),
};
