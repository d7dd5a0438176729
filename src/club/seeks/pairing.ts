import { sql } from "drizzle-orm";
import type { Origin } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { busyAmong, nearestTo, poolOf, type Reach } from "../challenges/candidates.js";
import { admitTaker, decideChallenge, type Taker } from "../challenges/challenges.js";
import {
  type Challenge,
  type ChallengeRow,
  type Closing,
  closeChallenge,
  isOpen,
  loadChallenge,
  lockChallenges,
} from "../challenges/record.js";
import { type Site, startChallengedGame } from "../challenges/start.js";
import { type Club, inTransaction, newId, type Place } from "../club.js";
import { asOrigin } from "../games/record.js";
import { stakesFor } from "../games/stakes.js";
import { settleMessage } from "../messages/messages.js";
import { lockPlayers } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsForPlay } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";
import { ANYWHERE_TERMS } from "./anywhere.js";

// Turns seeks and open challenges into games. The shared board goes where the later of the two players asked.
// An offer is saved before its search, so of two that arrive together the later search sees the earlier offer.

/** How a search ended. "found" means that this search started the game, so that its caller shows the board. */
export type SearchOutcome =
  | { readonly kind: "found"; readonly own: Challenge; readonly other: Challenge }
  | { readonly kind: "none" | "busy" }
  /** The offer was closed meanwhile, perhaps by somebody else's search. */
  | { readonly kind: "closed" };

/** A try fails only if the other offer was closed at that moment. The next search catches what these miss. */
const MAX_TRIES = 5;

/**
 * Pairs an open offer with the nearest rating: in its own place first, and anywhere if it has been widened.
 * `replying` says that its author is there, and is about to be answered.
 */
export async function search(
  club: Club,
  own: Challenge,
  { replying }: { replying: boolean },
): Promise<SearchOutcome> {
  if ((await busyAmong(club.db, own, [own.challengerId], club.now())).length > 0) return { kind: "busy" };
  for (const reach of ["here", "anywhere"] as const) {
    if ((reach === "here" ? own.pairingKey : own.anywhereRating) === null) continue;
    // Most searches find nobody, and need no transaction for that.
    if ((await nearestTo(club.db, own, reach, club.now())) === null) continue;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const result = await inTransaction(club, (club) => tryPairing(club, own, reach, replying));
      if (result?.kind === "none") break;
      if (result) return result;
    }
  }
  return { kind: "none" };
}

