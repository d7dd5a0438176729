import { legalMoves, SWAP } from "../../kalah/game.js";
import { EXAMPLE_POSITION, MAX_SEEDS } from "../../kalah/notation.js";
import type { NotationProblem } from "../../kalah/typed-game.js";
import type { IllegalMove } from "../../kalah/typed-moves.js";
import { MAX_TEXT } from "../../kalah/typed-text.js";
import type { Message } from "./message.js";
import type { RenderOptions } from "./render-options.js";
import { escaped, lines } from "./text.js";

/** Why a typed position or typed moves were refused. */
export function notationProblemView(render: RenderOptions, problem: NotationProblem): Message {
  return { content: describeNotationProblem(render, problem) };
}

function describeNotationProblem(render: RenderOptions, problem: NotationProblem): string {
  const { t } = render;
  const example = t("notation.example", { example: `\`${EXAMPLE_POSITION}\`` });
  switch (problem.code) {
    case "no-turn":
    case "parts":
    case "layout":
      return lines(t(`notation.${problem.code}`), example);
    case "row":
      return lines(t("notation.row", { seat: t(`seat.${problem.seat}`), houses: problem.houses }), example);
    case "count":
      return lines(t("notation.count", { typed: escaped(problem.text) }), example);
    case "too-many-seeds":
      return t("notation.too-many-seeds", { limit: MAX_SEEDS });
    case "too-long":
      return t("notation.too-long", { limit: MAX_TEXT });
    case "cut-off":
      return t("notation.cut-off");
    case "illegal":
      return describeIllegal(render, problem);
    default:
      return t(`notation.${problem.code}`, { typed: escaped(problem.text) });
  }
}

function describeIllegal({ t }: RenderOptions, { number, move, reason, game }: IllegalMove): string {
  const { turn } = game.position;
  const legal = legalMoves(game).map((each) => (each === SWAP ? t("button.swap") : each));
  return lines(
    t("notation.illegal", { number, typed: escaped(move), reason: t(`notation.why.${reason}`) }),
    turn && t("notation.legal", { seat: t(`seat.${turn}`), moves: `\`${legal.join(" ")}\`` }),
  );
}
