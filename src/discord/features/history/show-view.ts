import { type GameRecord, gameAt } from "../../../club/games/record.js";
import type { Move } from "../../../kalah/game.js";
import type { Lines } from "../../../kalah/reasons/reasons.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { bottomSeat } from "../games/seats.js";
import { showMeView } from "../show-me.js";
import { namesIn } from "./review-text.js";

// Show me for the moves of a finished game, and the way back to the screen that opened it.

export interface Shown {
  readonly record: GameRecord;
  /** How many moves were made before the lines. */
  readonly index: number;
  readonly lines: Lines;
  readonly step: number;
  readonly viewerId: string;
}

/** The screens that offer Show me for a move that was played. */
type Origin = "story" | "replay" | "answer";

export function showMeButton(
  { t }: RenderOptions,
  { id }: GameRecord,
  index: number,
  from: Origin,
): Row[number] {
  return button(formatId("review-show", id, index, from, 1), t("button.show-me"), { style: "main" });
}

export function showTriedButton(
  { t }: RenderOptions,
  { id }: GameRecord,
  index: number,
  move: Move,
): Row[number] {
  return button(formatId("retry-show", id, index, move, 1), t("button.show-me"), { style: "main" });
}

export function drawLines(
  render: RenderOptions,
  { record, index, lines, step, viewerId }: Shown,
  idOf: (step: number) => string,
  { backId, inRetry }: { backId: string; inRetry: boolean },
): Message {
  const game = gameAt(record, index);
  const rows = [[button(backId, render.t("button.shown"), { style: "good" })]];
  const nameOf = namesIn(render, record, game);
  // The board stays as it was. A retry has the mover at the bottom, even for an onlooker.
  const bottom = inRetry ? undefined : bottomSeat(record, game, viewerId);
  return showMeView(render, { game, lines, nameOf, bottom, step, idOf, rows });
}

export function moveLinesView(render: RenderOptions, shown: Shown, from: string): Message {
  const { record, index } = shown;
  const back = from === "replay" ? "replay" : from === "answer" ? "retry-answer" : "review-page";
  const idOf = (step: number): string => formatId("review-show", record.id, index, from, step);
  return drawLines(render, shown, idOf, {
    backId: formatId(back, record.id, index),
    inRetry: from === "answer",
  });
}

export function triedLinesView(render: RenderOptions, shown: Shown, move: Move): Message {
  const { record, index } = shown;
  const idOf = (step: number): string => formatId("retry-show", record.id, index, move, step);
  return drawLines(render, shown, idOf, {
    backId: formatId("retry-move", record.id, index, move),
    inRetry: true,
  });
}
