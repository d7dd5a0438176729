import { facing, HOUSES, letterOf, ownerOf, type Pit, type Seat, seedsIn } from "../../kalah/board.js";
import { type Game, isPlayable, type Move } from "../../kalah/game.js";
import { pitEmojis } from "./board.js";
import { onScreen } from "./board-layout.js";
import { button, type Row } from "./message.js";
import type { RenderOptions } from "./render-options.js";

// How a board's house buttons behave. Their labels hold only a letter and a count, so that no button changes width.

export interface Houses {
  idOf(move: Move): string;
  /** The seat whose houses get buttons, in styles that show only one row of them. By default, the mover's. */
  readonly seat?: Seat;
  /** Disables every house. */
  readonly locked?: boolean;
  readonly highlighted?: Move;
  /** On an upright board, the id for the buttons of houses that cannot be played now. */
  readonly idleId?: string;
}

function houseButton(game: Game, house: Pit, houses: Houses): ReturnType<typeof button> {
  const { turn, pits } = game.position;
  const move = letterOf(house);
  const disabled = Boolean(houses.locked) || !isPlayable(game, house);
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
  const emojiOf = pitEmojis(render, game);
  const drawn = (house: Pit): Row[number] => {
    const plain = { ...houseButton(game, house, houses), emoji: emojiOf(house) };
    const isMovers = !houses.locked && ownerOf(house) === turn;
    // Discord fades a disabled button, which would hide its count. So idle houses stay enabled, but make no move.
    return houses.idleId && !isMovers && seedsIn(pits, house) > 0
      ? { ...plain, disabled: false, custom_id: houses.idleId }
      : plain;
  };
  return HOUSES[bottom].map((house) => [drawn(house), drawn(facing(house))]);
}
