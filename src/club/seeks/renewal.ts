import { and, eq, gt, isNotNull, isNull, or, sql } from "drizzle-orm";
import { challenges } from "../../db/schema.js";
import { SEARCH_AGAIN_AFTER } from "../challenges/candidates.js";
import { expiryOf } from "../challenges/create.js";
import { insertChallenge, offersChanged } from "../challenges/record.js";
import { mayBePaired, stayerIn, walkAwayFrom } from "../challenges/walk-aways.js";
import { type Club, newId } from "../club.js";
import { publish } from "../events.js";
import type { GameEnd } from "../games/events.js";
import { queueNotices } from "../notifications/outbox.js";
import { loadPlayer } from "../players/players.js";
import { allowsGames, anyBarred, settingsOf } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";

/** Gives somebody whose opponent has walked away their seek or open challenge back, as a new one. */
export async function renewOffer(club: Club, end: GameEnd): Promise<void> {
  const { db: tx } = club;
  const { ended, at: now } = end;
  const walkAway = walkAwayFrom(end);
  if (!walkAway) return;
  const playerId = stayerIn(ended, walkAway);
  const { id, gameId, state, seek, pairingKey, opponentId, dueAt, clockMs } = challenges;
  const ledHere = and(eq(sql`coalesce(${gameId}, ${id})`, ended.id), or(seek, isNotNull(pairingKey)));
  const waiting = and(eq(state, "open"), isNull(opponentId), gt(dueAt, now), eq(clockMs, ended.clockMs));
  const offers = await tx
    .select()
    .from(challenges)
    .where(and(eq(challenges.challengerId, playerId), or(ledHere, waiting)));
  const old = offers.find((offer) => offer.state === "accepted");
  if (!old || offers.some((offer) => offer !== old && offer.serverId === old.serverId)) return;

  // Somebody who could not be told of their next game would keep its opponent waiting.
  const alerts = (await loadPlayer(tx, playerId))?.alerts;
  if (alerts === "none" || !(old.canPost || (old.seek && alerts === "dm"))) return;

  const settings = await settingsOf(tx, old.serverId);
  const anywhereRating = settings.anywhere ? old.anywhereRating : null;
  if (!allowsGames(settings, old) || (old.pairingKey === null && anywhereRating === null)) return;
  if ((await anyBarred(tx, old.serverId, [playerId])) || !(await mayBePaired(tx, playerId, now)).ok) return;
  const renewed = {
    ...{ ...old, id: newId(), state: "open" as const, opponentId: null, gameId: null, anywhereRating },
    ...{ createdAt: now, dueAt: expiryOf(old, now), searchAt: now + SEARCH_AGAIN_AFTER },
  };
  await insertChallenge(tx, renewed, { replying: false });
  await publish(club, tx, offersChanged, renewed);
  // An open challenge is posted again, which tells its author.
  if (old.seek)
    await queueNotices(
      tx,
      [{ subject: subjectOf("challenge", renewed.id), kind: "renewed", playerId, site: old }],
      now,
    );
}
