import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";

// The next steps from a screen of results.

export function findGameButton({ t }: RenderOptions): Row[number] {
  return button(formatId("lobby"), t("button.find-a-game"), { style: "main" });
}

export function solvePuzzleButton({ t }: RenderOptions): Row[number] {
  return button(formatId("puzzle-aside"), t("button.solve-a-puzzle"), { style: "main" });
}
