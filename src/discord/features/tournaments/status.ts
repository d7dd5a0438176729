import { takesNewcomers } from "../../../club/tournaments/entries.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { FORMATS, formatHas } from "../../../pairing/formats.js";
import { isInRecess, resumesAt } from "../../../pairing/outages.js";
import { awaitedAtRollCall, cutOffAt } from "../../../pairing/plan.js";
import { answersToRecall } from "../../../pairing/presence.js";
import { isRunning, lastStart } from "../../../pairing/progress.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { restsIn } from "./rests.js";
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
    byHand && expiresAt !== null && small(t("tournament.expires", moment(expiresAt))),
    lengthMs !== null &&
      (byHand
        ? t("tournament.lasts", { length: duration(render, lengthMs) })
        : t("tournament.ends", moment(startsAt + lengthMs))),
    t("tournament.entrants", { count: entrants.length }),
  );
}

function inRounds(render: RenderOptions, tournament: Tournament, running: string): string {
  const { t } = render;
  const { round, nextRoundAt } = tournament;
  const rounds = tournament.rounds ?? round;
  if (nextRoundAt !== null)
    return t("tournament.break", { round: round + 1, rounds, time: timestamp(nextRoundAt) });
  const rests = restsIn(tournament, round).filter(({ why }) => why === "bye" || why === "free");
  return lines(
    joinWithDots(`**${t("tournament.round-of", { round, rounds })}**`, running),
    ...rests.map(({ why, playerIds }) =>
      t(`tournament.rest.${why}`, { names: nameList(render, tournament, playerIds, 2) }),
    ),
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

/** Until when a newcomer can join. */
export function entryDeadlineLine({ t, now }: RenderOptions, tournament: Tournament): string {
  const { state, format, rounds } = tournament;
  if (!takesNewcomers(tournament, now)) return t("tournament.entry.closed");
  if (hasMaxEntrants(tournament)) return t("refusal.tournament-full", { limit: FORMATS[format].maxEntrants });
  if (state === "open")
    return t(rounds === 1 ? "tournament.entry.round-robin" : `tournament.entry.${format}`);
  const deadline = FORMATS[format].entryDeadline(tournament);
  if (!deadline) return t("tournament.entry.closed");
  return "at" in deadline
    ? t("tournament.entry.until", moment(deadline.at))
    : t("tournament.entry.until-round", deadline);
}
