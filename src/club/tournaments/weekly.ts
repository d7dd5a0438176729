import { and, eq, not } from "drizzle-orm";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, HOUR, inTransaction } from "../club.js";
import { termsOf } from "../games/terms.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsOf } from "../servers/servers.js";
import { nextWeek } from "../times/zones.js";
import { insertTournament, saveTournament } from "./change.js";
import { notify } from "./notices.js";
import { lockTournament, postOf, type Tournament, type TournamentRow, UNFINISHED } from "./record.js";
import {
  channelProblem,
  manageTournament,
  newTournamentRow,
  TO_REPEAT,
  type TournamentActor,
} from "./tournaments.js";

// A series has one unfinished tournament at a time: each is created when the one before is over.

/** A series stops after this many tournaments in a row without an entrant. */
export const MAX_IDLE_WEEKS = 3;
/** People get at least this long to join a series' next tournament. */
const TIME_TO_JOIN = HOUR;

/** When the next tournament would start, if this one were over now. Null if it has no start time to repeat. */
export function nextStart({ weeklyFrom, startsAt, timeZone }: TournamentRow, now: number): number | null {
  const first = weeklyFrom ?? startsAt;
  return first && nextWeek(first, timeZone ?? "UTC", Math.max(startsAt ?? 0, now + TIME_TO_JOIN));
}

export function setWeekly(
  club: Club,
  id: string,
  actor: TournamentActor,
  weekly: boolean,
): Promise<ClubResult<Tournament>> {
  return manageTournament(club, id, actor, async (_club, tournament) => {
    // A programme's arena comes every week already.
    if (tournament.organiserId === null) return succeed({});
    const weeklyFrom = tournament.weeklyFrom ?? tournament.startsAt;
    if (!weekly || weeklyFrom !== null) return succeed({ weekly, weeklyFrom });
    return refuse(tournament.state === "open" ? "weekly-needs-start" : "weekly-had-no-start");
  });
}

/** A tournament that was called off does not count, because it does not show whether anybody would have come. */
function idleWeeksAfter({ entrants, cancelReason, idleWeeks }: Tournament): number {
  if (entrants.length > 0) return 0;
  return cancelReason === "called-off" ? idleWeeks : idleWeeks + 1;
}

function successorOf(last: Tournament, threaded: boolean, now: number): TournamentRow {
  const { organiserId, homeChannelId, name, description, format, twice, rated, lengthMs } = last;
  const given = {
    ...{ ...postOf(last), homeChannelId, threaded },
    ...{ organiserId, name, description, format, twice, rated, lengthMs, rounds: last.askedRounds },
    ...termsOf(last),
    ...{ startsAt: nextStart(last, now), timeZone: last.timeZone },
    ...{ weekly: true, weeklyFrom: last.weeklyFrom, idleWeeks: idleWeeksAfter(last) },
  };
  return newTournamentRow(given, now);
}

/** If this is a weekly tournament that is over, creates the next or ends the series. Safe to run again. */
export async function repeatWeekly(club: Club, id: string): Promise<void> {
  const due = and(eq(tournaments.id, id), TO_REPEAT, not(UNFINISHED));
  if ((await club.db.$count(tournaments, due)) === 0) return;
  await inTransaction(club, async (club, tx) => {
    const last = await lockTournament(tx, id);
    if (!last?.weekly || last.nextId !== null) return;
    const now = club.now();
    const idle = idleWeeksAfter(last) >= MAX_IDLE_WEEKS;
    const seriesEnd = (await channelProblem(tx, last)) ? "channel" : idle ? "idle" : null;
    const threaded = last.threaded && (await settingsOf(tx, last.serverId)).threads;
    const next = seriesEnd ? null : successorOf(last, threaded, now);
    if (next) await insertTournament(club, next, now);
    else if (last.organiserId !== null) await notify(club, last, "series-ended", [last.organiserId]);
    const change = { weekly: next !== null, nextId: next?.id ?? null, seriesEnd } as const;
    await saveTournament(club, last, { ...change, showAt: now });
  });
}
