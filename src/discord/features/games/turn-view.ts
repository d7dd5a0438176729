import type { GameRecord } from "../../../club/games/record.js";
import { seedsIn } from "../../../kalah/board.js";
import { type Game, replay } from "../../../kalah/game.js";
import { isAvalanche } from "../../../kalah/rules.js";
import { latestTurn } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { describeEnding } from "../../ui/ending.js";
import { withNews } from "../../ui/figure.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { describeTurn } from "../../ui/moves.js";
import { houseName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";
import { stillFigure } from "./board-view.js";
import { lastTurnText } from "./status.js";
import { type TurnStep, turnSteps } from "./turn-steps.js";

/** The turn that ended with move number `upTo`, after `sown` of its sowings. */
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
  const start = moves.length - count;
  const before = replay(record, moves.slice(0, start));
  const steps = turnSteps(before, turn.reports);
  const shown = Math.min(sown, steps.length);
  const step = steps[shown - 1];

  // The seats and the names come from the real game, after the last move that is complete.
  const complete = step ? step.move - Number(step.relay < step.relays) : 0;
  const still = stillFigure(render, record, replay(record, moves.slice(0, start + complete)), viewerId);
  const position = step && step.relay < step.relays ? step.game.position : still.game.position;
  const game: Game = { ...(step?.game ?? { ...before, history: [] }), position };

  const go = (label: string, to: number, disabled: boolean): Row[number] =>
    button(formatId("turn-step", record.id, upTo, to), label, { disabled });
  const controls = [
    [
      go(t("button.previous"), Math.max(0, shown - 1), shown === 0),
      go(t("button.next"), Math.min(steps.length, shown + 1), shown === steps.length),
    ],
    ...(isAvalanche(record.rules)
      ? [skipButtons(render, record, { start, end: moves.length }, steps, shown)]
      : []),
  ];
  const name = playerName(render, record, turn.side);
  const content = step
    ? lines(
        joinWithDots(
          t("turn.step", { name, number: step.move, moves: count }),
          step.relay > 0 && t("turn.relay", { number: step.relay, relays: step.relays }),
        ),
        describeTurn(render, game.history),
        step.relay < step.relays && nextRelayText(render, game),
        describeEnding(render, game.ending ? still.game : game),
      )
    : lines(t("turn.before", { name }), small(lastTurnText(render, record, replay(record, moves))));
  return withNews(render, { ...still, game, animated: true, controls }, { content });
}

function nextRelayText(render: RenderOptions, { history: [report], position }: Game): string | null {
  if (report?.kind !== "sow") return null;
  const { landing } = report;
  return render.t("turn.relay-next", {
    house: houseName(render, landing),
    seeds: seedsIn(position.pits, landing),
  });
}

/**
 * A turn of avalanche can have hundreds of sowings, so these go by whole moves. From either end they lead to
 * the neighbouring turn, since the computer replies before one's own relays can be looked at.
 */
function skipButtons(
  { t }: RenderOptions,
  { id, game: { history } }: GameRecord,
  { start, end }: { start: number; end: number },
  steps: readonly TurnStep[],
  shown: number,
): Row {
  const stops = [0, ...steps.flatMap(({ relay, relays }, index) => (relay === relays ? [index + 1] : []))];
  const [back, on] = [stops.findLast((stop) => stop < shown), stops.find((stop) => stop > shown)];
  const reply = history.findIndex(({ seat }, index) => index > end && seat !== history[end]?.seat);
  return [
    back === undefined
      ? button(formatId("turn-step", id, start, 0), t("button.turn-before"), { disabled: start === 0 })
      : button(formatId("turn-step", id, end, back), t("button.move-before")),
    on === undefined
      ? button(formatId("turn-step", id, reply < 0 ? history.length : reply, 0), t("button.turn-after"), {
          disabled: end === history.length,
        })
      : button(formatId("turn-step", id, end, on), t("button.move-after")),
  ];
}
