import { type Context, inServer, type ServerPlace } from "./context.js";
import { type Reply, say } from "./reply.js";

export type ManagerContext = Context & { readonly place: ServerPlace };

/** Checks Manage Server on every use, since it may have been taken away while a panel was open. */
export function forManagers<Args extends unknown[]>(
  handle: (context: ManagerContext, ...args: Args) => Promise<Reply> | Reply,
): (context: Context, ...args: Args) => Promise<Reply> | Reply {
  return (context, ...args) => {
    const { place } = context;
    if (!inServer(place)) return say("notice.server-only");
    return context.managesServer ? handle({ ...context, place }, ...args) : say("notice.managers-only");
  };
}
