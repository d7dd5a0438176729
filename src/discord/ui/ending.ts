import { otherSeat, type Seat, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { seatName } from "./names.js";
import type { RenderOptions } from "./render-options.js";

/** Why the game ended under the rules, and what became of the leftover seeds. */
export function describeEnding(
  render: RenderOptions,
  { ending, history, rules, position: { pits } }: Game,
  nameOf: (seat: Seat) => string = (seat) => seatName(render, seat),
): string | null {
  const { t } = render;
  if (!ending) return null;
  if (ending.reason !== "empty-row") {
    const leader = seedsIn(pits, STORE.south) > seedsIn(pits, STORE.north) ? "south" : "north";
    return t("end.majority", { name: nameOf(leader) });
  }
  const holder = otherSeat(ending.emptyRow);
  const values = { empty: nameOf(ending.emptyRow), holder: nameOf(holder), count: ending.leftovers[holder] };
  if (values.count === 0) return t("end.no-seeds");
  const leftovers = t(ending.swept ? "end.swept" : "end.uncounted", values);
  // Under the other rules an empty row does not end the game by itself, so say what did.
  const mover = rules.ending === "either-empty" ? undefined : history.at(-1)?.seat;
  if (mover === ending.emptyRow) return `${t("end.extra-move", values)} ${leftovers}`;
  return `${t(mover && rules.ending === "feeding" ? "end.not-fed" : "end.empty-row", values)} ${leftovers}`;
}
