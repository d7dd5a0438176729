import { type Reply, say } from "../answer.js";
import { inServer, type ServerPlace, type Visit } from "../visit.js";

export type ManagerVisit = Visit & { readonly place: ServerPlace };

/** Checks Manage Server on every use, since it may have been taken away while a panel was open. */
export function forManagers<Args extends unknown[]>(
  handle: (visit: ManagerVisit, ...args: Args) => Promise<Reply> | Reply,
): (visit: Visit, ...args: Args) => Promise<Reply> | Reply {
  return (visit, ...args) => {
    const { place } = visit;
    if (!inServer(place)) return say("notice.server-only");
    return visit.managesServer ? handle({ ...visit, place }, ...args) : say("notice.managers-only");
  };
}
