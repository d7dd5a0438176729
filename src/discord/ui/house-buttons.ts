import { facing, HOUSES, letterOf, ownerOf, type Pit, type Seat, seedsIn } from "../../kalah/board.js";
import { type Game, isPlayable, type Move } from "../../kalah/game.js";
import { pitEmojis } from "./board.js";
import { marksOf } from "./board-layout.js";
import { button, type Row } from "./message.js";
import type { RenderOptions } from "./render-options.js";

// How a board's house buttons behave. Their labels hold only a letter and a count, so that no button changes width.

export interface Houses {
  idOf(move: Move): string;
  /** The seat whose houses get buttons, in styles that show only one row of them. By default, the mover's. */
  readonly seat?: Seat;
  /** Disables every house. */
  readonly locked?: boolean;
  /** Legal moves whose houses are disabled all the same. */
  readonly ruledOut?: readonly Move[];
  readonly highlighted?: Move;
  /** On an upright board, the id for the buttons of houses that cannot be played now. */
  readonly idleId?: string;
}

/** On a board that is drawn for one player, their houses keep their colour while they wait, and are only faded. */
function belongsToWaitingViewer({ position: { turn } }: Game, house: Pit, { seat }: Houses): boolean {
  return turn !== null && turn !== seat && ownerOf(house) === seat;
}

function houseButton(game: Game, house: Pit, houses: Houses): ReturnType<typeof button> {
  const { pits } = game.position;
  const move = letterOf(house);
  const disabled = Boolean(houses.locked || houses.ruledOut?.includes(move)) || !isPlayable(game, house);
  const colour = ownerOf(house) === "south" ? "main" : "danger";
  const style =
    disabled && !belongsToWaitingViewer(game, house, houses)
      ? "plain"
      : move === houses.highlighted
        ? "good"
        : colour;
  return button(houses.idOf(move), `${move} · ${seedsIn(pits, house)}`, { style, disabled });
}

/**
 * One seat's houses, in two rows because a row holds only five buttons. They are in sowing order however the board is
 * turned, so that a place means the same house on a player's shared board and on their own.
 */
export function houseButtons(game: Game, houses: Houses): Row[] {
  const seat = houses.seat ?? game.position.turn;
  if (!seat) return [];
  const buttons = HOUSES[seat].map((house) => houseButton(game, house, houses));
  return [buttons.slice(0, 3), buttons.slice(3)];
}

/** All twelve houses in facing pairs. South sows down the left, and North up the right. */
export function uprightButtons(render: RenderOptions, game: Game, houses: Houses): Row[] {
  const { turn, pits } = game.position;
  const emojiOf = pitEmojis(render, game);
  const marks = marksOf(game);
  const drawn = (house: Pit): Row[number] => {
    const plain = { ...houseButton(game, house, houses), emoji: emojiOf(house) };
    const isMovers = !houses.locked && ownerOf(house) === turn;
    // Discord fades a disabled button, which would hide its count or its mark. So these stay enabled, but make no move.
    const mustShow = marks.has(house) || (!isMovers && seedsIn(pits, house) > 0);
    return houses.idleId && plain.disabled && mustShow && !belongsToWaitingViewer(game, house, houses)
      ? { ...plain, disabled: false, custom_id: houses.idleId }
      : plain;
  };
  return HOUSES.south.map((house) => [drawn(house), drawn(facing(house))]);
}
