import { HOUSES, letterOf, SEATS, STORE, seedsIn } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import type { RenderOptions } from "./render-options.js";
import { lines } from "./text.js";

export function describeBoard({ t }: RenderOptions, { position: { pits } }: Game): string {
  const rows = SEATS.map((seat) => {
    const houses = HOUSES[seat].map((house) =>
      t("describe.house", { house: letterOf(house), seeds: seedsIn(pits, house) }),
    );
    return t("describe.row", {
      seat: t(`seat.${seat}`),
      houses: houses.join(", "),
      count: seedsIn(pits, STORE[seat]),
    });
  });
  return lines(...rows);
}
