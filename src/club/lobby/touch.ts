import { sql } from "drizzle-orm";
import { placeholders, preparedOnce } from "../../db/database.js";
import { messages } from "../../db/schema.js";
import type { Club } from "../club.js";
import { SECOND } from "../club.js";
import type { GameRow } from "../games/record.js";
import { touched } from "../messages/messages.js";
import type { InServer } from "../servers/events.js";
import { subjectOf } from "../subjects.js";

/** The least time between two edits of a lobby. A channel's rate limit is shared with its boards. */
export const LOBBY_GAP = 10 * SECOND;

const { subject, now } = placeholders("subject", "now");

// Many transactions touch one lobby. Whoever finds it stale already, or fails to get the advisory lock, writes
// nothing instead of waiting for the row. The lobby's view looks a second time, to see what those changed.
const touch = preparedOnce((db) =>
  db
    .update(messages)
    .set(touched(sql`${now}::timestamptz`))
    .where(
      sql`${messages.subject} = ${subject} and ${messages.messageId} is not null
        and case when ${messages.stale} and ${messages.dueAt} is not null then false
        else pg_try_advisory_xact_lock(hashtextextended(${subject}::text, 0)) end`,
    )
    .prepare("touch_lobby"),
);

/** What a server's lobby lists may have changed. This never waits for another caller, so it is outside the order of locks. */
export async function touchLobby({ db, now }: Club, { serverId }: InServer): Promise<void> {
  if (serverId !== null)
    await touch(db).execute({ subject: subjectOf("lobby", serverId), now: new Date(now()).toISOString() });
}

/** A lobby lists only the games that have a shared board. */
export async function touchLobbyOfGame(
  club: Club,
  game: Pick<GameRow, "serverId" | "shared">,
): Promise<void> {
  if (game.shared) await touchLobby(club, game);
}
