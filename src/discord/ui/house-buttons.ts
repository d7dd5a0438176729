import { facing, HOUSES, letterOf, ownerOf, type Pit, type Seat, seedsIn } from "../../kalah/board.js";
import { type Game, legalMoves, type Move } from "../../kalah/game.js";
import { pitEmoji } from "./board.js";
import { onScreen } from "./board-layout.js";
import { button, type Row } from "./message.js";
import type { RenderOptions } from "./render-options.js";

// A label is only a letter and a count. Anything more would widen its button, and move the next one.

export interface Houses {
  idOf(move: Move): string;
  /** Whose houses get buttons, where not all do. By default, the mover's. */
  readonly seat?: Seat;
  /** No house can be pressed. */
  readonly locked?: boolean;
  readonly highlighted?: Move;
  /** On an upright board, for the houses that are not the mover's to play. */
  readonly idleId?: string;
}

function houseButton(game: Game, house: Pit, houses: Houses): ReturnType<typeof button> {
  const { turn, pits } = game.position;
  const move = letterOf(house);
  const disabled = Boolean(houses.locked) || !legalMoves(game).includes(move);
  const colour = turn === "south" ? "main" : "danger";
  const style = disabled ? "plain" : move === houses.highlighted ? "good" : colour;
  return button(houses.idOf(move), `${move} · ${seedsIn(pits, house)}`, { style, disabled });
}

/** One seat's houses as they stand on screen, in two rows because a row holds only five buttons. */
export function houseButtons(game: Game, houses: Houses, bottom: Seat = "south"): Row[] {
  const seat = houses.seat ?? game.position.turn;
  if (!seat) return [];
  const buttons = onScreen(seat, bottom).map((house) => houseButton(game, house, houses));
  return [buttons.slice(0, 3), buttons.slice(3)];
}

/** All twelve houses in facing pairs. The seat at the bottom sows down the left, and the other up the right. */
export function uprightButtons(render: RenderOptions, game: Game, houses: Houses, bottom: Seat): Row[] {
  const { turn, pits } = game.position;
  const drawn = (house: Pit): Row[number] => {
    const plain = { ...houseButton(game, house, houses), emoji: pitEmoji(render, game, house) };
    const isMovers = !houses.locked && ownerOf(house) === turn;
    // Discord fades a disabled button, and these counts have to be read. So they are grey, and play nothing.
    return houses.idleId && !isMovers && seedsIn(pits, house) > 0
      ? { ...plain, disabled: false, custom_id: houses.idleId }
      : plain;
  };
  return HOUSES[bottom].map((house) => [drawn(house), drawn(facing(house))]);
}
