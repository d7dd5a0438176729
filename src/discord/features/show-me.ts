import { otherSeat, SEATS, type Seat } from "../../kalah/board.js";
import { winnerOf } from "../../kalah/ending.js";
import { type Game, type MoveReport, playAll, SWAP } from "../../kalah/game.js";
import type { LineName } from "../../kalah/reasons/comparison.js";
import { type Lines, type Reason, reasonFor } from "../../kalah/reasons/reasons.js";
import { seatOf, sideAt } from "../../kalah/sides.js";
import { turnsAfter } from "../../kalah/turns.js";
import { boardText } from "../ui/board.js";
import { describeRows } from "../ui/board-in-words.js";
import { outlookText } from "../ui/margins.js";
import { button, type Message, type Row } from "../ui/message.js";
import { describeTurn, listMoves, summariseTurn } from "../ui/moves.js";
import { SEAT_MARKS, seatName } from "../ui/names.js";
import { type NameOf, whyBad } from "../ui/reasons.js";
import type { RenderOptions } from "../ui/render-options.js";
import { lines as joinLines, joinWithDots, small } from "../ui/text.js";
import { stepButtons } from "./paging.js";

export interface ShowMe {
  /** The position that both lines start from. */
  readonly game: Game;
  /** The seat that is drawn at the bottom. By default, the mover's. */
  readonly bottom?: Seat;
  readonly lines: Lines;
  readonly nameOf: NameOf;
  /** How many steps have been played, so that 1 shows each line's first move. A step past the end shows the end. */
  readonly step: number;
  idOf(step: number): string;
  /** The buttons that lead on. */
  readonly rows: readonly Row[];
}

const LINE_NAMES = ["played", "better"] as const;
/** How many moves each line has made. */
type Step = Readonly<Record<LineName, number>>;

const MARKS = { played: "❌", better: "✅" };

function turnLengths(game: Game, line: string): number[] {
  return turnsAfter(game, line).map(({ reports }) => reports.length);
}

/** How many turns are shown. An estimated line stops early, and the other goes on alone only to reach the reason. */
function turnsToShow(game: Game, lines: Lines, reason: Reason | null): number {
  const cut = LINE_NAMES.filter((name) => !lines.proven && !playAll(game, lines[name]).ending);
  const shortest = Math.min(...cut.map((name) => turnLengths(game, lines[name]).length));
  return Math.max(shortest, (reason?.turn ?? 0) + 1);
}

/** A shorter turn waits for the other line's, to keep the lines level. */
function stepsOf(game: Game, lines: Lines, reason: Reason | null): Step[] {
  const shown = turnsToShow(game, lines, reason);
  const turns = LINE_NAMES.map((name) => turnLengths(game, lines[name]).slice(0, shown));
  const steps: Step[] = [{ played: 0, better: 0 }];
  for (let turn = 0; turns.some((lengths) => turn < lengths.length); turn++) {
    const start = steps.at(-1) as Step;
    const [played = 0, better = 0] = turns.map((lengths) => lengths[turn]);
    for (let move = 1; move <= Math.max(played, better); move++)
      steps.push({
        played: start.played + Math.min(move, played),
        better: start.better + Math.min(move, better),
      });
  }
  return steps;
}

/** The step at which what the reason says has happened. Seeds that are swept up can be counted only a move sooner. */
function keyStepOf(game: Game, lines: Lines, reason: Reason, steps: readonly Step[]): number {
  const turns = turnLengths(game, lines[reason.line]).slice(0, reason.turn + 1);
  const all = turns.reduce((sum, length) => sum + length, 0);
  const { ending } = playAll(game, lines[reason.line].slice(0, all));
  const isSweep =
    ending?.reason === "empty-row" && reason.seeds === ending.leftovers[otherSeat(ending.emptyRow)];
  const made = isSweep && reason.turn > 1 ? all - 1 : all;
  return steps.findIndex((step) => step[reason.line] === made);
}

