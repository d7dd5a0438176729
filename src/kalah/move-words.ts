import type { Seat } from "./board.js";
import { SWAP } from "./game.js";

// The words that boards print among moves, in each of the bot's languages, also without their accents.

const SWAP_WORD = /swap|tauschen|cambiar|[ée]changer|trocar|inter(?:ŝ|s[xh]?)an(?:ĝ|g[xh]?)i/giu;
export const SEAT_NAME = "south|sudo|s(?:ue?|ü)d(?:en)?|su[rl]|north|norte|nord(?:o|en)?";
const SEAT_LABEL = new RegExp(String.raw`(?<!\p{L})(?:${SEAT_NAME})(?!\p{L})`, "giu");

/** A seat's name before its moves, as in "South C, F; North B". */
export interface SeatLabel {
  readonly text: string;
  readonly seat: Seat;
  /** How many moves come before the label. */
  readonly index: number;
}

/** The text with `*` for the swap, and with the seats' names taken out from among lettered moves. */
export function withoutWords(typed: string): { text: string; labels: SeatLabel[] } {
  const text = typed.replace(SWAP_WORD, SWAP);
  const bare = text.replace(SEAT_LABEL, " ").trim();
  if (!/[a-f]/i.test(bare)) return { text, labels: [] };
  const parts = text.split(SEAT_LABEL);
  let index = 0;
  const labels = (text.match(SEAT_LABEL) ?? []).map((name, order): SeatLabel => {
    index += parts[order]?.match(/[a-f*]/gi)?.length ?? 0;
    return { text: name, seat: /^s/i.test(name) ? "south" : "north", index };
  });
  return { text: bare, labels };
}
