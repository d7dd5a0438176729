import { gameIdOf, isOpen, loadChallenge } from "../../../club/challenges/record.js";
import { MINUTE, SECOND } from "../../../club/club.js";
import { loadGame, originOf, sideOf } from "../../../club/games/record.js";
import { reschedule } from "../../../club/jobs/job.js";
import { search } from "../../../club/seeks/pairing.js";
import { nextSearchAt, pingRoleOnce } from "../../../club/seeks/waiting.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { lastMoveBy } from "../../../kalah/sides.js";
import { SENDING } from "../games/alert-jobs.js";
import { alertPlayer } from "../games/alert-player.js";
import type { FeatureJob } from "../job.js";
import { rolePingView } from "./views.js";

const searchJob: FeatureJob = {
  name: "searchOpponent",
  owner: "challenge",
  dueColumn: "searchAt",
  leaseMs: MINUTE / 4,
  concurrency: 4,
  shares: { channel: 1, server: 2 },
  backOffMs: 5 * SECOND,
  async run({ club, renderOptions, notifier }, claim) {
    const offer = await loadChallenge(club.db, claim.id);
    if (!offer || !isOpen(offer, club.now())) return reschedule(club.db, claim, null);
    const { kind } = await search(club, offer, { replying: false });
    if (kind === "found" || kind === "closed") return;
    if (kind === "none")
      await pingRoleOnce(club, offer, async (roleId) => {
        const { language } = await settingsOf(club.db, offer.serverId);
        const render = renderOptions.forAudience({ language, locale: offer.locale });
        await notifier.toChannel(offer, rolePingView(render, offer, roleId), `seek ${offer.id}`);
      });
    await reschedule(club.db, claim, nextSearchAt(offer, { busy: kind === "busy" }, club.now()));
  },
};

/** Tells whoever was waiting that their game has begun, or a player in another channel that a rematch is on offer. */
const announceJob: FeatureJob = {
  name: "announceGame",
  owner: "challenge",
  dueColumn: "announceAt",
  ...SENDING,
  // A failed ping is tried again when its lease ends, and a clock may be running.
  leaseMs: 10 * SECOND,
  unhurried: true,
  async run(services, claim) {
    const { club } = services;
    const offer = await loadChallenge(club.db, claim.id);
    const game = offer && (await loadGame(club.db, offer.rematchOf ?? gameIdOf(offer)));
    if (offer?.state === "open" && offer.opponentId && game)
      await alertPlayer(services, game, { kind: "rematch", playerId: offer.opponentId }, offer.id);
    if (!offer || !game || game.endedAt !== null) return reschedule(club.db, claim, null);
    // The ping links to the shared board, so that is given its first try.
    if (game.shared && game.messageId === null && game.redrawAt !== null && game.redrawFailures === 0)
      return reschedule(club.db, claim, club.now() + SECOND / 4);

    const { challengerId: playerId, token, tokenExpiresAt } = offer;
    const hasArrived = lastMoveBy(game.game, sideOf(game, playerId) ?? "first") !== null;
    // A board that was no reply has pinged both players itself.
    const boardPinged = offer.gameId !== null && game.messageId !== null && game.token === null;
    if (!hasArrived && (!boardPinged || originOf(game, playerId))) {
      const live = (tokenExpiresAt ?? 0) > club.now();
      await alertPlayer(services, game, { kind: "found", playerId }, playerId, live ? token : null);
    }
    await reschedule(club.db, claim, null);
  },
};

export const jobs = [searchJob, announceJob];
