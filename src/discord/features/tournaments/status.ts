import type { Tournament } from "../../../club/tournaments/record.js";
import { type Rest, restsNow } from "../../../club/tournaments/rests.js";
import { FORMATS, formatHas } from "../../../pairing/formats.js";
import { isInRecess, resumesAt } from "../../../pairing/outages.js";
import { awaitedAtRollCall, cutOffAt } from "../../../pairing/plan.js";
import { answersToRecall } from "../../../pairing/presence.js";
import { gamesPerPairing, isRunning, lastStart } from "../../../pairing/progress.js";
import { brokenTies } from "../../../pairing/table.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { afterRoundText } from "../games/event-end-text.js";
import { duration, moment, nameList } from "./text.js";

// Where a tournament stands, in a few lines.

export function startLine({ t }: RenderOptions, { startsAt }: Tournament): string {
  return startsAt === null ? t("tournament.by-hand") : t("tournament.starts", moment(startsAt));
}

function beforeStart(render: RenderOptions, tournament: Tournament): string {
  const { t } = render;
  const { startsAt, lengthMs, entrants, holdReason, expiresAt } = tournament;
  const byHand = startsAt === null;
  return lines(
    byHand && holdReason !== null && t(`tournament.held.${holdReason}`),
    startLine(render, tournament),
    byHand && holdReason !== null && expiresAt !== null && small(t("organise.by-hand", moment(expiresAt))),
    lengthMs !== null &&
      (byHand
        ? t("tournament.lasts", { length: duration(render, lengthMs) })
        : t("tournament.ends", moment(startsAt + lengthMs))),
    t("tournament.entrants", { count: entrants.length }),
  );
}

export function restLine(render: RenderOptions, tournament: Tournament, { why, playerIds }: Rest): string {
  const names = nameList(render, tournament, playerIds);
  return render.t(`tournament.rest.${why}`, { names, points: gamesPerPairing(tournament) });
}

/** Those who are in, but have no board just now. The table marks those who are away. */
function restLines(render: RenderOptions, tournament: Tournament, reasons: readonly Rest["why"][]): string[] {
  return restsNow(tournament, render.now)
    .filter(({ why }) => reasons.includes(why))
    .map((rest) => restLine(render, tournament, rest));
}

function inRounds(render: RenderOptions, tournament: Tournament, running: string): string {
  const { t } = render;
  const { round, nextRoundAt } = tournament;
  const rounds = tournament.rounds ?? round;
  if (nextRoundAt !== null)
    return t("tournament.break", { round: round + 1, rounds, time: timestamp(nextRoundAt) });
  return lines(
    joinWithDots(`**${t("tournament.round-of", { round, rounds })}**`, running),
    ...restLines(render, tournament, ["bye", "free"]),
    small(afterRoundText(render, round, rounds)),
  );
}

/** When play goes on after an outage, and what the players must do until then. */
export function recessText({ t }: RenderOptions, { outages, recalledAt }: Tournament): string {
  const time = { date: timestamp(resumesAt(outages), "t"), time: timestamp(resumesAt(outages)) };
  return t(recalledAt === null ? "tournament.recess" : "tournament.recall", time);
}

function underWay(render: RenderOptions, tournament: Tournament): string {
  const { t, now } = render;
  const { format, endsAt, rollCallEndsAt, games, entrants } = tournament;
  if (rollCallEndsAt !== null) {
    const awaited = awaitedAtRollCall(FORMATS[format], tournament);
    return lines(
      t("tournament.roll-call", { time: timestamp(rollCallEndsAt) }),
      awaited.length > 0 && t("tournament.awaited", { names: nameList(render, tournament, awaited) }),
    );
  }
  if (isInRecess(tournament.outages, now)) {
    const { asked, awayIds } = answersToRecall(tournament);
    return lines(
      recessText(render, tournament),
      tournament.recalledAt !== null && t("tournament.back", { back: asked - awayIds.length, asked }),
    );
  }
  const running = t("tournament.running", { count: games.filter(isRunning).length });
  if (endsAt === null || !formatHas(format, "length")) return inRounds(render, tournament, running);
  const inOvertime = now >= endsAt && formatHas(format, "overtime");
  return lines(
    inOvertime
      ? t("tournament.overtime", { time: timestamp(cutOffAt(FORMATS[format], tournament), "t") })
      : t("tournament.ends", moment(endsAt)),
    joinWithDots(t("lobby.players", { count: entrants.length }), running),
    !inOvertime && now >= lastStart(tournament) && t(`tournament.last-stretch.${format}`),
    ...restLines(render, tournament, formatHas(format, "continuous") ? ["waiting", "busy"] : []),
  );
}

export function resultLines(render: RenderOptions, tournament: Tournament): string {
  const { t } = render;
  const { round, rounds, games, table } = tournament;
  const winners = table.filter(({ rank }) => rank === 1).map(({ playerId }) => playerId);
  return lines(
    winners.length === 0
      ? t(games.length === 0 ? "tournament.unplayed" : "tournament.no-winner")
      : t("tournament.won", { count: winners.length, names: nameList(render, tournament, winners) }),
    round < (rounds ?? 0) && t("tournament.early"),
    games.some(({ stakes }) => stakes === "voided") && t("tournament.voided"),
  );
}

/** Says which medals a tie-break decided. It goes under the table. */
export function tieLines(render: RenderOptions, tournament: Tournament): string[] {
  const { t } = render;
  const { state, format, table } = tournament;
  return (state === "finished" ? brokenTies(FORMATS[format], table) : []).map(({ playerIds, by }) => {
    const names = nameList(render, tournament, playerIds, 1);
    return small(t("tournament.tie-broken", { names, reason: t(`tournament.tie-break.${by}`) }));
  });
}

export function statusLines(render: RenderOptions, tournament: Tournament): string {
  switch (tournament.state) {
    case "open":
      return beforeStart(render, tournament);
    case "running":
      return underWay(render, tournament);
    case "finished":
      return resultLines(render, tournament);
    case "cancelled":
      return render.t(
        tournament.cancelReason ? `tournament.cancelled.${tournament.cancelReason}` : "tournament.cancelled",
      );
  }
}

export function hasMaxEntrants({ entrants, format }: Tournament): boolean {
  return entrants.length >= FORMATS[format].maxEntrants;
}
