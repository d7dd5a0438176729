import { LEVELS } from "../../../club/computer/computer.js";
import { encodeStudy } from "../../../club/study/code.js";
import type { Comment } from "../../../club/study/comment.js";
import { gameAt, losesOpeningRule, type Study } from "../../../club/study/study.js";
import { SEATS } from "../../../kalah/board.js";
import { EXAMPLE_POSITION, formatPosition } from "../../../kalah/notation.js";
import { formatId } from "../../interactions/custom-id.js";
import { withFigure } from "../../ui/figure.js";
import type { Form } from "../../ui/form.js";
import { button, type Message, menu } from "../../ui/message.js";
import { boldName, levelName, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { explainButton } from "../history/explain.js";
import { showMeView } from "../show-me.js";
import { idOf, setupText, studyFigure } from "./board-view.js";
import { movesText, stateText } from "./text.js";

// What the buttons under a study board open.

export const MAX_TYPED = 2000;

export function studyFormView({ t }: RenderOptions, study: Study): Form {
  const { startPosition, moves } = study;
  return {
    id: formatId("study-type", encodeStudy(study)),
    title: t("study.title"),
    inputs: [
      {
        name: "text",
        label: t("study.form-label"),
        description: t("study.form-help"),
        placeholder: lines(EXAMPLE_POSITION, "CF c A"),
        value: lines(startPosition && formatPosition(startPosition), moves !== "" && moves),
        maxLength: MAX_TYPED,
        paragraph: true,
        optional: true,
      },
    ],
  };
}

/**
 * The board as the channel sees it, or first as a private preview. It shows nothing from the engine, because a
 * reader may have the position in a running game.
 */
export function sharedStudyView(
  render: RenderOptions,
  study: Study,
  sharer: string | null,
): Promise<Message> {
  const { t } = render;
  const game = gameAt(study);
  const figure = studyFigure(render, study, game);
  // A click on the board itself would turn the preview into a second study board.
  const houses = sharer === null ? { ...figure.houses, idleId: undefined } : figure.houses;
  return withFigure(
    render,
    { ...figure, houses },
    {
      content: lines(
        stateText(render, game),
        `\`${formatPosition(game.position)}\``,
        movesText(render, study, game),
        setupText(render, study),
        sharer === null ? t("study.preview") : t("study.shared-by", { name: boldName(render, sharer) }),
      ),
      rows: [
        [
          sharer === null
            ? button(formatId("study-post", encodeStudy(study)), t("button.share"), { style: "main" })
            : button(idOf(study), t("button.analyse"), { style: "main" }),
        ],
      ],
    },
  );
}

/** Plays out the board's comment, in the board's place. */
export function commentView(
  render: RenderOptions,
  study: Study,
  { game, lines }: Comment,
  step: number,
): Message {
  const code = encodeStudy(study);
  return showMeView(render, {
    ...{ game, lines, step, bottom: study.bottom },
    nameOf: (seat) => seatName(render, seat),
    idOf: (to) => formatId("study-why", code, to),
    rows: [[button(idOf(study), render.t("study.title"), { style: "main" }), explainButton(render)]],
  });
}

/** `level` is zero until one has been picked. */
export function playOnView(render: RenderOptions, study: Study, level: number): Message {
  const { t } = render;
  const game = gameAt(study);
  const turn = game.position.turn ?? "south";
  const levels = LEVELS.map((each) => ({
    label: levelName(render, each),
    value: String(each),
    default: each === level,
  }));
  return {
    content: lines(
      t("study.play-on", { seat: seatName(render, turn) }),
      losesOpeningRule(game) && `⚠️ ${t("study.no-swap")}`,
      game.stage !== "first-move" && small(t("study.no-level")),
    ),
    rows: [
      menu(formatId("study-play", encodeStudy(study)), t("study.level"), levels),
      SEATS.map((seat) =>
        button(
          formatId("study-start", encodeStudy({ ...study, bottom: seat }), level),
          t("button.play-as", { seat: seatName(render, seat) }),
          { style: seat === turn ? "main" : "plain" },
        ),
      ),
    ],
  };
}
