import { HOUSES, type Pit, type Seat } from "../../kalah/board.js";

/** A seat's houses from left to right, for somebody who sits at `bottom`. */
export function onScreen(seat: Seat, bottom: Seat = "south"): readonly Pit[] {
  return seat === bottom ? HOUSES[seat] : HOUSES[seat].toReversed();
}
