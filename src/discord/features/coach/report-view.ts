import type { Report } from "../../../club/coach/report.js";
import { SIDES } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { findGameButton, solvePuzzleButton } from "../ratings/play-buttons.js";
import { resultsText } from "../ratings/profile-view.js";
import { ownPuzzlesButton } from "./own-puzzle-view.js";

function habitText({ t }: RenderOptions, { habit, mistakes, needsLines }: Report): string {
  if (!habit) return t(needsLines ? "coach.reopen" : "coach.no-habit");
  return `**${t(`coach.habit.${habit.theme}`)}** ${t("coach.share", { number: habit.count, all: mistakes })}`;
}

function trendText({ t }: RenderOptions, { trend, trendLacks }: Report): string {
  if (!trend) return t("coach.no-trend", { count: trendLacks });
  return t(`coach.trend.${trend.direction}`, { earlier: trend.earlier, recent: trend.recent });
}

/** The way to one more reviewed game. */
function anotherGame(render: RenderOptions, { toReview, lacks, needsLines }: Report): Row[number] {
  const style = lacks > 0 || needsLines ? "main" : "plain";
  if (toReview === null) return findGameButton(render, style);
  return button(formatId("review", toReview), render.t("button.coach-review"), { style });
}

export function reportView(render: RenderOptions, report: Report): Message {
  const { t } = render;
  const { games, lacks, habit, results, toReview, due } = report;
  const title = `### ${t("coach.title")}`;
  const next = [ownPuzzlesButton(render, due), anotherGame(render, report)];
  if (lacks > 0) {
    const howTo = toReview === null && t("coach.play-first");
    return { content: lines(title, t("coach.too-few", { count: lacks }), howTo), rows: [next] };
  }
  const sides = SIDES.map((side) => {
    const text = resultsText(render, results[side]);
    return text !== "" && t(`coach.side.${side}`, { results: text });
  });
  const practice = habit
    ? [
        button(formatId("learn-theme", habit.theme), t("button.coach-lesson"), { style: "main" }),
        button(formatId("puzzle-theme", habit.theme), t("button.coach-puzzles"), { style: "main" }),
      ]
    : [solvePuzzleButton(render)];
  return {
    content: lines(
      title,
      habitText(render, report),
      "",
      ...sides,
      trendText(render, report),
      small(t("coach.source", { games })),
    ),
    rows: [practice, next],
  };
}
