import { getTableColumns } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { challenges, type Origin } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, DAY, inTransaction, MINUTE, newId, type Person, type Place, SECOND } from "../club.js";
import { publish } from "../events.js";
import { type Clock, isSlow } from "../games/clock.js";
import { asOrigin } from "../games/record.js";
import type { Series } from "../games/series.js";
import { ratedGamesLeft } from "../games/stakes.js";
import type { FirstChoice } from "../games/start.js";
import type { Terms } from "../games/terms.js";
import {
  resolveRated,
  resolveTerms,
  type SettledTerms,
  type TermsRequest,
  whenArranged,
} from "../games/terms-request.js";
import { type Cost, spend } from "../limits/allowance.js";
import { queueNotices } from "../notifications/outbox.js";
import { claimPing } from "../notifications/pings.js";
import { eitherBlocks } from "../players/blocks.js";
import { upsertPlayer } from "../players/players.js";
import { defaultsOf } from "../queries.js";
import { type ClubResult, refuse } from "../refusal.js";
import { barredAmong, type PlaySettings, settingsForPlay, upsertServer } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";
import { pairingKeyOf, ratingIn, SEARCH_AGAIN_AFTER } from "./candidates.js";
import { type Challenge, insertChallenge, offersChanged, unacceptedSince } from "./record.js";
import { mayBePaired } from "./walk-aways.js";

export interface ChallengeRequest {
  readonly challenger: Person;
  readonly opponent: Person | null;
  readonly first: FirstChoice;
  /** If this is left out, the game is rated whenever its terms allow that. */
  readonly rated?: boolean;
  readonly termsRequest: TermsRequest | SettledTerms;
  readonly matchLength?: number;
  readonly rematchOf?: string;
  readonly series?: Series | null;
  /** For a rematch: where the opponent has to be told of it, if they played from another channel. */
  readonly opponentElsewhere?: Origin | null;
  /** For a seek: its author's locale, and whether anybody else could see a game in this place. */
  readonly seek?: { readonly locale: string; readonly alone: boolean };
}

/** How many unaccepted challenges one person may post in the window. */
const FLOOD_LIMIT = { windowMs: 10 * MINUTE, total: 8 };

/** A challenge can become a game, which is kept for good. */
const CHALLENGE_COST: Cost = { ms: 2 * SECOND };

const CHALLENGE_DEFAULTS = defaultsOf(getTableColumns(challenges));

export async function createChallenge(
  club: Club,
  place: Place,
  request: ChallengeRequest,
): Promise<ClubResult<Challenge>> {
  if (request.opponent?.id === request.challenger.id) return refuse("challenge-yourself");
  return inTransaction(club, async (club, tx) => {
    const admitted = await admitChallenger(tx, place, request);
    return admitted.ok ? saveChallenge(club, place, request, admitted.value) : admitted;
  });
}

export interface Admitted {
  readonly settings: PlaySettings;
  readonly terms: Required<Terms>;
  readonly rated: boolean;
}

/** Unless the challenger says, a head start goes to whoever is rated lower here, and else to the opponent. */
async function withWeaker(
  tx: Db,
  { serverId }: Place,
  { challenger, opponent, termsRequest }: ChallengeRequest,
  { season }: PlaySettings,
): Promise<TermsRequest | SettledTerms> {
  if ("again" in termsRequest || !termsRequest.headStart || termsRequest.weaker) return termsRequest;
  // Outside a server there is only the global rating, which its owner may have kept private.
  const isWeaker =
    opponent !== null &&
    serverId !== null &&
    (await ratingIn(tx, serverId, season, challenger.id)) <
      (await ratingIn(tx, serverId, season, opponent.id));
  return { ...termsRequest, weaker: isWeaker ? "me" : "opponent" };
}

