import { and, eq } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { tournaments } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { FORMATS } from "../../pairing/formats.js";
import { type Club, newId, type Person, type Place } from "../club.js";
import { resolveTerms, type Terms, type TermsRequest } from "../games/terms.js";
import { touchLobbies } from "../lobby/touch.js";
import { upsertPlayer } from "../players/players.js";
import { type NewPost, postAt, REDRAW_GRACE } from "../posts.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsForPlay, upsertServer } from "../servers/servers.js";
import { changeTournament } from "./change.js";
import { MAX_WAIT_FOR_START } from "./opening.js";
import { loadTournament, type Tournament, type TournamentRow, UNFINISHED } from "./record.js";
import { beginTournament } from "./rounds.js";

/** Unfinished tournaments of one organiser in one server. */
const MAX_UNFINISHED = 3;

export type TournamentRequest = Pick<
  TournamentRow,
  "name" | "format" | "rounds" | "twice" | "rated" | "startsAt"
> & {
  termsRequest: TermsRequest;
};

/** Somebody who acts on a tournament. Those who manage its server may do what its organiser may. */
export interface TournamentActor {
  readonly id: string;
  readonly managesServerId: string | null;
}

type NewTournament = NewPost & Terms & Pick<TournamentRow, "organiserId" | "format"> & Partial<TournamentRow>;

export function newTournamentRow(given: NewTournament, now: number): TournamentRow {
  return {
    ...{ id: newId(), messageId: null, token: null, tokenExpiresAt: null, version: 0 },
    ...{ redrawAt: now + REDRAW_GRACE, redrawFailures: 0, announced: false },
    ...{ name: null, description: null, startsAt: null, timeZone: null, weekly: false, noticeAt: null },
    ...{ homeChannelId: null, askedRounds: null, remindAt: null, expiresAt: null, holdReason: null },
    ...{ cancelReason: null, weeklyFrom: null, idleWeeks: 0, nextId: null, seriesEnd: null },
    ...{ twice: false, rated: false, threaded: false, rounds: null, round: 0, state: "open" },
    ...{
      lengthMs: FORMATS[given.format].length?.usual ?? null,
      startedAt: null,
      endsAt: null,
      endedAt: null,
    },
    ...{
      nextRoundAt: null,
      rollCallEndsAt: null,
      createdAt: now,
      dueAt: given.startsAt ?? now + MAX_WAIT_FOR_START,
    },
    ...given,
  };
}

export function createTournament(
  club: Club,
  place: Place & { serverId: string },
  organiser: Person,
  { termsRequest, ...request }: TournamentRequest,
): Promise<ClubResult<Tournament>> {
  return transact(club.db, async (tx) => {
    const settings = await settingsForPlay(tx, place);
    if (!settings.ok) return settings;
    await upsertServer(tx, place);
    await upsertPlayer(tx, organiser, place.serverId);
    const unfinished = and(
      eq(tournaments.serverId, place.serverId),
      eq(tournaments.organiserId, organiser.id),
      UNFINISHED,
    );
    if ((await tx.$count(tournaments, unfinished)) >= MAX_UNFINISHED) {
      return refuse("too-many-tournaments", { limit: MAX_UNFINISHED });
    }
    const terms = resolveTerms(termsRequest, settings.value);
    const given = {
      ...postAt(place),
      ...terms,
      ...request,
      organiserId: organiser.id,
      threaded: settings.value.threaded,
    };
    const row = newTournamentRow(given, club.now());
    await tx.insert(tournaments).values(row);
    await touchLobbies(tx, place.serverId);
    return succeed((await loadTournament(tx, row.id)) as Tournament);
  });
}

export function mayManage(
  { organiserId, serverId }: TournamentRow,
  { id, managesServerId }: TournamentActor,
): boolean {
  return id === organiserId || managesServerId === serverId;
}

export function startTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (tx, tournament, now) => {
    if (!mayManage(tournament, actor)) return refuse("not-organiser");
    if (tournament.state !== "open") return refuse("tournament-started");
    if (tournament.entrants.length < 2) return refuse("too-few-entrants");
    return succeed(await beginTournament(tx, tournament, now));
  });
}

/** Games under way are played to their end. */
export function cancelTournament(
  club: Club,
  id: string,
  actor: TournamentActor,
): Promise<ClubResult<Tournament>> {
  return changeTournament(club, id, async (_tx, tournament) =>
    mayManage(tournament, actor) ? succeed({ state: "cancelled", dueAt: null }) : refuse("not-organiser"),
  );
}
