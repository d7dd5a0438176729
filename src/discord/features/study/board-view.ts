import { isDeal } from "../../../club/games/deals.js";
import { encodeStudy } from "../../../club/study/code.js";
import type { StudyBoard } from "../../../club/study/look.js";
import { type Study, withMove } from "../../../club/study/study.js";
import { otherSeat } from "../../../kalah/board.js";
import { type Game, legalMoves, type Move, SWAP } from "../../../kalah/game.js";
import { nonDefaultKeys, RULE_KEYS, RULE_OPTIONS, type RuleKey } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Figure, withFigure } from "../../ui/figure.js";
import { button, type Message, menu, type Row } from "../../ui/message.js";
import { SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { explainButton } from "../history/explain.js";
import { stepButtons } from "../paging.js";
import { ruleName, setupLine } from "../terms/views.js";
import { choicesText, commentText, movesText, stateText, valuesText } from "./text.js";

// Each button's id holds the whole board that it leads to. So a stale or doubled click shows what its button
// promised, and a board works for as long as its message exists.

export function idOf(study: Study): string {
  return formatId("study", encodeStudy(study));
}

/** Whether changing this rule affects the study. With a given position, the seeds and the opening rule do not. */
function matters({ startPosition }: Study, key: RuleKey): boolean {
  return startPosition === null || (key !== "seeds" && key !== "opening");
}

function isUsual({ rules, startPosition }: Study): boolean {
  return startPosition === null && nonDefaultKeys(rules).length === 0;
}

export function setupText(render: RenderOptions, study: Study): string {
  const deal = isDeal(study) ? "new" : null;
  return small(joinWithDots(render.t("study.title"), setupLine(render, { ...study, deal })));
}

/** A figure whose houses cannot be pressed. */
export function studyFigure(render: RenderOptions, study: Study, game: Game): Figure {
  return {
    game,
    bottom: study.bottom,
    seatLine: (seat) => `${render.textMode ? "" : `${SEAT_MARKS[seat]} `}**${seatName(render, seat)}**`,
    houses: { idOf: () => idOf(study), idleId: idOf(study), locked: true },
    withoutButtons: true,
    animated: false,
  };
}

function ruleMenu(render: RenderOptions, study: Study): Row {
  const options = RULE_KEYS.filter((key) => matters(study, key)).flatMap((key) =>
    RULE_OPTIONS[key]
      .filter((value) => value !== study.rules[key])
      .map((value) => ({ label: ruleName(render, key, value), value: `${key}.${value}` })),
  );
  return menu(formatId("study-rule", encodeStudy(study)), render.t("study.change-rule"), options);
}

export function studyView(
  render: RenderOptions,
  { study, game, values, comment, choices }: StudyBoard,
): Promise<Message> {
  const { t } = render;
  const { made, moves, bottom } = study;
  const code = encodeStudy(study);
  const legal = legalMoves(game);
  const best = values?.findings?.line[0];
  const after = (move: Move): string => idOf(legal.includes(move) ? withMove(study, move) : study);
  const controls = [
    stepButtons(render, made, moves.length, (to) => idOf({ ...study, made: to })),
    [
      button(idOf({ ...study, bottom: otherSeat(bottom) }), t("button.flip")),
      values && !values.findings
        ? button(idOf(study), t("button.values"))
        : button(formatId("study-deep", code), t("button.deeper"), { disabled: !values?.canDeepen }),
      legal.includes(SWAP)
        ? button(after(SWAP), t("button.swap"), { style: best === SWAP ? "good" : "plain" })
        : comment
          ? button(formatId("study-why", code, 1), t("button.show-me"))
          : explainButton(render),
    ],
  ];
  // A finished game keeps its disabled houses, so that Back stays under the finger.
  const seat = game.position.turn ?? bottom;
  const houses = { idOf: after, seat, highlighted: best, idleId: formatId("study-grey") };
  const state = stateText(render, game);
  const figure = {
    ...studyFigure(render, study, game),
    houses,
    withoutButtons: false,
    controls,
    preface: state,
  };
  return withFigure(render, figure, {
    content: lines(
      !render.textMode && state,
      comment && commentText(render, comment),
      values && valuesText(render, game, values),
      choicesText(render, choices),
      movesText(render, study, game),
      !isUsual(study) && setupText(render, study),
    ),
    rows: [
      [
        button(formatId("study-type", code), t("button.type")),
        button(formatId("study-share", code), t("button.study-share")),
        button(formatId("study-play", code), t("button.play-on"), { disabled: legal.length === 0 }),
      ],
      made === 0 ? ruleMenu(render, study) : [],
    ],
  });
}