/** Checks that the challenger may play here on these terms, and locks them, so that their requests take turns. */
export async function admitChallenger(
  tx: Db,
  place: Place,
  request: ChallengeRequest,
): Promise<ClubResult<Admitted>> {
  const { challenger, opponent, rematchOf, seek } = request;
  const settings = await settingsForPlay(tx, place);
  if (!settings.ok) return settings;
  const asked = await withWeaker(tx, place, request, settings.value);
  const isArranged = !opponent && request.first === "random";
  const terms = resolveTerms(asked, isArranged ? whenArranged(settings.value, asked) : settings.value);
  if (!terms.ok) return terms;
  const rated = resolveRated(request.rated, terms.value, asked);
  if (!rated.ok) return rated;
  if (opponent && (await eitherBlocks(tx, challenger.id, opponent.id))) return refuse("challenge-blocked");
  // A barred player may not make even a casual seek, because widening it would make it rated.
  const pair = opponent ? [challenger.id, opponent.id] : [challenger.id];
  const barred = rated.value || seek ? await barredAmong(tx, place.serverId, pair) : [];
  if (barred.includes(challenger.id)) return refuse("barred");
  if (barred.length > 0 && request.rated && !rematchOf) return refuse("opponent-barred");
  if (!settings.value.stored) await upsertServer(tx, place);
  const people = opponent && !rematchOf ? [challenger, opponent] : [challenger];
  // An upsert locks the player's row, so they go in order of id to avoid deadlocks.
  for (const person of people.sort((a, b) => (a.id < b.id ? -1 : 1)))
    await upsertPlayer(tx, person, place.serverId);
  return succeed({ settings: settings.value, terms: terms.value, rated: rated.value && barred.length === 0 });
}

export async function saveChallenge(
  club: Club,
  place: Place,
  request: ChallengeRequest,
  { settings, terms, rated }: Admitted,
): Promise<ClubResult<Challenge>> {
  const [tx, now] = [club.db, club.now()];
  const { challenger, opponent, first, seek, matchLength = null, rematchOf = null, series = null } = request;
  const flooded = await floodedUntil(tx, challenger.id, now);
  if (flooded) return refuse("challenge-flood", { until: flooded });
  const pairingAllowed = !opponent && (await mayBePaired(tx, challenger.id, now));
  if (pairingAllowed && !pairingAllowed.ok) return pairingAllowed;
  const spent = await spend(club, challenger.id, CHALLENGE_COST);
  if (!spent.ok) return spent;

  const offer = {
    ...asOrigin(place),
    ...terms,
    ...{ challengerId: challenger.id, opponentId: opponent?.id ?? null, first, rated, matchLength },
  };
  const pairable = !opponent && !seek?.alone;
  const challenge = await insertChallenge(tx, {
    ...CHALLENGE_DEFAULTS,
    id: newId(),
    ...offer,
    ...{ rematchOf, series, seek: seek !== undefined, ownLocale: seek?.locale ?? null },
    ratedGames:
      opponent && rated ? await cappedGames(tx, [challenger.id, opponent.id], matchLength, now) : null,
    pairingKey: pairable ? pairingKeyOf(offer) : null,
    rating: pairable ? await ratingIn(tx, place.serverId, settings.season, challenger.id) : null,
    searchAt: opponent ? null : now + SEARCH_AGAIN_AFTER,
    threaded: settings.threaded,
    parentId: place.parentId,
    createdAt: now,
    dueAt: expiryOf(offer, now),
  });
  if (!challenge) return refuse("rematch-exists");
  if (pairable) await publish(club, tx, offersChanged, place);
  if (!opponent) return succeed(challenge);
  const ping = {
    subject: subjectOf("challenge", challenge.id),
    playerId: opponent.id,
    causedBy: challenger.id,
  };
  const site = request.opponentElsewhere;
  if (site) await queueNotices(tx, [{ ...ping, kind: "rematch", site }], now);
  const pingsOpponent = !site && (await claimPing(club, { ...challenge, ...ping, kind: "challenge" }));
  return succeed({ ...challenge, pingsOpponent });
}

export function expiryOf(offer: Clock, madeAt: number): number {
  return madeAt + (isSlow(offer) ? DAY : 10 * MINUTE);
}

/** How many of a challenge's games the pair cap leaves rated. Null if all. */
export async function cappedGames(
  tx: Db,
  pair: readonly [string, string],
  matchLength: number | null,
  now: number,
): Promise<number | null> {
  const [left = 0] = await ratedGamesLeft(tx, [pair], now);
  return left < (matchLength ?? 1) ? left : null;
}

async function floodedUntil(tx: Db, challengerId: string, now: number): Promise<number | undefined> {
  const oldest = (await unacceptedSince(tx, challengerId, now - FLOOD_LIMIT.windowMs))[FLOOD_LIMIT.total - 1];
  return oldest && oldest.createdAt + FLOOD_LIMIT.windowMs;
}
