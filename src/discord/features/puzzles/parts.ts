import type { Attempt } from "../../../club/puzzles/attempts.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";

// The buttons that a puzzle's screens have in common.

export function nextButton({ t }: RenderOptions, { themed, puzzle }: Attempt): Row[number] {
  const id = themed ? formatId("puzzle-theme", puzzle.theme) : formatId("puzzle-next");
  return button(id, t("button.next-puzzle"), { style: "good" });
}

export function dailyButton({ t }: RenderOptions): Row[number] {
  return button(formatId("puzzle-daily"), t("puzzle.daily"));
}

export function lessonButton({ t }: RenderOptions, { puzzle }: Attempt): Row[number] {
  return button(formatId("learn-theme", puzzle.theme), t("button.puzzle-lesson"));
}

export function themesButton({ t }: RenderOptions): Row[number] {
  return button(formatId("puzzle-themes"), t("button.puzzle-themes"));
}
