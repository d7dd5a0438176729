import type { GameRecord } from "../../../club/games/record.js";
import type { Lines } from "../../../kalah/reasons/reasons.js";
import { formatId } from "../../interactions/custom-id.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { seatNamer } from "../games/status.js";
import { showMeView } from "../show-me.js";

/** Plays out a hint beside the move that tempts. */
export function hintLinesView(
  render: RenderOptions,
  record: GameRecord,
  lines: Lines,
  step: number,
): Message {
  return showMeView(render, {
    ...{ game: record.game, lines, step, rows: [] },
    nameOf: seatNamer(render, record),
    idOf: (to) => formatId("hint-line", record.id, record.step, to),
  });
}
