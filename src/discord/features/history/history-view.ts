import { GAMES_PER_PAGE, type History } from "../../../club/games/history.js";
import { type GameRecord, resultFor, sideOf } from "../../../club/games/record.js";
import type { Key } from "../../../i18n/translate.js";
import { isAvalanche } from "../../../kalah/rules.js";
import { otherSide } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { boldName, computerName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { isDecidedByStores, scoreOf } from "../games/result.js";
import { coachButton, findGameButton } from "../ratings/play-buttons.js";
import { startLabel } from "../terms/start-text.js";
import { ruleName } from "../terms/views.js";

export function historyView(render: RenderOptions, history: History, isViewer: boolean): Message {
  const { t } = render;
  const { playerId, page, pages, records } = history;
  const [latest] = records;
  if (!latest) return { content: t("history.none"), rows: [[findGameButton(render)]] };
  const numberOf = (index: number): number => page * GAMES_PER_PAGE + index + 1;
  const entry = (record: GameRecord, index: number): string => {
    const side = sideOf(record, playerId) ?? "first";
    const result =
      (["history.lost", "history.drawn", "history.won"] as const)[resultFor(record.outcome, side) * 2] ??
      "history.drawn";
    const summary = t(result, {
      opponent:
        record.level === null
          ? playerName(render, record, otherSide(side))
          : boldName(render, computerName(render, record.level)),
      score: [
        isDecidedByStores(record) && scoreOf(record, side),
        record.endReason !== "board" && `(${t(`history.by.${record.endReason}` as Key)})`,
      ]
        .filter(Boolean)
        .join(" "),
    });
    return `${numberOf(index)}\\. ${joinWithDots(
      summary,
      record.level !== null && record.aided && t("history.aided"),
      isAvalanche(record.rules) && ruleName(render, "capture", "avalanche"),
      startLabel(render, record),
      timestamp(record.endedAt ?? 0, "d"),
      record.stakes === "voided" && t("stakes.voided"),
    )}`;
  };
  return {
    content: lines(
      t("history.title", { name: playerName(render, latest, sideOf(latest, playerId) ?? "first") }),
      ...records.map(entry),
      small(joinWithDots(pages > 1 && t("page", { page: page + 1, pages }), t("history.help"))),
    ),
    rows: [
      records.map(({ id, moves }, index) =>
        button(formatId("replay", id, moves.length), String(numberOf(index)), { style: "main" }),
      ),
      pager(render, history, (to) => formatId("history", playerId, to)),
      [isViewer && coachButton(render)],
    ],
  };
}