/** Makes one try at pairing, in the caller's transaction. Returns null if it is worth another try. */
async function tryPairing(
  club: Club,
  asked: Challenge,
  reach: Reach,
  replying: boolean,
): Promise<SearchOutcome | null> {
  const tx = club.db;
  // One search at a time in each pool, or else all who arrive together would go for the same opponent.
  const pool = reach === "here" ? poolOf(asked) : String(asked.clockMs);
  await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${pool}, 0))`);
  const otherId = await nearestTo(tx, asked, reach, club.now());
  if (otherId === null) return { kind: "none" };

  const locked = await lockChallenges(tx, [asked.id, otherId]);
  const now = club.now();
  const [own, other] = [asked.id, otherId].map((id) =>
    locked.find((row) => row.id === id && isOpen(row, now)),
  );
  if (!own) return { kind: "closed" };
  if (reach === "anywhere" && own.anywhereRating === null) return { kind: "none" };
  if (!other || (reach === "anywhere" && other.anywhereRating === null)) return null;

  // Either player may just have been paired in another pool, whose search could not withdraw these locked rows.
  const pair = [own.challengerId, other.challengerId] as const;
  await lockPlayers(tx, pair);
  const busy = await busyAmong(tx, own, pair, now);
  for (const row of [own, other].filter(({ challengerId }) => busy.includes(challengerId)))
    await closeChallenge(club, row, { state: "withdrawn", showAt: now });
  if (busy.length > 0) return busy.includes(own.challengerId) ? { kind: "closed" } : null;

  const site = reach === "here" ? siteOf(own, replying, now) : siteAnywhere(own, now);
  const offer = reach === "here" ? own : { ...own, ...ANYWHERE_TERMS };
  const origins = Object.fromEntries(
    [own, other].map((row) => [row.challengerId, originApartFrom(row, site)]),
  );
  const played = { rated: offer.rated, serverId: site.serverId, anywhere: reach === "anywhere" };
  const [stakes = "casual"] = await stakesFor(tx, played, [pair], now);
  const taken = { opponentId: other.challengerId, stakes };
  const gameId = await startChallengedGame(club, offer, taken, site, origins);
  const close = (row: ChallengeRow, { challengerId }: ChallengeRow, answer: Answer): Promise<Challenge> =>
    closeChallenge(club, row, pairedInto(gameId, site, challengerId, answer, now));
  // The reply is the board, so this offer will never have a message.
  if (replying && asked.messageId === null) await settleMessage(tx, subjectOf("challenge", own.id));
  const answer = !replying ? "none" : asked.messageId === null ? "first" : "update";
  return { kind: "found", own: await close(own, other, answer), other: await close(other, own, "none") };
}

function siteOf(place: ChallengeRow | (Place & { threaded: boolean }), replying: boolean, now: number): Site {
  return { ...asOrigin(place), needsThread: place.threaded, ...(!replying && { showAt: now }) };
}

/** A game found anywhere is in no channel. Its id stands in for one, as jobs share out their runs by channel. */
function siteAnywhere({ shardKey }: ChallengeRow, now: number): Site {
  const id = newId();
  const nowhere = { serverId: null, shardKey, channelId: id, locale: "en-US", canPost: true };
  return { ...nowhere, id, shared: false, showAt: now };
}

function originApartFrom(row: ChallengeRow, site: Site): Origin | null {
  return row.channelId === site.channelId ? null : { ...asOrigin(row), locale: row.ownLocale ?? row.locale };
}

/** How an offer's author learns of the game: by no reply, by the offer's first reply, or by one that updates its message. */
type Answer = "none" | "first" | "update";

function pairedInto(gameId: string, site: Site, opponentId: string, answer: Answer, now: number): Closing {
  const anywhere = site.shared === false;
  const paired = { state: "accepted" as const, gameId, opponentId: anywhere ? null : opponentId };
  if (answer !== "none") return { ...paired, ...(answer === "first" && { showAt: null }) };
  // An offer's message links to its game's shared board, so its redraw waits for that board if there is one.
  return { ...paired, announces: true, ...(anywhere && { showAt: now }) };
}

/** Takes somebody's seek or open challenge from a list, away from its own message. */
export async function takeChallenge(
  club: Club,
  place: Place,
  id: string,
  taker: Taker,
): Promise<ClubResult<{ challenge: Challenge; started: boolean }>> {
  const gameId = newId();
  const result = await decideChallenge(club, id, async (club, row, now) => {
    if (row.opponentId !== null) return refuse("challenge-gone");
    const settings = await settingsForPlay(club.db, place);
    if (!settings.ok) return settings;
    const admitted = await admitTaker(club.db, row, taker, now);
    if (!admitted.ok) return admitted;
    const takerId = taker.person.id;
    const site = { id: gameId, ...siteOf({ ...place, threaded: settings.value.threaded }, true, now) };
    const origins = { [row.challengerId]: originApartFrom(row, site) };
    await startChallengedGame(club, row, { opponentId: takerId, stakes: admitted.value }, site, origins);
    return succeed(pairedInto(gameId, site, takerId, "none", now));
  });
  return result.ok ? succeed({ challenge: result.value, started: result.value.gameId === gameId }) : result;
}

/** An offer as its author is to be shown it. `other` is set if this call has paired the two. */
export interface Offered {
  readonly own: Challenge;
  readonly other: Challenge | null;
}

/** Looks for an opponent for an offer that its author has just made or widened. */
export async function pairAtOnce(club: Club, own: Challenge): Promise<Offered> {
  if (own.state !== "open" || own.opponentId !== null) return { own, other: null };
  const result = await search(club, own, { replying: true });
  if (result.kind === "found") return result;
  return { own: (result.kind === "closed" && (await loadChallenge(club.db, own.id))) || own, other: null };
}
