import { and, eq, exists, ne } from "drizzle-orm";
import { entrants, tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Actor, Permission } from "../permissions.js";
import { type RefusalCode, refuse } from "../refusal.js";

/** How somebody stands to a tournament. */
interface Standing {
  readonly inItsServer: boolean;
  /** In the channel of its message, or in a thread under that. */
  readonly inItsChannel: boolean;
  readonly hasEntered: boolean;
  readonly mayManage: boolean;
}

/** Reads one row, because loading a large tournament with its games is slow. */
function onTournament(objection: (standing: Standing) => RefusalCode | null): Permission<"tournament"> {
  return {
    names: "tournament",
    async check({ db }, { person, place, managesServer }: Actor, id) {
      const entry = db
        .select()
        .from(entrants)
        .where(
          and(
            eq(entrants.tournamentId, id),
            eq(entrants.playerId, person.id),
            ne(entrants.status, "excluded"),
          ),
        );
      const { serverId, channelId, organiserId } = tournaments;
      const [row] = await db
        .select({ serverId, channelId, organiserId, hasEntered: exists(entry).mapWith(Boolean) })
        .from(tournaments)
        .where(eq(tournaments.id, id));
      if (!row) return refuse("no-such-tournament");
      const code = objection({
        inItsServer: row.serverId === place.serverId,
        inItsChannel: row.channelId === place.channelId || row.channelId === place.parentId,
        hasEntered: row.hasEntered,
        mayManage: managesServer || row.organiserId === person.id,
      });
      return code ? refuse(code) : succeed({});
    },
  };
}

/** Anybody in its server. An entrant may be anywhere, since notices and own boards have its buttons too. */
export const follower = onTournament(({ inItsServer, hasEntered }) =>
  inItsServer || hasEntered ? null : "no-such-tournament",
);

/** A newcomer must be where its message is, because the channel may not be open to every member. */
export const joiner = onTournament(({ inItsChannel, hasEntered }) =>
  inItsChannel || hasEntered ? null : "no-such-tournament",
);

/** Its organiser or a manager of its server, where its message is. */
export const organiser = onTournament(({ inItsChannel, mayManage }) => {
  if (!inItsChannel) return "no-such-tournament";
  return mayManage ? null : "not-organiser";
});
