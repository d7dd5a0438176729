// Stands between a click and its handler: asks the club whether this person may do this here, and keeps the reply
// out of messages that are about something else.

import { noteClick } from "../../club/games/clicks.js";
import type { GameRecord } from "../../club/games/record.js";
import type { Permission } from "../../club/permissions.js";
import { ACTIONS } from "../interactions/actions.js";
import type { Handlers } from "../interactions/command.js";
import type { Context } from "../interactions/context.js";
import { type Action, type FieldsOf, parseId } from "../interactions/custom-id.js";
import { withPermission } from "../interactions/permissions.js";
import { privately, type Reply } from "../interactions/reply.js";
import { PERMISSIONS } from "./permissions.js";

type FoundBy<P> = P extends Permission<Permission["names"], infer Found> ? Found : never;

/** A handler's context also has whatever its permission has read, such as the game. */
export type PermittedHandlers = {
  readonly [A in Action]: (
    context: Context & FoundBy<(typeof PERMISSIONS)[A]>,
    ...fields: FieldsOf<A>
  ) => Promise<Reply> | Reply;
};

type AnyHandler = (context: Context, ...fields: unknown[]) => Promise<Reply> | Reply;

/** These save the time of their click together with the move. */
const MOVES: readonly Action[] = ["sow", "sow-sure"];

export function permitted(handlers: PermittedHandlers): Handlers {
  const checked = (Object.keys(ACTIONS) as Action[]).map((action) => {
    const handler = handlers[action] as AnyHandler;
    const run: AnyHandler = async (context, ...fields) => {
      const id = ACTIONS[action][0] === "id" ? String(fields[0]) : null;
      // A menu of games sends the id as its value.
      const reply = await withPermission(
        PERMISSIONS[action],
        context,
        id ?? context.values[0],
        async (allowed: Context & { game?: GameRecord }) => {
          const handled = await handler(allowed, ...fields);
          if (allowed.game && !MOVES.includes(action))
            await noteClick(context.club, allowed.game, context.person.id);
          return handled;
        },
      );
      return mayRewrite(context, reply) || hasControl(context, action, id) ? reply : besideIt(reply);
    };
    return [action, run];
  });
  return Object.fromEntries(checked);
}

/** A private message is its reader's to spoil, as long as it does not become the one that everybody is led to. */
function mayRewrite({ message }: Context, reply: Reply): boolean {
  return reply.kind === "live" ? message?.id === reply.live.messageId : Boolean(message?.isPrivate);
}

/** The other fields are not compared, because the message may have moved on since the person's client drew it. */
function hasControl({ message }: Context, action: Action, id: string | null): boolean {
  return (message?.controlIds ?? [])
    .map(parseId)
    .some((control) => control?.action === action && (id === null || control.fields[0] === id));
}

/** The same reply, leaving the clicked message as it is. A live message is then redrawn where it already is. */
function besideIt(reply: Reply): Reply {
  if (reply.kind === "message" && reply.receipt) return { ...reply, receipt: undefined };
  if (!("mode" in reply) || reply.mode !== "update") return reply;
  if (reply.kind !== "live") return { ...reply, mode: "private" };
  return { ...privately(reply.view), redraw: [reply.live, ...(reply.redraw ?? [])] };
}
