import { type Game, type MoveReport, playAll } from "../../../kalah/game.js";
import { legsOf, pitsAfterLeg } from "../../../kalah/legs.js";
import { formatMove } from "../../../kalah/notation.js";

/** One sowing of a turn: a move, or in avalanche one handful of it. */
export interface TurnStep {
  /** A game that starts just before this sowing, so that a board marks and sows nothing else. */
  readonly game: Game;
  /** Which move of the turn it belongs to, from 1. */
  readonly move: number;
  /** Which of that move's relays it is, or 0 for the house that was played. */
  readonly relay: number;
  readonly relays: number;
}

export function turnSteps(beforeTurn: Game, reports: readonly MoveReport[]): TurnStep[] {
  let after = beforeTurn;
  return reports.flatMap((report, index): TurnStep[] => {
    let { position } = after;
    after = playAll(after, formatMove(report));
    const move = index + 1;
    if (report.kind === "swap")
      return [{ game: { ...after, startPosition: position, history: [report] }, move, relay: 0, relays: 0 }];

    const relays = report.relays.length;
    return legsOf(report).map((leg, relay) => {
      const sowing = { ...report, ...leg, relays: [] };
      const game = { ...after, startPosition: position, history: [sowing] };
      if (relay === relays) return { game, move, relay, relays };
      position = { pits: pitsAfterLeg(position.pits, leg), turn: report.seat };
      const history = [{ ...sowing, extraMove: false }];
      return { game: { ...game, position, history, ending: null }, move, relay, relays };
    });
  });
}
