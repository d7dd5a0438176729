import { otherSeat, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import { winnerOf } from "../../kalah/ending.js";
import { forcedFinish, winningMove } from "../../kalah/finish.js";
import type { Game } from "../../kalah/game.js";
import type { RenderOptions } from "./render-options.js";
import { unbroken } from "./text.js";

// The engine's margins are those of a game played to the last seed, and most games stop at a majority.
// Screens that show a margin say so behind `explainButton`.

/** One player's final store minus the other's, with best play to the last seed. */
export interface Margin {
  readonly value: number;
  /** Whether the value is proven, and not an estimate. */
  readonly exact: boolean;
}

type Reader = Pick<RenderOptions, "t" | "textMode">;

/** Halves round away from zero, so that both players' margins are the same size. */
function wholeSeeds(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

/** "+8", "0" or "≈ −4", in the reader's language. Text mode says "about". */
export function signedMargin({ t, textMode }: Reader, { value, exact }: Margin): string {
  const number = t("margin.signed", { value: wholeSeeds(value) }).replace("-", "−");
  if (exact) return number;
  return textMode ? t("margin.about", { number }) : `≈ ${number}`;
}

/**
 * One sentence on how the game ends with best play, given the mover's margin. If the game is over, has only forced
 * moves left or can be won at once, the sentence says that instead of the margin.
 */
export function outlookText(
  reader: Reader,
  game: Game,
  { value, exact }: Margin,
  nameOf: (seat: Seat) => string,
): string {
  const { t } = reader;
  const finished = forcedFinish(game);
  if (finished) return finishText(reader, finished, nameOf, game.position.turn !== null);
  const mover = game.position.turn as Seat;
  const wins = winningMove(game);
  if (wins)
    return t("margin.wins-with", { name: nameOf(mover), move: reader.textMode ? wins.toUpperCase() : wins });
  const margin = Math.abs(wholeSeeds(value));
  if (margin === 0) return t(exact ? "margin.draw" : "margin.level");
  const values = { name: nameOf(value > 0 ? mover : otherSeat(mover)), margin };
  return t(exact ? "margin.wins" : "margin.leads", values);
}

function finishText(
  { t }: Reader,
  { position }: Game,
  nameOf: (seat: Seat) => string,
  toCome: boolean,
): string {
  const stores = [STORE.south, STORE.north].map((store) => seedsIn(position.pits, store));
  const score = unbroken(stores.sort((a, b) => b - a).join("–"));
  const winner = winnerOf(position) ?? "draw";
  if (winner === "draw") return t(toCome ? "margin.forced-draw" : "margin.drawn", { score });
  return t(toCome ? "margin.forced-win" : "margin.won", { name: nameOf(winner), score });
}
