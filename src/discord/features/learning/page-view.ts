import type { Attempt } from "../../../club/course/attempt.js";
import { LESSON_THEMES, type Page, pagesOf, SYLLABUS } from "../../../club/course/lessons.js";
import { type Game, legalMoves, SWAP } from "../../../kalah/game.js";
import { type Side, seatOf, sideToMove } from "../../../kalah/sides.js";
import { turnsOf } from "../../../kalah/turns.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { turnLine } from "../../ui/moves.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { showMeView } from "../show-me.js";
import { ideaText, missText, pageTitle, ruleTopicOf, solvedText, taskText } from "./page-text.js";

function isLastOfCourse({ lesson, index }: Page): boolean {
  return lesson === SYLLABUS.at(-1) && index === pagesOf(lesson).length - 1;
}

/** The turns from move number `from` on, without a swap. */
function turnLines(render: RenderOptions, { history }: Game, from: number): string[] {
  return turnsOf(history.slice(from))
    .filter(({ reports }) => reports[0]?.kind === "sow")
    .map((turn) => turnLine(render, turn));
}

function playRows({ t }: RenderOptions, { page, made, game, miss }: Attempt): Row[] {
  const idOf = (move: string): string => formatId("course-play", page.lesson, page.index, made + move);
  return [
    ...houseButtons(game, { idOf }),
    [
      legalMoves(game).includes(SWAP) && button(idOf(SWAP), t("button.swap"), { style: "main" }),
      miss?.lines !== undefined &&
        button(formatId("course-show", page.lesson, page.index, made + miss.move, 1), t("button.show-me")),
      page.lesson !== "avalanche" && button(formatId("lessons"), t("button.lessons")),
    ],
  ];
}

/** Where a page leads once it is solved. */
function nextRows({ t }: RenderOptions, page: Page): Row[] {
  const { lesson, index, goal } = page;
  const good = { style: "good" } as const;
  const lobby = button(formatId("lobby"), t("button.lobby"));
  if (lesson === "avalanche")
    return [[button(formatId("avalanche-practice"), t("button.play-computer"), good), lobby]];
  if (index < pagesOf(lesson).length - 1)
    return [
      [
        button(formatId("course", lesson, index + 1), t("button.next"), good),
        // Any house solves this page, so there are others to see.
        goal.kind === "sow" && button(formatId("course", lesson, index), t("button.try-again")),
      ],
    ];

  const next = SYLLABUS[SYLLABUS.indexOf(lesson) + 1];
  const game = button(formatId("practice"), t("button.play-computer"), good);
  const lessons = button(formatId("lessons"), t("button.lessons"));
  if (!next) return [[game], [lessons]];
  if (lesson === "rules")
    return [
      [game, button(formatId("course", next, 0), t("button.course"), { style: "main" })],
      [button(formatId("course", "avalanche", 0), t("button.avalanche")), lobby],
    ];
  const theme = LESSON_THEMES[lesson];
  return [
    [button(formatId("course", next, 0), t("button.next-lesson"), good)],
    [theme !== undefined && button(formatId("puzzle-theme", theme), t("button.lesson-puzzles")), lessons],
  ];
}

/** A page of the rules or of the course. A wrong move is answered but not played, so the next tap is another try. */
export function pageView(render: RenderOptions, attempt: Attempt): Message {
  const { t, textMode } = render;
  const { page, made, before, solved, miss } = attempt;
  // Staying is right whichever house is played, and to show a poor one would seem to praise it.
  const hasStayed = solved && page.goal.kind === "swap" && made !== SWAP;
  const game = hasStayed ? before : attempt.game;
  const isRule = ruleTopicOf(page) !== null;
  const seat = seatOf(game, sideToMove(page.start) as Side);
  const you = t("lesson.you", { seat: seatName(render, seat) });
  const pages = pagesOf(page.lesson).length;
  const showsTurns = !miss && (textMode || !isRule);
  return {
    content: lines(
      `### ${pageTitle(render, page)}`,
      ideaText(render, attempt),
      boardText(render, game, seat),
      ...(showsTurns ? turnLines(render, game, made ? before.history.length : 0) : []),
      miss && `${miss.kind === "wins-less" ? "🤔" : "❌"} ${missText(render, attempt, miss)}`,
      !isRule && (solved ? `✅ ${solvedText(render, attempt)}` : `**${taskText(render, attempt)}**`),
      solved && isLastOfCourse(page) && t("course.last"),
      small(
        joinWithDots(
          textMode ? you : `${SEAT_MARKS[seat]} ${you}`,
          pages > 1 && t("page", { page: page.index + 1, pages }),
        ),
      ),
    ),
    rows: solved ? nextRows(render, page) : playRows(render, attempt),
  };
}

/** Plays out the wrong move just tried beside a right one. Without such a move it is the page itself. */
export function missView(render: RenderOptions, attempt: Attempt, step: number): Message {
  const { page, made, game, miss } = attempt;
  if (!miss?.lines) return pageView(render, attempt);
  const tried = [page.lesson, page.index, made + miss.move] as const;
  return showMeView(render, {
    ...{ game, step, lines: miss.lines },
    nameOf: (seat) => seatName(render, seat),
    idOf: (to) => formatId("course-show", ...tried, to),
    rows: [[button(formatId("course-play", ...tried), render.t("button.try-again"), { style: "good" })]],
  });
}
