import { BOARD_STYLES, type BoardStyle } from "../../../club/players/styles.js";
import type { Seat } from "../../../kalah/board.js";
import { replay } from "../../../kalah/game.js";
import { DEFAULT_RULES } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { withFigure } from "../../ui/figure.js";
import { button, type Message } from "../../ui/message.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";

/** The sample's last turn has an extra move and a capture, so that every mark is on show. */
const SAMPLE = replay({ rules: DEFAULT_RULES, startPosition: null }, "BfDeBfa");

const PANELS = {
  own: { preview: "pref-preview", save: "pref-style", back: "preferences" },
  server: { preview: "set-preview", save: "set-style", back: "settings" },
} as const;

/** A sample board, since only its reader can see how their client draws a style. Nothing is saved yet. */
export function styleView(
  given: RenderOptions,
  whose: keyof typeof PANELS,
  style: BoardStyle,
): Promise<Message> {
  const render = { ...given, style, textMode: false };
  const { t } = render;
  const { preview, save, back } = PANELS[whose];
  const choices = BOARD_STYLES.map((each) =>
    button(formatId(preview, each), t(`style.${each}`), { style: each === style ? "main" : "plain" }),
  );
  const figure = {
    game: SAMPLE,
    bottom: "south",
    seatLine: (seat: Seat) => `${SEAT_MARKS[seat]} ${seatName(render, seat)}`,
    houses: { idOf: () => formatId(preview, style), idleId: formatId(preview, style) },
    animated: true,
  } as const;
  // It matters to a player who likes Picture, and to a manager who chooses another style for everybody.
  const mentionsSwitch = render.painter !== null && (whose === "own") === (style === "picture");
  return withFigure(render, figure, {
    content: lines(
      `**${t(`style.${style}`)}**`,
      t(style === "picture" && !render.painter ? "notice.no-pictures" : `style.about.${style}`),
      small(t(`style.for.${whose}`)),
      mentionsSwitch && small(t("style.switch")),
      whose === "own" && given.textMode && small(t("style.text-mode")),
    ),
    rows: [
      choices.slice(0, 2),
      choices.slice(2),
      [
        button(formatId(save, style), t("button.use-style"), { style: "good" }),
        whose === "own" && button(formatId(save, "auto"), t("button.server-style")),
        button(formatId(back), t("button.previous")),
      ],
    ],
  });
}
