import { type GameRecord, gameAt, sideOf } from "../../../club/games/record.js";
import { mistakesFor, type Review } from "../../../club/reviews/reviews.js";
import type { Chapter } from "../../../club/reviews/story.js";
import { reasonFor, themeOf } from "../../../kalah/reasons/reasons.js";
import type { Theme } from "../../../kalah/reasons/themes.js";
import { otherSide, type Side, seatOf, sideAt } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Figure, withNews } from "../../ui/figure.js";
import { type Attachment, button, type Message, type Row } from "../../ui/message.js";
import { plainName, playerName, SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { stillFigure } from "../games/board-view.js";
import { coachButton, solvePuzzleButton } from "../ratings/play-buttons.js";
import { explainButton } from "./explain.js";
import { chartSummary, leadsOf } from "./review-text.js";
import { showMeButton } from "./show-view.js";
import { chapterText } from "./story-text.js";

/** A number is a chapter's index. If a deeper search has dropped that chapter, the story starts again. */
export type Page = "opening" | "summary" | number;

interface Reading {
  readonly record: GameRecord;
  readonly review: Review;
  readonly viewerId: string;
}

export async function reviewView(
  render: RenderOptions,
  record: GameRecord,
  review: Review,
  { viewerId, page }: { viewerId: string; page: Page },
): Promise<Message> {
  if (review.moves.every((move) => move === null))
    return { content: `🔒 ${render.t("review.all-withheld")}`, rows: [[stepThroughButton(render, record)]] };
  const reading = { record, review, viewerId };
  if (page === "summary") return summaryPage(render, reading);
  return chapterPage(
    render,
    reading,
    Math.max(
      0,
      review.story.findIndex(({ index }) => index === page),
    ),
  );
}

function stepThroughButton({ t }: RenderOptions, { id }: GameRecord): Row[number] {
  return button(formatId("replay", id, 0), t("button.step-through"));
}

/** The id of the page at this place in the story. The summary follows the last chapter. */
function idOfPage({ record: { id }, review: { story } }: Reading, place: number): string {
  const chapter = story[place];
  if (!chapter) return formatId("review-summary", id);
  return place === 0 ? formatId("review-refresh", id) : formatId("review-page", id, chapter.index);
}

/** The small print and the last row of buttons, which every page has. */
function footOf(render: RenderOptions, reading: Reading, place: number): { text: string; row: Row } {
  const { t } = render;
  const { record, review } = reading;
  const moves = review.moves.filter((move) => move !== null);
  const hidden = review.moves.length - moves.length;
  const proven = moves.filter((move) => move.proven).length;
  const checking = review.deepening && proven < moves.length;
  const text = lines(
    hidden > 0 && small(`🔒 ${t("review.withheld", { count: hidden })}`),
    small(
      joinWithDots(
        t("page", { page: place + 1, pages: review.story.length + 1 }),
        checking && t("review.deepening", { proven, moves: moves.length }),
      ),
    ),
  );
  const refresh = review.deepening && button(idOfPage(reading, place), t("button.refresh"));
  return { text, row: [stepThroughButton(render, record), explainButton(render, "explain-review"), refresh] };
}

/** The board before a chapter's move. The marks of the turn before it would draw the eye to the wrong houses. */
function chapterFigure(render: RenderOptions, { record, review, viewerId }: Reading, index: number): Figure {
  const game = gameAt(record, index);
  const still = { ...stillFigure(render, record, game, viewerId), animated: false };
  const best = review.moves[index]?.best;
  if (!best) return still;
  // Only an upright board shows these buttons. Its better house is green, and the mover's houses open Show me.
  const idOf = (): string => formatId("review-show", record.id, index, "story", 1);
  const houses = { ...still.houses, idOf, locked: false, highlighted: best };
  return { ...still, game: { ...game, history: [], startPosition: game.position }, houses };
}

function chapterPage(render: RenderOptions, reading: Reading, place: number): Promise<Message> {
  const { t } = render;
  const { record, review } = reading;
  const chapter = review.story[place] as Chapter;
  const foot = footOf(render, reading, place);
  const steps = [
    place > 0 && button(idOfPage(reading, place - 1), t("button.previous")),
    chapter.kind !== "end" && showMeButton(render, record, chapter.index, "story"),
    button(idOfPage(reading, place + 1), t("button.next"), { style: "good" }),
  ];
  return withNews(render, chapterFigure(render, reading, chapter.index), {
    content: lines(chapterText(render, record, review, chapter), foot.text),
    rows: [steps, foot.row],
  });
}

async function chartOf(render: RenderOptions, { record, review }: Reading, top: Side): Promise<Attachment> {
  const { advantageChart } = await import("../../ui/art/charts.js");
  const { game } = record;
  const marked = review.story.flatMap(({ index }) => {
    const move = review.moves[index];
    return move?.mistake ? { index: index + 1, exact: move.proven } : [];
  });
  const data = await advantageChart(leadsOf(record, review, top), marked, {
    top: seatOf(game, top),
    nameOf: (seat) => plainName(render, record, sideAt(game, seat)),
    colourOf: (seat) => seatName(render, seat),
  });
  const description = chartSummary(render, record, review) ?? render.t("review.chart");
  return { name: "advantage.png", data, description };
}

function accuracyLine(render: RenderOptions, { record, review }: Reading, side: Side): string | null {
  const { t } = render;
  const [name, accuracy] = [playerName(render, record, side), review.accuracy[side]];
  const mark = SEAT_MARKS[seatOf(record.game, side)];
  // "No choice" might be untrue, because the player may have had one in the moves that are withheld.
  if (!accuracy) return `${mark} ${review.moves.includes(null) ? name : t("review.no-choice", { name })}`;
  const key = accuracy.proven ? "review.accuracy" : "review.accuracy-estimated";
  return `${mark} ${t(key, { name, percent: accuracy.percent })}`;
}

/** The theme of the story's first mistake that has a reason, or else of the viewer's. */
function themeToLearn({ record, review, viewerId }: Reading): Theme | null {
  for (const index of [...review.story.map(({ index }) => index), ...mistakesFor(record, review, viewerId)]) {
    const move = review.moves[index];
    const reason = move?.mistake && move.lines && reasonFor(gameAt(record, index), move.lines);
    // No theme's lesson or puzzles are about the swap.
    if (reason && reason.kind !== "swap") return themeOf(reason);
  }
  return null;
}

function practiceRows(render: RenderOptions, reading: Reading): Row[] {
  const { t } = render;
  const { record, review, viewerId } = reading;
  const mistakes = mistakesFor(record, review, viewerId);
  const label = t(sideOf(record, viewerId) ? "button.retry-own" : "button.retry-all", {
    number: mistakes.length,
  });
  const theme = themeToLearn(reading);
  const themed = (action: "learn-theme" | "puzzle-theme", each: Theme): Row[number] =>
    button(formatId(action, each), t(`review.${action}`, { theme: t(`theme.${each}`) }), { style: "main" });
  return [
    [
      mistakes[0] !== undefined &&
        button(formatId("retry", record.id, mistakes[0]), label, { style: "good" }),
    ],
    theme ? [themed("learn-theme", theme), themed("puzzle-theme", theme)] : [solvePuzzleButton(render)],
  ];
}

async function summaryPage(render: RenderOptions, reading: Reading): Promise<Message> {
  const { t } = render;
  const { record, review, viewerId } = reading;
  const place = review.story.length;
  const own = sideOf(record, viewerId) ?? "first";
  const foot = footOf(render, reading, place);
  const lead = [
    lines(
      `### ${t("review.chart")}`,
      ...[own, otherSide(own)].map((side) => accuracyLine(render, reading, side)),
    ),
  ];
  const back = button(idOfPage(reading, place - 1), t("button.previous"));
  const rows = [
    ...practiceRows(render, reading),
    [back, sideOf(record, viewerId) !== undefined && coachButton(render)],
    foot.row,
  ];
  const plain = { lead, content: lines(chartSummary(render, record, review), foot.text), rows };
  if (render.textMode) return plain;
  const picture = await chartOf(render, reading, own);
  return { lead: [...lead, { picture }], content: foot.text, rows, withoutPicture: plain };
}
