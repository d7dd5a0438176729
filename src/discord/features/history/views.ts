import { GAMES_PER_PAGE, type History } from "../../../club/games/history.js";
import { type GameRecord, sideOf } from "../../../club/games/record.js";
import type { MoveReview, Review } from "../../../club/games/reviews.js";
import { resultFor } from "../../../club/ratings/rate-game.js";
import type { Key } from "../../../i18n/translate.js";
import { replay, SWAP } from "../../../kalah/game.js";
import { formatPosition } from "../../../kalah/notation.js";
import { otherSide, SIDES, seatOf } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, MAX_CONTENT, type Message, pager } from "../../ui/message.js";
import { playerName, SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { boardWithPlayers, resultText, scoreOf } from "../games/views.js";
import { rulesLine } from "../terms/views.js";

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
      score:
        record.endReason === "board"
          ? scoreOf(record, side)
          : `(${t(`history.by.${record.endReason}` as Key)})`,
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

function moveComment(
  { t }: RenderOptions,
  played: string,
  { best, cost, proven, forced }: MoveReview,
): string {
  const name = (move: string): string => (move === SWAP ? t("button.swap") : move);
  if (forced) return t("review.forced", { move: name(played) });
  const certainty = t(proven ? "review.proven" : "review.estimated");
  if (cost === 0) return t("review.best", { move: name(played), certainty });
  return t("review.better", { move: name(played), best: name(best), count: cost, certainty });
}

/** The board after `moveCount` moves, and what was played from there. */
export function replayView(
  render: RenderOptions,
  record: GameRecord,
  review: Review | null,
  moveCount: number,
): Message {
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
    boardWithPlayers(render, record, game),
    made === moves.length && resultText(render, record),
    moveReview &&
      `🔎 ${playerName(render, record, moveReview.side)}: ${moveComment(render, moves.charAt(made), moveReview)}`,
    moveReview &&
      small(
        leader ? t("review.ahead", { name: leader, margin: Math.abs(moveReview.before) }) : t("review.level"),
      ),
    small(joinWithDots(t("replay.position", { made, moves: moves.length }), rulesLine(render, record.rules))),
  );
  if (content.length > MAX_CONTENT && render.tiles)
    return replayView({ ...render, tiles: null }, record, review, moveCount);
  const step = (label: string, to: number) =>
    button(formatId("replay", id, to), label, { disabled: to === made });
  return {
    content,
    rows: [
      [
        step(t("button.first"), 0),
        step(t("button.previous"), Math.max(0, made - 1)),
        step(t("button.next"), Math.min(moves.length, made + 1)),
        step(t("button.last"), moves.length),
      ],
      [
        button(formatId("review", id), t("button.review")),
        button(formatId("export", id), t("button.export")),
      ],
    ],
  };
}

export async function reviewView(
  render: RenderOptions,
  record: GameRecord,
  { moves, accuracy, turningPoints }: Review,
): Promise<Message> {
  const { t } = render;
  const { id, game } = record;
  const toNorth = seatOf(game, "first") === "north" ? 1 : -1;
  const leads = [moves[0]?.before ?? 0, ...moves.map(({ after }) => after)].map((lead) => lead * toNorth);
  const { advantageChart } = await import("../../ui/art/charts.js");
  const points = turningPoints.flatMap((index) => {
    const move = moves[index] as MoveReview;
    return `- ${t("review.move", { number: index + 1 })}, ${playerName(render, record, move.side)}: ${moveComment(render, record.moves.charAt(index), move)}`;
  });
  return {
    content: lines(
      `### ${t("button.review")}`,
      ...SIDES.map(
        (side) =>
          `${SEAT_MARKS[seatOf(game, side)]} ${t("review.accuracy", { name: playerName(render, record, side), percent: accuracy[side] ?? "–" })}`,
      ),
      t(points.length > 0 ? "review.turning-points" : "review.no-turning-points"),
      ...points,
      small(t("review.chart")),
    ),
    files: [
      {
        name: "advantage.png",
        data: await advantageChart(
          leads,
          turningPoints.map((index) => index + 1),
        ),
      },
    ],
    rows: [
      turningPoints.map((index) =>
        button(formatId("replay", id, index), t("review.move", { number: index + 1 }), { style: "main" }),
      ),
      [
        button(formatId("replay", id, 0), t("button.step-through")),
        button(formatId("export", id), t("button.export")),
      ],
    ],
  };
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
