import { cutShortAt, nearLeagueEnd } from "../../../club/games/event-end.js";
import { isClockPaused } from "../../../club/games/pauses.js";
import { type GameRecord, isNewTo, opponentSide, waitsFor } from "../../../club/games/record.js";
import { type Absence, offersTo } from "../../../club/tournaments/league-reminders.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, small } from "../../ui/text.js";
import { leagueEndText, leagueRuleText } from "../games/event-end-text.js";
import { deadlineText } from "../games/status.js";
import { titleOf } from "./text.js";

/** How many games fit in one reminder if every line is at its longest. */
export const MOST_LISTED = 5;
/** How many leagues that the player sits out of are named. Each takes the place of a game. */
const MOST_ABSENCES = 2;

interface LeagueNews {
  readonly records: readonly GameRecord[];
  readonly absences: readonly Absence[];
}

function entry(render: RenderOptions, record: GameRecord, playerId: string): string {
  const { t } = render;
  const clock = isClockPaused(record) ? t("game.clock-stopped") : deadlineText(render, record);
  const endsAt = nearLeagueEnd(record);
  const clockTellsEnd = waitsFor(record, playerId) && !isClockPaused(record) && cutShortAt(record) !== null;
  return `- ${joinWithDots(
    playerName(render, record, opponentSide(record, playerId)),
    isNewTo(record, playerId) && t("reminder.new"),
    waitsFor(record, playerId) ? clock : t("games.their-turn"),
    endsAt !== null && !clockTellsEnd && leagueEndText(render, endsAt),
    ...offersTo(record, playerId).map((kind) => t(`reminder.${kind}`)),
    linkTo(record),
  )}`;
}

/** In a server's channel, other servers' games and leagues are only counted. `serverId` is null in a direct message. */
export function leagueReminderView(
  render: RenderOptions,
  playerId: string,
  { records, absences }: LeagueNews,
  serverId: string | null,
): Message {
  const { t } = render;
  const isHere = (each: GameRecord | Absence): boolean => serverId === null || each.serverId === serverId;
  const named = absences.filter(isHere).slice(0, MOST_ABSENCES);
  const numberOf = (index: number): string => (named.length > 1 ? ` (${index + 1})` : "");
  const unnamed = absences.length - named.length;
  const hasRule = records.some((record) => nearLeagueEnd(record) !== null);
  const listed = records.filter(isHere).slice(0, MOST_LISTED - named.length - Number(hasRule));
  const others = records.filter((record) => !listed.includes(record));
  const urgent = others.find((record) => waitsFor(record, playerId) && !isClockPaused(record));
  return {
    content: lines(
      t("reminder.title", { player: `<@${playerId}>` }),
      ...listed.map((record) => entry(render, record, playerId)),
      others.length > 0 &&
        `- ${joinWithDots(t("reminder.more", { count: others.length }), urgent && deadlineText(render, urgent))}`,
      hasRule && leagueRuleText(render),
      ...named.map((league, index) =>
        t("reminder.absent", { name: `**${titleOf(render, league)}**${numberOf(index)}` }),
      ),
      unnamed > 0 && t("reminder.absent-elsewhere", { count: unnamed }),
      small(t("reminder.limit")),
    ),
    pings: [playerId],
    rows: [
      named.map(({ id }, index) =>
        button(formatId("join", id), `${t("button.come-back")}${numberOf(index)}`, {
          style: "good",
        }),
      ),
    ],
  };
}
