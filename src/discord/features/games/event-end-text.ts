import { MINUTE } from "../../../club/club.js";
import { nearLeagueEnd, nearsOvertimeEnd, overtimeMs } from "../../../club/games/event-end.js";
import type { GameRecord } from "../../../club/games/record.js";
import { WINNING_LEAD } from "../../../club/tournaments/adjudication.js";
import { FORMATS } from "../../../pairing/formats.js";
import { timeToTurnUp } from "../../../pairing/progress.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { small, timestamp } from "../../ui/text.js";

export function leagueEndText({ t }: RenderOptions, endsAt: number): string {
  return t("game.league-ends", { time: timestamp(endsAt) });
}

export function leagueRuleText({ t }: RenderOptions): string {
  return t("game.league-rule", { lead: WINNING_LEAD });
}

/** The line under a board that says when the stores will decide it. Empty unless that time is near. */
export function eventEndText(render: RenderOptions, record: GameRecord): string {
  const { format, eventEndsAt, endedAt } = record;
  if (eventEndsAt && endedAt === null && nearsOvertimeEnd(record)) {
    const [time, minutes] = [timestamp(eventEndsAt, "t"), overtimeMs(format) / MINUTE];
    return small(render.t("game.overtime", { time, minutes, lead: WINNING_LEAD }));
  }
  const endsAt = nearLeagueEnd(record);
  if (endsAt === null) return "";
  return small(`${render.t("game.league-date", { date: timestamp(endsAt, "f") })} ${leagueRuleText(render)}`);
}

/** Names its rounds and no time, so that it stays true in a message that is never edited. */
export function afterRoundText({ t }: RenderOptions, round: number, rounds: number): string {
  return round < rounds ? t("entry.next.round", { round, next: round + 1 }) : t("entry.next.last-round");
}

/**
 * What follows a finished tournament game, or null for any other game. A finished board is not redrawn, so this says
 * what the next game waits for, and never how long that takes.
 */
export function tournamentSequel(render: RenderOptions, record: GameRecord): string | null {
  const { t, now } = render;
  const { format, round, endedAt, eventEndsAt, eventRounds } = record;
  if (format === null || endedAt === null) return null;
  // Whoever forfeits is paused, so their opponent gets the second game's point without playing it.
  if (eventRounds)
    return eventRounds.returnDue && record.endReason !== "forfeit"
      ? t("entry.next.return")
      : afterRoundText(render, round ?? 0, eventRounds.total);
  if (!eventEndsAt || now >= eventEndsAt + overtimeMs(format)) return null;
  const { continuous, noShowMs } = FORMATS[format];
  if (!continuous) return t("entry.next.league");
  return t(endedAt < eventEndsAt - timeToTurnUp(noShowMs(record)) ? "entry.next.soon" : "entry.next.none");
}
