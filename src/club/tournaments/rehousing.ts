import { and, eq, isNull, or } from "drizzle-orm";
import { notices, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { changeMessage } from "../messages/messages.js";
import { leaveDeletedChannel } from "../servers/deleted-channels.js";
import type { DeletedChannel } from "../servers/events.js";
import { subjectOf } from "../subjects.js";
import { changeTournament } from "./change.js";
import { cancelled, isUnwanted } from "./opening.js";
import { type TournamentRow, UNFINISHED } from "./record.js";

/** Moves the unfinished tournaments out of a deleted channel and its threads, or cancels them if there is nowhere to go. */
export async function rehouseTournaments(
  club: Club,
  { serverId, id, nextChannelId, isForum }: DeletedChannel,
): Promise<void> {
  const inIt = or(eq(tournaments.channelId, id), isForum ? undefined : eq(tournaments.homeChannelId, id));
  const stranded = await club.db
    .select({ id: tournaments.id, channelId: tournaments.channelId })
    .from(tournaments)
    .where(and(eq(tournaments.serverId, serverId), UNFINISHED, inIt));
  for (const found of stranded)
    await changeTournament(club, found.id, async (club, tournament, now) => {
      if (tournament.channelId !== found.channelId) return succeed({});
      if (nextChannelId === null || isUnwanted(tournament))
        return succeed({ ...(await cancelled(club, tournament, "channel-deleted")), weekly: false });
      const subject = subjectOf("tournament", found.id);
      await changeMessage(club.db, subject, {
        ...{ channelId: nextChannelId, canPost: true, canEdit: true, failures: 0, quietUntil: null },
        ...{ messageId: null, token: null, tokenExpiresAt: null, shown: null },
        // With the same options, Discord could take the new post for a repeat of the first.
        options: { movedFrom: id },
      });
      await club.db
        .update(notices)
        .set({ channelId: nextChannelId, failingSince: null, dueAt: now })
        .where(and(eq(notices.subject, subject), isNull(notices.sentAt)));
      return succeed({ channelId: nextChannelId, homeChannelId: nextChannelId, showAt: now });
    });
}

/** A request has found this tournament's channel or thread deleted, which Discord may never have reported. */
export async function channelFoundGone(
  club: Club,
  { serverId, channelId: id, homeChannelId }: TournamentRow,
  { isForum = false } = {},
): Promise<void> {
  if (serverId !== null)
    await leaveDeletedChannel(club, {
      serverId,
      id,
      isForum,
      parentId: homeChannelId === id ? null : homeChannelId,
    });
}
