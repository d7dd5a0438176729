import {
  facing,
  HOUSES,
  letterOf,
  otherSeat,
  type Pit,
  type Seat,
  STORE,
  seedsIn,
} from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { houseName } from "./names.js";
import type { RenderOptions } from "./render-options.js";
import { lines } from "./text.js";

/**
 * The board for somebody who cannot see it. The reader's own row comes first, with what faces each house, and
 * each row comes after its `heading`.
 */
export function describeRows(
  given: RenderOptions,
  { position: { pits } }: Game,
  own: Seat = "south",
  heading: (seat: Seat) => string | null = () => null,
): string {
  const render = { ...given, textMode: true };
  const { t } = render;
  const row = (seat: Seat): string => {
    const house = (pit: Pit): string =>
      t(seat === own ? "describe.house-facing" : "describe.house", {
        house: letterOf(pit).toUpperCase(),
        seeds: seedsIn(pits, pit),
        facing: houseName(render, facing(pit)),
        others: seedsIn(pits, facing(pit)),
      });
    const houses = HOUSES[seat].map(house).join("; ");
    return lines(
      heading(seat),
      t("describe.row", { seat: t(`seat.${seat}`), houses, count: seedsIn(pits, STORE[seat]) }),
    );
  };
  return lines(row(own), row(otherSeat(own)));
}

/** The rows, and the order in which they are sown. */
export function describeBoard(
  render: RenderOptions,
  game: Game,
  own: Seat = "south",
  heading?: (seat: Seat) => string | null,
): string {
  const { t } = render;
  const order = t("describe.order", { own: t(`seat.${own}`), other: t(`seat.${otherSeat(own)}`) });
  return lines(describeRows(render, game, own, heading), order);
}
