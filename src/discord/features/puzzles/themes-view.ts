import { THEMES } from "../../../kalah/reasons/themes.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines } from "../../ui/text.js";
import { inGroups } from "../paging.js";

export function themesView({ t }: RenderOptions): Message {
  const buttons = THEMES.map((theme) => button(formatId("puzzle-theme", theme), t(`theme.${theme}`)));
  return {
    content: lines(
      `### ${t("puzzle.themes")}`,
      ...THEMES.map((theme) => joinWithDots(`**${t(`theme.${theme}`)}**`, t(`puzzle.about.${theme}`))),
    ),
    rows: [
      ...inGroups(buttons, 3),
      [
        button(formatId("puzzle-next"), t("button.any-theme"), { style: "good" }),
        button(formatId("puzzle-daily"), t("puzzle.daily")),
      ],
    ],
  };
}
