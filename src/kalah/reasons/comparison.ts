import { otherSeat, type Seat, STORE, seedsIn } from "../board.js";
import type { Game } from "../game.js";
import { type TurnFacts, turnFacts } from "./line.js";

export type LineName = "played" | "better";

export function otherLine(line: LineName): LineName {
  return line === "played" ? "better" : "played";
}

/** Two lines from one position, side by side. */
export class Comparison {
  readonly mover: Seat;
  readonly played: readonly TurnFacts[];
  readonly better: readonly TurnFacts[];
  /** After a swap the seats no longer say whose seeds are whose. */
  readonly hasSwap: boolean;

  constructor(
    readonly game: Game,
    lines: Readonly<Record<LineName, string>>,
  ) {
    this.mover = game.position.turn as Seat;
    this.played = turnFacts(game, lines.played);
    this.better = turnFacts(game, lines.better);
    this.hasSwap = [...this.played, ...this.better].some(({ reports }) => reports[0]?.kind === "swap");
  }

  /** The mover's lead in a line after the turn, or at its end if that is sooner. */
  leadAfter(line: LineName, turn: number): number {
    const { pits } = (this[line][turn] ?? (this[line].at(-1) as TurnFacts)).after.position;
    return seedsIn(pits, STORE[this.mover]) - seedsIn(pits, STORE[otherSeat(this.mover)]);
  }

  /** How many seeds the played line is behind the better one after the turn. */
  gapAfter(turn: number): number {
    return this.leadAfter("better", turn) - this.leadAfter("played", turn);
  }

  /** Who gains by what happens in a line: the mover in the better line, and the opponent in the played one. */
  gainerIn(line: LineName): Seat {
    return line === "better" ? this.mover : otherSeat(this.mover);
  }
}
