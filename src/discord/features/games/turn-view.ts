import type { GameRecord } from "../../../club/games/record.js";
import { replay } from "../../../kalah/game.js";
import { latestTurn } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { withFigure } from "../../ui/figure.js";
import { button, type Message } from "../../ui/message.js";
import { describeEnding, describeTurn } from "../../ui/moves.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";
import { stillFigure } from "./board-view.js";

/** The turn that ended with move number `upTo`, after `sown` of its moves. */
export function turnView(
  render: RenderOptions,
  record: GameRecord,
  { viewerId, upTo, sown }: { viewerId: string; upTo: number; sown: number },
): Promise<Message> | Message {
  const { t } = render;
  const moves = record.moves.slice(0, upTo);
  const turn = latestTurn(replay(record, moves));
  if (!turn) return { content: t("turn.none") };
  const count = turn.reports.length;
  const shown = Math.min(sown, count);
  const game = replay(record, moves.slice(0, moves.length - count + shown));
  const reports = turn.reports.slice(0, shown).slice(-1);
  const name = playerName(render, record, turn.side);
  const step = (label: string, to: number, disabled: boolean): ReturnType<typeof button> =>
    button(formatId("turn-step", record.id, upTo, to), label, { disabled });
  const still = stillFigure(render, record, game, viewerId);
  // Only the move of this step is marked.
  const figure = {
    ...still,
    game: { ...still.game, history: reports },
    animated: true,
  };
  const controls = [
    step(t("button.previous"), Math.max(0, shown - 1), shown === 0),
    step(t("button.next"), Math.min(count, shown + 1), shown === count),
  ];
  return withFigure(
    render,
    { ...figure, controls: [controls] },
    {
      content: lines(
        shown === 0 ? t("turn.before", { name }) : t("turn.step", { name, number: shown, moves: count }),
        shown > 0 && describeTurn(render, reports),
        describeEnding(render, game),
      ),
    },
  );
}
