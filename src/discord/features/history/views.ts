import { GAMES_PER_PAGE, type History } from "../../../club/games/history.js";
import { type GameRecord, sideOf } from "../../../club/games/record.js";
import type { Review } from "../../../club/games/reviews.js";
import { resultFor } from "../../../club/ratings/rate-game.js";
import type { Key } from "../../../i18n/translate.js";
import { replay } from "../../../kalah/game.js";
import { formatPosition } from "../../../kalah/notation.js";
import { otherSide } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { withFigure } from "../../ui/figure.js";
import { button, type Message, pager } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { stillFigure } from "../games/board-view.js";
import { blockButton } from "../games/controls.js";
import { isDecidedByStores, resultText, scoreOf } from "../games/result.js";
import { lastTurnText } from "../games/status.js";
import { rulesLine } from "../terms/views.js";
import { moveComment } from "./review-view.js";

export function historyView(render: RenderOptions, history: History): Message {
  const { t } = render;
  const { playerId, page, pages, records } = history;
  const [latest] = records;
  if (!latest) return { content: t("history.none") };
  const numberOf = (index: number): number => page * GAMES_PER_PAGE + index + 1;
  const entry = (record: GameRecord, index: number): string => {
    const side = sideOf(record, playerId) ?? "first";
    const result =
      (["history.lost", "history.drawn", "history.won"] as const)[resultFor(record.outcome, side) * 2] ??
      "history.drawn";
    const summary = t(result, {
      opponent: playerName(render, record, otherSide(side)),
      score: [
        isDecidedByStores(record) && scoreOf(record, side),
        record.endReason !== "board" && `(${t(`history.by.${record.endReason}` as Key)})`,
      ]
        .filter(Boolean)
        .join(" "),
    });
    return `${numberOf(index)}\\. ${joinWithDots(summary, timestamp(record.endedAt ?? 0, "d"), record.stakes === "voided" && t("stakes.voided"))}`;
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
    ],
  };
}

/** The board after `moveCount` moves, and what was played from there. */
export function replayView(
  render: RenderOptions,
  record: GameRecord,
  review: Review | null,
  { viewerId, moveCount }: { viewerId: string; moveCount: number },
): Promise<Message> {
  const { t } = render;
  const { id, moves } = record;
  const made = Math.min(moveCount, moves.length);
  const game = replay(record, moves.slice(0, made));
  const moveReview = review?.moves[made];
  const leader =
    moveReview &&
    moveReview.before !== 0 &&
    playerName(render, record, moveReview.before > 0 ? "first" : "second");
  const content = lines(
    lastTurnText(render, record, game),
    made === moves.length && resultText(render, record),
    moveReview &&
      `🔎 ${playerName(render, record, moveReview.side)}: ${moveComment(render, moves.charAt(made), moveReview)}`,
    moveReview &&
      small(
        leader ? t("review.ahead", { name: leader, margin: Math.abs(moveReview.before) }) : t("review.level"),
      ),
    small(joinWithDots(t("replay.position", { made, moves: moves.length }), rulesLine(render, record.rules))),
    record.stakes === "voided" && small(t("stakes.voided")),
  );
  const step = (label: string, to: number) =>
    button(formatId("replay", id, to), label, { disabled: to === made });
  const controls = [
    step(t("button.first"), 0),
    step(t("button.previous"), Math.max(0, made - 1)),
    step(t("button.next"), Math.min(moves.length, made + 1)),
    step(t("button.last"), moves.length),
  ];
  const others = [
    button(formatId("review", id), t("button.review")),
    moves !== "" && button(formatId("animation", id), t("button.animation")),
    button(formatId("export", id), t("button.export")),
  ];
  const figure = { ...stillFigure(render, record, game, viewerId), animated: false, controls: [controls] };
  return withFigure(render, figure, { content, rows: [others, [blockButton(render, record)]] });
}

/** The file is a request that `kalah analyse` reads. */
export function exportView({ t }: RenderOptions, { id, rules, startPosition, moves }: GameRecord): Message {
  const line = JSON.stringify({
    rules,
    position: startPosition ? formatPosition(startPosition) : undefined,
    moves,
  });
  const name = `kalah-${id}.jsonl`;
  return {
    content: lines(t("replay.export", { file: name }), `\`\`\`json\n${line}\n\`\`\``),
    files: [{ name, data: Buffer.from(`${line}\n`) }],
  };
}
