import { isNewTo, offersTo } from "../../../club/games/league-reminders.js";
import { type GameRecord, opponentSide, waitsFor } from "../../../club/games/record.js";
import { isClockPaused } from "../../../club/games/unshown.js";
import type { Message } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, small } from "../../ui/text.js";
import { deadlineText } from "./status.js";

/** So many fit in a message at their longest. */
const MOST_LISTED = 5;

function entry(render: RenderOptions, record: GameRecord, playerId: string): string {
  const { t } = render;
  const clock = isClockPaused(record) ? t("game.clock-stopped") : deadlineText(render, record);
  return `- ${joinWithDots(
    playerName(render, record, opponentSide(record, playerId)),
    isNewTo(record, playerId) && t("reminder.new"),
    waitsFor(record, playerId) ? clock : t("games.their-turn"),
    ...offersTo(record, playerId).map((kind) => t(`reminder.${kind}`)),
    linkTo(record),
  )}`;
}

/** In a server's channel, other servers' games are only counted. `serverId` is null in a direct message. */
export function leagueReminderView(
  render: RenderOptions,
  playerId: string,
  records: readonly GameRecord[],
  serverId: string | null,
): Message {
  const { t } = render;
  const listed = records
    .filter((record) => serverId === null || record.serverId === serverId)
    .slice(0, MOST_LISTED);
  const others = records.filter((record) => !listed.includes(record));
  const urgent = others.find((record) => waitsFor(record, playerId) && !isClockPaused(record));
  return {
    content: lines(
      t("reminder.title", { player: `<@${playerId}>` }),
      ...listed.map((record) => entry(render, record, playerId)),
      others.length > 0 &&
        `- ${joinWithDots(t("reminder.more", { count: others.length }), urgent && deadlineText(render, urgent))}`,
      small(t("reminder.limit")),
    ),
    pings: [playerId],
  };
}
