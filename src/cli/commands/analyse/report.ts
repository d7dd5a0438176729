import type { Analyst } from "../../../engine/analyst.js";
import type { Value } from "../../../engine/opening.js";
import { reviewMoves } from "../../../engine/review.js";
import { type MoveValue, studyPosition } from "../../../engine/study.js";
import { HOUSES, letterOf, type Pit, SEATS, STORE, seedsIn } from "../../../kalah/board.js";
import { winnerOf } from "../../../kalah/ending.js";
import { forcedFinish, winningMove } from "../../../kalah/finish.js";
import { type Game, legalMoves, playAll, replay } from "../../../kalah/game.js";
import { formatMoves, formatPosition } from "../../../kalah/notation.js";
import { firstSeat } from "../../../kalah/setup.js";
import { maySwapYet } from "../../../kalah/sides.js";
import { bestMoveReport, mistakesReport, SEAT_NAMES } from "./mistakes.js";

/** The board, and the value of each move. */
export function positionReport(game: Game, ms: number, analyst: Analyst): string {
  const { position } = game;
  const winner = winnerOf(position) ?? "draw";
  const head = [diagram(game), "", formatPosition(position)];
  if (!position.turn)
    return [...head, winner === "draw" ? "The game is drawn." : `${SEAT_NAMES[winner]} has won.`].join("\n");
  const mover = SEAT_NAMES[position.turn];
  if (ms === 0) return [...head, `${mover} to move: ${legalMoves(game).join(" ")}`].join("\n");

  const { moves: values, best } = studyPosition(analyst, { game, ms });
  const wins = winningMove(game);
  const isBest = ({ move, value, exact }: MoveValue): boolean =>
    wins ? move === wins : move === best.move || (exact && value === best.value);
  const worse = values.filter((each) => !isBest(each)).map(({ move }) => move);
  const rows = values.map(
    (each) => `  ${each.move}  ${outlook(playAll(game, each.move), each)}${isBest(each) ? "  <- best" : ""}`,
  );
  return [
    ...head,
    `${mover} to move. The final margin after each move, with best play:`,
    ...rows,
    ...bestMoveReport(game, { better: wins ?? best.move, worse }, ms, analyst),
    ...swapNote(game),
    ...note(game),
  ].join("\n");
}

/** The value after each move that was played, the mistakes, and then the last position. */
export function gameReport(game: Game, ms: number, analyst: Analyst): string {
  if (ms === 0 || game.history.length === 0) return positionReport(game, ms, analyst);
  const moves = formatMoves(game);
  // From the usual start the margin follows the person through a pie swap. From a position it is South's.
  const whose = game.startPosition ? "South's" : "The first player's";
  const sign = firstSeat(game) === "south" ? 1 : -1;
  const review = reviewMoves(analyst, { game, ms });
  const rows = review.map(({ after, afterProven, best, cost, proven }, index) => {
    const value = outlook(replay(game, moves.slice(0, index + 1)), {
      value: sign * after,
      exact: afterProven,
    });
    const advice =
      best && best !== moves.charAt(index)
        ? `  ${best} was better by ${proven ? cost : `an estimated ${cost}`}`
        : "";
    return `${String(index + 1).padStart(4)}. ${moves.charAt(index)}  ${value}${advice}`;
  });
  const heading = `${whose} final margin after each move, with best play:`;
  const mistakes = mistakesReport(game, review, ms, analyst);
  return [heading, ...rows, ...note(game), ...mistakes, "", positionReport(game, ms, analyst)].join("\n");
}

function swapNote(game: Game): string[] {
  if (!maySwapYet(game)) return [];
  return game.stage === "swap-offered"
    ? ["Margins are the second player's, who stays North by sowing, or becomes South by the swap (*)."]
    : ["Margins are the first player's, who becomes North if the second player swaps."];
}

function note({ rules }: Game): string[] {
  return rules.finish === "majority"
    ? ["Margins assume play to the last seed. A game that stops at a majority can show another score."]
    : [];
}

/** Describes a move's value as a margin, or as the final score if the game is bound to stop early at a majority. */
function outlook(game: Game, value: Value): string {
  const finished = forcedFinish(game);
  if (finished?.ending?.reason !== "majority")
    return `${margin(value).padStart(6)}  ${value.exact ? "proven" : "estimated"}`;
  const { position } = finished;
  const stores = SEATS.map((seat) => seedsIn(position.pits, STORE[seat])).sort((a, b) => b - a);
  const winner = winnerOf(position) === "south" ? SEAT_NAMES.south : SEAT_NAMES.north;
  return `${winner} wins ${stores.join("-")}${game.position.turn ? " after forced moves" : ""}`;
}

function margin({ value }: Value): string {
  return `${value > 0 ? "+" : ""}${Math.round(value * 10) / 10}`;
}

function diagram({ position: { pits } }: Game): string {
  const cells = (houses: readonly Pit[], show: (pit: Pit) => unknown): string =>
    houses.map((house) => String(show(house)).padStart(4)).join("");
  const count = (pit: Pit): number => seedsIn(pits, pit);
  const north = HOUSES.north.toReversed();
  return [
    `    ${cells(north, letterOf)}`,
    `   g${cells(north, count)}       North`,
    `${cells([STORE.north], count)}${" ".repeat(24)}${cells([STORE.south], count)}`,
    `    ${cells(HOUSES.south, count)}   G   South`,
    `    ${cells(HOUSES.south, letterOf)}`,
  ].join("\n");
}
