import { type Seat, STORE } from "./board.js";
import { type Game, type MoveReport, playAll } from "./game.js";

export interface Turn {
  readonly seat: Seat;
  readonly reports: MoveReport[];
}

/** Groups moves into turns. A swap ends its turn, although the same seat moves next. */
export function turnsOf(reports: readonly MoveReport[]): Turn[] {
  const turns: Turn[] = [];
  for (const report of reports) {
    const last = turns.at(-1);
    if (last?.seat === report.seat && last.reports.at(-1)?.kind === "sow") last.reports.push(report);
    else turns.push({ seat: report.seat, reports: [report] });
  }
  return turns;
}

/** The turns that these moves make, from `game` on. */
export function turnsAfter(game: Game, moves: string): Turn[] {
  return turnsOf(playAll(game, moves).history.slice(game.history.length));
}

/** The seeds that a move captured, with the one that made the capture. */
export function capturedBy(report: MoveReport): number {
  return report.kind === "sow" && report.capture ? report.capture.seeds + 1 : 0;
}

/** What the mover's store gained by sowing and capturing, without the leftovers swept up at the end of the game. */
export function gainOf(reports: readonly MoveReport[]): number {
  const dropped = (report: MoveReport): number =>
    report.kind === "sow" ? report.sown.filter((pit) => pit === STORE[report.seat]).length : 0;
  return reports.reduce((sum, report) => sum + dropped(report) + capturedBy(report), 0);
}
