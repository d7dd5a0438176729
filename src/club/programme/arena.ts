// The weekly arena is a tournament with no organiser. It is no weekly series, because a series posts its next
// tournament whenever the last one ends, and this one has to wait for an evening slot.

import { and, eq, isNull } from "drizzle-orm";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, MINUTE } from "../club.js";
import { publish } from "../events.js";
import { whyUnrated } from "../games/terms.js";
import { resolveTerms, whenArranged } from "../games/terms-request.js";
import { refuse } from "../refusal.js";
import { addProgrammePost, type Programme } from "../servers/programme.js";
import type { ServerSettings } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";
import { changeTournament, tournamentChanged } from "../tournaments/change.js";
import { usualClock } from "../tournaments/limits.js";
import { cancelled } from "../tournaments/opening.js";
import { newTournamentRow } from "../tournaments/tournaments.js";
import { arenaStart } from "./slots.js";

const LENGTH = 30 * MINUTE;

/** Creates the arena of this day under the server's rules, and says whether it could. */
export async function announceArena(
  club: Club,
  programme: Programme,
  settings: ServerSettings,
  day: number,
): Promise<boolean> {
  const { id: serverId, shardKey, channelId, parentId, locale, timeZone } = programme;
  const request = { rules: {} };
  // The server's own clock may be too slow for so short an arena.
  const terms = resolveTerms(request, {
    ...whenArranged(settings, request),
    clock: usualClock("arena", null),
  });
  if (!terms.ok) return false;
  const row = newTournamentRow(
    {
      ...{ serverId, shardKey, locale, channelId, homeChannelId: parentId ?? channelId },
      ...{ ...terms.value, rated: !whyUnrated(terms.value), threaded: settings.threads && parentId === null },
      ...{ organiserId: null, format: "arena", lengthMs: LENGTH },
      ...{ startsAt: arenaStart(programme, day), timeZone },
    },
    club.now(),
  );
  await club.db.insert(tournaments).values(row);
  await addProgrammePost(club, programme, { subject: subjectOf("tournament", row.id), view: "tournament" });
  await publish(club, club.db, tournamentChanged, row);
  return true;
}

/** An arena that is under way is played to its end. */
export async function callOffArena(club: Club, serverId: string): Promise<void> {
  const { id, organiserId, state } = tournaments;
  const announced = and(eq(tournaments.serverId, serverId), isNull(organiserId), eq(state, "open"));
  for (const arena of await club.db.select({ id }).from(tournaments).where(announced))
    await changeTournament(club, arena.id, async (club, tournament, now) =>
      tournament.state === "open"
        ? succeed({ ...(await cancelled(club, tournament, "called-off")), showAt: now })
        : refuse("tournament-started"),
    );
}
