import { type GameRecord, isAnywhere } from "../../../club/games/record.js";
import { SEATS } from "../../../kalah/board.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Attachment, button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { resultText } from "../games/result.js";
import { seatLines } from "../games/seats.js";
import { weakerIn } from "../terms/start-text.js";
import { termsLine } from "../terms/views.js";

/** A finished game as one animation. Until it is `shared`, only the person who asked sees it. */
export function animationView(
  render: RenderOptions,
  record: GameRecord,
  picture: Attachment,
  { shared }: { shared: boolean },
): Message {
  const { t } = render;
  const { id, game, moves } = record;
  const stepThrough = button(formatId("replay", id, 0), t("button.step-through"));
  return {
    content: lines(
      ...SEATS.map(seatLines(render, record, game)),
      resultText(render, record, { isPublic: shared }),
      small(termsLine(render, record, weakerIn(render, record))),
    ),
    files: [{ ...picture, description: t("replay.animation", { moves: [...moves].join(" ") }) }],
    withoutPicture: shared ? undefined : { content: t("replay.refused"), rows: [[stepThrough]] },
    rows: [
      [
        // A game with a stranger cannot be shared, because they agreed to show their name only to their opponent.
        !shared &&
          !isAnywhere(record) &&
          button(formatId("animation-share", id), t("button.share"), { style: "main" }),
        stepThrough,
      ],
    ],
  };
}
