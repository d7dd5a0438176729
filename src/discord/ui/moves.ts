import { letterOf, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import { type Game, legalMoves, type Move, type MoveReport, play } from "../../kalah/game.js";
import { formatMove } from "../../kalah/notation.js";
import { onScreen } from "./board.js";
import { button, type Row } from "./message.js";
import type { RenderOptions } from "./render-options.js";
import { joinWithDots } from "./text.js";

export const EXTRA_MARK = "🔁";
export const CAPTURE_MARK = "💥";

export function describeMove({ t }: RenderOptions, report: MoveReport): string {
  if (report.kind === "swap") return t("move.swap");
  const { house, sown, landing, capture, extraMove, seat } = report;
  const values = { house: letterOf(house), count: sown.length };
  if (extraMove) return t("move.extra", values);
  if (capture?.seeds === 0) return t("move.empty-capture", values);
  if (capture) return t("move.capture", { ...values, count: capture.seeds, from: letterOf(capture.from) });
  return landing === STORE[seat]
    ? t("move.store", values)
    : t("move.sow", { ...values, landing: letterOf(landing) });
}

/** In a turn of more than three moves, all but the last are listed only by house. */
export function describeTurn(render: RenderOptions, reports: readonly MoveReport[]): string {
  const chain = reports.length > 3 ? reports.slice(0, -1) : [];
  const descriptions = reports.slice(chain.length).map((report) => describeMove(render, report));
  return joinWithDots(
    chain.length > 0 && render.t("move.chain", { houses: chain.map(formatMove).join(", ") }),
    ...descriptions,
  );
}

/** Why the game ended under the rules, and what became of the leftover seeds. */
export function describeEnding({ t }: RenderOptions, { ending }: Game): string | null {
  if (ending?.reason !== "empty-row") return ending && t("end.majority");
  const holder: Seat = ending.emptyRow === "south" ? "north" : "south";
  const values = {
    empty: t(`seat.${ending.emptyRow}`),
    holder: t(`seat.${holder}`),
    count: ending.leftovers[holder],
  };
  if (values.count === 0) return t("end.no-seeds");
  return t(ending.swept ? "end.swept" : "end.uncounted", values);
}

function markOf(game: Game, move: Move): string | null {
  const played = play(game, move);
  const report = played.ok ? played.value.history.at(-1) : undefined;
  if (report?.kind !== "sow") return null;
  return report.extraMove ? EXTRA_MARK : report.capture && CAPTURE_MARK;
}

/** The mover's houses as they stand on screen, in two rows because a row holds only five buttons. */
export function houseButtons(
  game: Game,
  idOf: (move: Move) => string,
  { marked = false, locked = false }: { marked?: boolean; locked?: boolean } = {},
): Row[] {
  const { turn, pits } = game.position;
  if (!turn) return [];
  const legal = locked ? [] : legalMoves(game);
  const buttons = onScreen(turn).map((house) => {
    const move = letterOf(house);
    const disabled = !legal.includes(move);
    const mark = marked && !disabled ? markOf(game, move) : null;
    const style = disabled ? "plain" : turn === "south" ? "main" : "danger";
    return button(idOf(move), `${move} · ${seedsIn(pits, house)}${mark ? ` ${mark}` : ""}`, {
      style,
      disabled,
    });
  });
  return [buttons.slice(0, 3), buttons.slice(3)];
}
