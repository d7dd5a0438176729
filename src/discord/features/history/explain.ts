import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";

/** Leads to the small print about the engine's numbers, which no other screen repeats. */
export function explainButton(
  { t }: RenderOptions,
  action: "explain-numbers" | "explain-review" = "explain-numbers",
): Row[number] {
  return button(formatId(action), t("button.explain-numbers"));
}