/** A line's board after `made` moves. */
function drawLine(
  render: RenderOptions,
  { game, lines, bottom = game.position.turn as Seat }: ShowMe,
  name: LineName,
  made: number,
): string {
  const { t, textMode } = render;
  const shown = playAll(game, lines[name].slice(0, made));
  const mark = textMode ? t(`show-me.${name}`) : MARKS[name];
  // Seats go by their colours, which keeps each caption to one line, and so the buttons still.
  const markOf = (seat: Seat): string => (textMode ? seatName(render, seat) : SEAT_MARKS[seat]);
  const told = (seat: Seat, reports: MoveReport[]): string =>
    textMode
      ? `${markOf(seat)}: ${describeTurn(render, reports)}`
      : summariseTurn(render, seat, reports, markOf(seat));
  const turn = turnsAfter(game, lines[name].slice(0, made)).at(-1);
  const move = listMoves(render, lines[name].charAt(0));
  const caption = turn
    ? told(turn.seat, turn.reports)
    : t("show-me.start", { name: markOf(game.position.turn as Seat), move });
  const below = seatOf(shown, sideAt(game, bottom));
  return textMode
    ? joinLines(`${mark} ${caption}`, describeRows(render, shown, below))
    : joinLines(`${mark} ${t("show-me.with", { move })}`, boardText(render, shown, below), small(caption));
}

/** How the lines have ended by this step. Scores are left out if they say nothing, as a game can stop at a majority. */
function resultLines(render: RenderOptions, { game, lines, nameOf }: ShowMe, step: Step): string[] {
  const ended = LINE_NAMES.flatMap((name) => {
    const shown = playAll(game, lines[name].slice(0, step[name]));
    // After a swap in the line, a seat's player is the one who had the other seat.
    const holderOf = (seat: Seat): string => nameOf(seatOf(game, sideAt(shown, seat)));
    const winner = winnerOf(shown.position);
    if (!winner) return [];
    const mark = render.textMode ? render.t(`show-me.${name}`) : MARKS[name];
    const text = `${mark} ${outlookText(render, shown, { value: 0, exact: true }, holderOf)}`;
    return {
      text,
      side: winner === "draw" ? null : sideAt(shown, winner),
      stopped: shown.ending?.reason === "majority",
    };
  });
  const [one, other] = ended;
  return one?.side && one.side === other?.side && (one.stopped || other.stopped)
    ? [render.t("show-me.either", { name: nameOf(seatOf(game, one.side)) })]
    : ended.map(({ text }) => text);
}

/** Two boards are 80 of the 100 emojis and bold spans that Discord is sure to show, so a name's emojis find no room. */
function withoutEmojis(render: RenderOptions, nameOf: NameOf): NameOf {
  return (seat) =>
    /\p{Emoji_Presentation}|\u20e3/u.test(nameOf(seat)) ? seatName(render, seat) : nameOf(seat);
}

/** Plays out a move beside a better one, on two boards that step together. */
export function showMeView(render: RenderOptions, given: ShowMe): Message {
  const showMe = { ...given, nameOf: withoutEmojis(render, given.nameOf) };
  const { t, textMode } = render;
  const { game, lines, nameOf, bottom = game.position.turn as Seat, step, idOf, rows } = showMe;
  const reason = reasonFor(game, lines);
  const steps = stepsOf(game, lines, reason);
  const last = steps.length - 1;
  const at = Math.min(step, last);
  const drawn = LINE_NAMES.map((name) => drawLine(render, showMe, name, (steps[at] as Step)[name]));
  const results = resultLines(render, showMe, steps[at] as Step);
  const keyStep = reason ? keyStepOf(game, lines, reason, steps) : 0;
  const seats = [bottom, otherSeat(bottom)].map(
    (seat) => `${textMode ? `${seatName(render, seat)}:` : SEAT_MARKS[seat]}\u00a0${nameOf(seat)}`,
  );
  // A swap would make the names beside the colours untrue, and a puzzle's seats have no other names.
  const hasNames =
    !(lines.played + lines.better).includes(SWAP) &&
    SEATS.some((seat) => nameOf(seat) !== seatName(render, seat));
  return {
    lead: [...drawn, { row: stepButtons(render, at, last, idOf) }],
    content: joinLines(
      whyBad(render, game, lines, nameOf),
      ...results,
      // With the results too, the legend would pass Discord's limit on emojis and bold spans.
      hasNames && results.length === 0 && small(joinWithDots(...seats)),
      small(
        joinWithDots(
          t("show-me.step", { step: at, steps: last }),
          t(lines.proven ? "show-me.proven" : "show-me.estimated"),
        ),
      ),
    ),
    rows: [
      [
        keyStep > 1 &&
          button(idOf(keyStep), t("button.key-moment"), { style: "main", disabled: at === keyStep }),
      ],
      ...rows,
    ],
  };
}
