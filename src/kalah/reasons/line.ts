import { isStore, ownerOf } from "../board.js";
import { type Game, type MoveReport, playAll } from "../game.js";
import { formatMove } from "../notation.js";
import { capturedBy, gainOf, turnsAfter } from "../turns.js";

/** One turn of a line, counted up. */
export interface TurnFacts {
  readonly before: Game;
  readonly after: Game;
  readonly reports: readonly MoveReport[];
  readonly moves: number;
  /** The seeds that the turn stored, those among them that it captured, and those that it sowed into the other row. */
  readonly stored: number;
  readonly captured: number;
  readonly given: number;
}

/** The seeds that a move sowed into the opponent's row. */
export function givenBy(report: MoveReport): number {
  if (report.kind === "swap") return 0;
  return report.sown.filter((pit) => !isStore(pit) && ownerOf(pit) !== report.seat).length;
}

function sumOf<T>(all: readonly T[], count: (each: T) => number): number {
  return all.reduce((sum, each) => sum + count(each), 0);
}

/** The turns of a line. The even ones are those of the player who begins it. */
export function turnFacts(game: Game, line: string): TurnFacts[] {
  let after = game;
  return turnsAfter(game, line).map(({ reports }) => {
    const before = after;
    after = playAll(before, reports.map(formatMove));
    return {
      before,
      after,
      reports,
      moves: reports.length,
      stored: gainOf(reports),
      captured: sumOf(reports, capturedBy),
      given: sumOf(reports, givenBy),
    };
  });
}
