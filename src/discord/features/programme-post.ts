import type { KeptMessage } from "../../club/messages/messages.js";
import type { PostOptions } from "../../club/servers/programme.js";
import type { Redraw } from "../delivery/redraw.js";
import type { JobServices } from "./job.js";

/**
 * What every post of a server's programme has in common. Spread it into the post's `Redraw`. A post that is refused or
 * too late is forgotten, and one that somebody has deleted is not replaced.
 */
export function asProgrammePost(
  { club }: Pick<JobServices, "club">,
  { messageId, options }: KeptMessage,
): Partial<Redraw> {
  if (messageId !== null) return { posts: false };
  const { postBy = Number.POSITIVE_INFINITY } = options as PostOptions;
  return { posts: club.now() < postBy, persistent: false, disposable: true, trouble: "puzzle" };
}
