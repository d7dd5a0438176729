import type { Permission } from "../../club/permissions.js";
import { manager } from "../../club/servers/permissions.js";
import type { Context, ServerPlace } from "./context.js";
import { type Reply, replyTo } from "./reply.js";

export type MemberContext = Context & { readonly place: ServerPlace };
export type ManagerContext = MemberContext;

/** Runs `handle` if the club allows it, with what the club has read added to the context. */
export async function withPermission<Found extends object>(
  permission: Permission<Permission["names"], Found>,
  context: Context,
  id: string | undefined,
  handle: (context: Context & Found) => Promise<Reply> | Reply,
): Promise<Reply> {
  const allowed = await permission.check(context.club, context, id ?? "");
  return replyTo(allowed, (found) => handle({ ...context, ...found }));
}

/** For a command. Buttons and menus have their permissions in features/permissions.ts. */
export function forManagers<Args extends unknown[]>(
  handle: (context: ManagerContext, ...args: Args) => Promise<Reply> | Reply,
): (context: Context, ...args: Args) => Promise<Reply> {
  return (context, ...args) =>
    withPermission(manager, context, undefined, (allowed) => handle(allowed, ...args));
}
