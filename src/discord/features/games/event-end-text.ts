import { MINUTE } from "../../../club/club.js";
import { nearLeagueEnd, nearsOvertimeEnd, overtimeMs } from "../../../club/games/event-end.js";
import type { GameRecord } from "../../../club/games/record.js";
import { WINNING_LEAD } from "../../../club/tournaments/adjudication.js";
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
