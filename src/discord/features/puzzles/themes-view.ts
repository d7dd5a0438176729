import { THEMES } from "../../../kalah/reasons/themes.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines } from "../../ui/text.js";
import { inGroups } from "../paging.js";
import { dailyButton } from "./parts.js";

export function themesView(render: RenderOptions): Message {
  const { t } = render;
  const buttons = THEMES.map((theme) => button(formatId("puzzle-theme", theme), t(`theme.${theme}`)));
  return {
    content: lines(
      `### ${t("puzzle.themes")}`,
      ...THEMES.map((theme) => joinWithDots(`**${t(`theme.${theme}`)}**`, t(`puzzle.about.${theme}`))),
    ),
    rows: [
      ...inGroups(buttons, 3),
      [button(formatId("puzzle-next"), t("button.any-theme"), { style: "good" }), dailyButton(render)],
    ],
  };
}
