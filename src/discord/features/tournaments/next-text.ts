// What comes next for one entrant of a running tournament.

import type { Tournament } from "../../../club/tournaments/record.js";
import { isRoundRest, type RoundRest, restOf, restsNow } from "../../../club/tournaments/rests.js";
import { FORMATS } from "../../../pairing/formats.js";
import { isInRecess, resumesAt } from "../../../pairing/outages.js";
import { cooldownEnd, hasGamesLeft, isReturnDue } from "../../../pairing/plan.js";
import { gamesPerPairing, isPlaying, lastStart } from "../../../pairing/progress.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, timestamp } from "../../ui/text.js";
import { afterRoundText } from "../games/event-end-text.js";

/** Why a player has no game in this round, and what that is worth. */
export function restText({ t }: RenderOptions, tournament: Tournament, why: RoundRest): string {
  const { round } = tournament;
  return why === "bye"
    ? t("entry.rest.bye", { round, count: gamesPerPairing(tournament) })
    : t(`entry.rest.${why}`, { round });
}

function cooldownText({ t, now }: RenderOptions, tournament: Tournament, playerId: string): string | null {
  const until = cooldownEnd(FORMATS[tournament.format], tournament, playerId, now);
  if (until === null) return null;
  const isFinal = until >= lastStart(tournament);
  return `${t("entry.cooldown")} ${isFinal ? t("entry.next.none") : t("entry.cooldown-ends", { time: timestamp(until, "t") })}`;
}

function withoutRounds(render: RenderOptions, tournament: Tournament, playerId: string): string {
  const { t, now } = render;
  const format = FORMATS[tournament.format];
  if (!hasGamesLeft(format, tournament, playerId, now)) return t("entry.next.none");
  if (!format.continuous) return t("entry.next.league");
  const cooldown = cooldownText(render, tournament, playerId);
  if (cooldown) return cooldown;
  const rests = restsNow(tournament, now);
  const own = restOf(rests, playerId);
  if (own === "busy") return t("entry.next.busy");
  if (own !== "waiting") return t("entry.next.soon");
  const others = tournament.entrants.filter((entrant) => isPlaying(entrant) && entrant.playerId !== playerId);
  const allBusy = others.every((other) => (restOf(rests, other.playerId) ?? "busy") === "busy");
  return t(others.length > 0 && allBusy ? "entry.next.all-busy" : "entry.next.waiting");
}

/** When a player's next game starts, if they are in. */
export function nextText(render: RenderOptions, tournament: Tournament, playerId: string): string {
  const { t, now } = render;
  const { round, rounds, nextRoundAt, outages, recalledAt } = tournament;
  if (isInRecess(outages, now))
    return t(recalledAt === null ? "entry.next.recess" : "entry.next.recall", {
      time: timestamp(resumesAt(outages)),
    });
  if (rounds === null) return withoutRounds(render, tournament, playerId);
  if (nextRoundAt !== null)
    return t("tournament.break", { round: round + 1, rounds, time: timestamp(nextRoundAt) });
  if (isReturnDue(tournament, playerId)) return t("entry.next.return");
  const why = restOf(restsNow(tournament, now), playerId);
  return lines(isRoundRest(why) && restText(render, tournament, why), afterRoundText(render, round, rounds));
}
