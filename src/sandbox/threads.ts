import { ApiError, assertLength, assertValid } from "./api-error.js";
import { assertAllowed, botHolds } from "./permissions.js";
import type { Channel } from "./types.js";
import type { World } from "./world.js";

export interface ThreadChange {
  readonly name?: string;
  readonly archived?: boolean;
}

/** From topics/threads.mdx and resources/channel.mdx (Modify Channel). */
export function changeThread(world: World, thread: Channel, change: ThreadChange): void {
  const { name, archived, ...others } = change;
  assertValid(
    thread.parentId && Object.keys(others).length === 0,
    "the stand-in only renames, archives and unarchives threads",
  );
  if (name !== undefined) assertLength(name, 1, 100, "a thread's name");
  assertAllowed(world, thread, archived === false ? ["SendMessages"] : []);
  const manages = botHolds(world, thread, "ManageThreads");
  if (thread.restriction === "locked" && !manages) throw new ApiError(403, 160005, "Thread is locked");
  if (thread.restriction === "archived" && archived !== false)
    throw new ApiError(400, 50083, "Thread is archived");
  const onlyReopens = name === undefined && archived === false;
  if (!onlyReopens && !manages && thread.ownerId !== world.bot.id)
    throw new ApiError(403, 50013, "Missing Permissions");
  thread.name = name ?? thread.name;
  if (archived && thread.restriction !== "locked") thread.restriction = "archived";
  else if (thread.restriction === "archived") thread.restriction = undefined;
  world.emit("change");
}
