import { nearLeagueEnd } from "../../../club/games/event-end.js";
import type { GameRecord } from "../../../club/games/record.js";
import { WINNING_LEAD } from "../../../club/tournaments/adjudication.js";
import { formatHas } from "../../../pairing/formats.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { small, timestamp } from "../../ui/text.js";

export function leagueEndText({ t }: RenderOptions, endsAt: number): string {
  return t("game.league-ends", { time: timestamp(endsAt) });
}

export function leagueRuleText({ t }: RenderOptions): string {
  return t("game.league-rule", { lead: WINNING_LEAD });
}

/** The line under a board that says when its league or arena ends. Empty if there is nothing to say. */
export function eventEndText(render: RenderOptions, record: GameRecord): string {
  const { format, eventEndsAt, endedAt } = record;
  const playsOn = formatHas(format, "length") && !formatHas(format, "adjudicates");
  if (playsOn && eventEndsAt && (endedAt === null || endedAt > eventEndsAt))
    return small(render.t(`game.${format}-ends`, { time: timestamp(eventEndsAt, "t") }));
  const endsAt = nearLeagueEnd(record);
  if (endsAt === null) return "";
  return small(`${render.t("game.league-date", { date: timestamp(endsAt, "f") })} ${leagueRuleText(render)}`);
}
