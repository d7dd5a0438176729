import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";

// The next steps from a screen of results.

export function findGameButton({ t }: RenderOptions, style: "main" | "plain" = "main"): Row[number] {
  return button(formatId("lobby"), t("button.find-a-game"), { style });
}

export function coachButton({ t }: RenderOptions): Row[number] {
  return button(formatId("coach"), t("button.coach"));
}

export function solvePuzzleButton({ t }: RenderOptions): Row[number] {
  return button(formatId("puzzle-aside"), t("button.solve-a-puzzle"), { style: "main" });
}
