import type { Seat } from "../../kalah/board.js";
import { type Game, type MoveReport, playAll } from "../../kalah/game.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { turnsOf } from "../../kalah/turns.js";
import { boardText } from "../ui/board.js";
import { outlookText } from "../ui/margins.js";
import type { Message, Row } from "../ui/message.js";
import { describeTurn, listMoves, summariseTurn } from "../ui/moves.js";
import { SEAT_MARKS, seatName } from "../ui/names.js";
import { type NameOf, whyBad } from "../ui/reasons.js";
import type { RenderOptions } from "../ui/render-options.js";
import { lines as joinLines, small } from "../ui/text.js";
import { stepButtons } from "./paging.js";

export interface ShowMe {
  /** The position that both lines start from. Its mover is drawn at the bottom. */
  readonly game: Game;
  readonly lines: Lines;
  readonly nameOf: NameOf;
  /** How many steps have been played, so that 1 shows each line's first move. A step past the end shows the end. */
  readonly step: number;
  idOf(step: number): string;
  /** The buttons that lead on. */
  readonly rows: readonly Row[];
}

/** For each step, how many moves each line has made. A shorter turn waits for the other line's, to keep them level. */
function stepsOf(game: Game, lines: Lines): number[][] {
  const turns = [lines.played, lines.better].map((line) =>
    turnsOf(playAll(game, line).history.slice(game.history.length)).map(({ reports }) => reports.length),
  );
  const steps = [[0, 0]];
  for (let turn = 0; turns.some((lengths) => turn < lengths.length); turn++) {
    const [start, lengths] = [steps.at(-1) as number[], turns.map((each) => each[turn] ?? 0)];
    for (let move = 1; move <= Math.max(...lengths); move++)
      steps.push(lengths.map((length, line) => (start[line] as number) + Math.min(move, length)));
  }
  return steps;
}

/** One line's board. Seats go by their colours, which keeps each caption to one line, and so the buttons still. */
function boardOf(render: RenderOptions, game: Game, line: string, made: number, mark: string): string {
  const shown = playAll(game, line.slice(0, made));
  const markOf = (seat: Seat): string => (render.textMode ? seatName(render, seat) : SEAT_MARKS[seat]);
  const told = (seat: Seat, reports: MoveReport[]): string =>
    render.textMode
      ? `${markOf(seat)}: ${describeTurn(render, reports)}`
      : summariseTurn(render, seat, reports, markOf(seat));
  const turn = turnsOf(shown.history.slice(game.history.length)).at(-1);
  const mover = game.position.turn as Seat;
  const caption = turn
    ? told(turn.seat, turn.reports)
    : render.t("show-me.start", { name: markOf(mover), move: listMoves(render, line.charAt(0)) });
  const result = shown.ending && outlookText(render, shown, { value: 0, exact: true }, markOf);
  return joinLines(`${mark} ${caption}`, boardText(render, shown, mover), result);
}

/** Plays out a move beside a better one, on two boards that step together. */
export function showMeView(
  render: RenderOptions,
  { game, lines, nameOf, step, idOf, rows }: ShowMe,
): Message {
  const { t, textMode } = render;
  const steps = stepsOf(game, lines);
  const at = Math.min(step, steps.length - 1);
  const [played = 0, better = 0] = steps[at] as number[];
  return {
    lead: [
      boardOf(render, game, lines.played, played, textMode ? t("show-me.played") : "❌"),
      boardOf(render, game, lines.better, better, textMode ? t("show-me.better") : "✅"),
      { row: stepButtons(render, at, steps.length - 1, idOf) },
    ],
    content: joinLines(
      whyBad(render, game, lines, nameOf),
      small(t(lines.proven ? "show-me.proven" : "show-me.estimated")),
    ),
    rows,
  };
}
