import { and, eq, getTableColumns, isNull, or } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { type Origin, tournaments } from "../../db/schema.js";
import { fail, succeed } from "../../kalah/result.js";
import { FORMATS, formatHas } from "../../pairing/formats.js";
import { type Club, inTransaction, newId, type Person, type Place, SECOND } from "../club.js";
import { asOrigin } from "../games/record.js";
import { type Terms, termsOf } from "../games/terms.js";
import { resolveRated, resolveTerms, type TermsRequest, whenArranged } from "../games/terms-request.js";
import { type Cost, spend } from "../limits/allowance.js";
import { REDRAW_GRACE } from "../messages/messages.js";
import { upsertPlayer } from "../players/players.js";
import { defaultsOf } from "../queries.js";
import { type ClubResult, type Refusal, refuse } from "../refusal.js";
import { allowsGames, settingsForPlay, settingsOf, upsertServer } from "../servers/servers.js";
import { changeTournament, type Decision, insertTournament } from "./change.js";
import { clockProblem, lengthProblem, paceProblem, usualClock } from "./limits.js";
import { notifyEntrants } from "./notices.js";
import { cancelled, hasEnoughEntrants, waitFor } from "./opening.js";
import { loadTournament, type Tournament, type TournamentRow, UNFINISHED } from "./record.js";
import { beginTournament } from "./rounds.js";

/** How many unfinished tournaments one organiser may have in one server. */
const MAX_UNFINISHED = 3;
/** A tournament is posted for all to see, and kept for good. */
const TOURNAMENT_COST: Cost = { ms: 15 * SECOND };

/** A weekly tournament whose successor does not exist yet. */
export const TO_REPEAT = and(eq(tournaments.weekly, true), isNull(tournaments.nextId));

export type TournamentRequest = Pick<TournamentRow, "name" | "format" | "rounds" | "twice" | "startsAt"> &
  Partial<Pick<TournamentRow, "rated" | "timeZone" | "lengthMs" | "weekly" | "weeklyFrom">> & {
    termsRequest: TermsRequest;
  };

/** Somebody who acts on a tournament. Those who manage its server may do what its organiser may. */
export interface TournamentActor {
  readonly id: string;
  readonly managesServerId: string | null;
}

type NewTournament = Omit<Origin, "canPost"> &
  Terms &
  Pick<TournamentRow, "organiserId" | "format"> &
  Partial<TournamentRow>;

export function newTournamentRow(given: NewTournament, now: number): TournamentRow {
  const { format, startsAt = null, rounds = null } = given;
  return {
    ...defaultsOf(getTableColumns(tournaments)),
    ...{ id: newId(), createdAt: now, twice: false, rated: false, threaded: false, askedRounds: rounds },
    lengthMs: FORMATS[format].length?.usual ?? null,
    ...waitFor({ ...given, startsAt }, now),
    ...given,
    ...termsOf(given),
  };
}

function problemWith(row: TournamentRow): Refusal | null {
  const { format, rounds, twice, lengthMs } = row;
  const { takesRounds, takesTwice } = FORMATS[format];
  if (rounds !== null && !takesRounds)
    return { code: formatHas(format, "continuous") ? `${format}-rounds` : "no-rounds" };
  if (twice && !takesTwice) return { code: "no-twice" };
  return lengthProblem(format, lengthMs) ?? clockProblem(format, row) ?? paceProblem(format, row, lengthMs);
}

export function createTournament(
  club: Club,
  place: Place & { serverId: string },
  organiser: Person,
  { termsRequest, lengthMs, ...request }: TournamentRequest,
): Promise<ClubResult<Tournament>> {
  return inTransaction(club, async (club, tx) => {
    const settings = await settingsForPlay(tx, place);
    if (!settings.ok) return settings;
    const { clock, threaded } = settings.value;
    const defaults = whenArranged(settings.value, termsRequest);
    const terms = resolveTerms(termsRequest, { ...defaults, clock: usualClock(request.format, clock) });
    if (!terms.ok) return terms;
    const rated = resolveRated(request.rated, terms.value, termsRequest);
    if (!rated.ok) return rated;
    const given = {
      ...asOrigin(place),
      ...terms.value,
      ...request,
      rated: rated.value,
      lengthMs: lengthMs ?? FORMATS[request.format].length?.usual ?? null,
      homeChannelId: place.parentId ?? place.channelId,
      organiserId: organiser.id,
      threaded,
    };
    const row = newTournamentRow(given, club.now());
    const problem = problemWith(row);
    if (problem) return fail(problem);
    await upsertServer(tx, place);
    await upsertPlayer(tx, organiser, place.serverId);
    // A weekly series always counts as one, even between one week's end and the next one's creation.
    const unfinished = and(
      eq(tournaments.serverId, place.serverId),
      eq(tournaments.organiserId, organiser.id),
      or(UNFINISHED, TO_REPEAT),
    );
    if ((await tx.$count(tournaments, unfinished)) >= MAX_UNFINISHED) {
      return refuse("too-many-tournaments", { limit: MAX_UNFINISHED });
    }
    const spent = await spend(club, organiser.id, TOURNAMENT_COST);
    if (!spent.ok) return spent;
    await insertTournament(club, row, club.now() + REDRAW_GRACE);
    return succeed((await loadTournament(tx, row.id)) as Tournament);
  });
}

export function mayManage(
  { organiserId, serverId }: TournamentRow,
  { id, managesServerId }: TournamentActor,
): boolean {
  return id === organiserId || managesServerId === serverId;
}

/** A change that only its organiser or a manager may make. */
export function manageTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
  decide: Decision,
): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (club, tournament, now) =>
    mayManage(tournament, actor) ? decide(club, tournament, now) : refuse("not-organiser"),
  );
}

/**
 * A refusal if the server no longer allows games where the tournament is. `homeId` is for one that 0.1.0 created,
 * which stored no thread's parent. If neither is known, it is allowed.
 */
export async function channelProblem(
  db: Db,
  { serverId, channelId, homeChannelId }: TournamentRow,
  homeId: string | null = null,
): Promise<Refusal | null> {
  const parentId = homeChannelId ?? homeId;
  const settings = await settingsOf(db, serverId);
  return parentId === null || allowsGames(settings, { channelId, parentId })
    ? null
    : { code: "channel-not-allowed", channelIds: settings.channelIds };
}

/** Why Start cannot be pressed now, or null. */
export async function startProblem(
  db: Db,
  tournament: Tournament,
  homeId: string | null,
): Promise<Refusal | null> {
  if (tournament.state !== "open") return { code: "tournament-started" };
  if (!hasEnoughEntrants(tournament)) return { code: "too-few-entrants" };
  return channelProblem(db, tournament, homeId);
}

export function startTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
  homeId: string | null = null,
): Promise<ClubResult<Tournament>> {
  return manageTournament(club, id, actor, async (club, tournament, now) => {
    const problem = await startProblem(club.db, tournament, homeId);
    if (problem) return fail(problem);
    if ((tournament.startsAt ?? now) > now) await notifyEntrants(club, tournament, "started-early", actor.id);
    return succeed({
      dueAt: null,
      holdReason: null,
      ...(await beginTournament(club, tournament)),
    });
  });
}

/** Calls a tournament off. Its games under way are played to their end. */
export function cancelTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
  { endSeries }: { endSeries: boolean } = { endSeries: false },
): Promise<ClubResult<Tournament>> {
  return manageTournament(club, id, actor, async (club, tournament) =>
    succeed({
      ...(await cancelled(club, tournament, "called-off", actor.id)),
      weekly: tournament.weekly && !endSeries,
    }),
  );
}
