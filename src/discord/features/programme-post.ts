import type { KeptMessage } from "../../club/messages/messages.js";
import type { Redraw } from "../delivery/redraw.js";
import type { JobServices } from "./job.js";

/** What every post of a server's programme has in common. Spread it into the post's `Redraw`. */
export function asProgrammePost(_services: JobServices, { messageId }: KeptMessage): Partial<Redraw> {
  return { posts: messageId === null, trouble: "puzzle" };
}
