import { and, eq, isNotNull } from "drizzle-orm";
import { messages } from "../../db/schema.js";
import type { Club } from "../club.js";
import { publish } from "../events.js";
import { subjectOf } from "../subjects.js";
import { channelDeleted, type DeletedChannel } from "./events.js";
import { settingsOf } from "./servers.js";

export interface Deletion extends Omit<DeletedChannel, "nextChannelId"> {
  /** The channel that it was a thread of, if that is known and the thread was public. */
  readonly parentId: string | null;
}

/** Where play goes on: in a thread's channel, else in the next of the server's channels for games, or its lobby's. */
export async function channelAfter(
  { db }: Club,
  { serverId, id, parentId }: Deletion,
): Promise<string | null> {
  if (parentId !== null) return parentId;
  const { channelIds } = await settingsOf(db, serverId);
  // The list is never gone through twice, because its other channels may have been deleted too.
  if (channelIds.length > 0) return channelIds[channelIds.indexOf(id) + 1] ?? null;
  const isLobby = and(eq(messages.subject, subjectOf("lobby", serverId)), eq(messages.view, "lobby"));
  const [lobby] = await db
    .select()
    .from(messages)
    .where(and(isLobby, isNotNull(messages.messageId)));
  return lobby && lobby.channelId !== id ? lobby.channelId : null;
}

/** Has whatever was under way in a deleted channel or thread go on in another. Safe to run twice. */
export async function leaveDeletedChannel(club: Club, deletion: Deletion): Promise<void> {
  await publish(club, club.db, channelDeleted, {
    ...deletion,
    nextChannelId: await channelAfter(club, deletion),
  });
}
