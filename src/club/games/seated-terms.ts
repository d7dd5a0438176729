import { isStore, STORE } from "../../kalah/board.js";
import { replay } from "../../kalah/game.js";
import type { Side } from "../../kalah/sides.js";
import { drawDeal } from "./deals.js";
import type { GameRow } from "./record.js";
import { type Terms, termsOf } from "./terms.js";

// Converts an offer's terms into a game's, and a game's into the offer of the next game.

/** Converts a head start between the view of the first player and that of the person on `side`. */
function headStartFor(side: Side, headStart: number): number {
  return side === "first" ? headStart : 0 - headStart;
}

/**
 * The terms of the game in which the offer's author is on `side`. A deal is drawn only now, so that nobody can
 * withdraw an offer until it has a deal that they have prepared.
 */
export function seatedTerms(offer: Terms, side: Side, random: () => number): Required<Terms> {
  const terms = termsOf(offer);
  const { rules, deal } = terms;
  const startPosition = terms.startPosition ?? (deal && drawDeal(rules, random));
  const headStart = headStartFor(side, terms.headStart);
  if (headStart === 0) return { ...terms, startPosition };
  // Only a chosen position has North move first, and that takes no head start.
  const { pits, turn } = replay({ rules, startPosition }).position;
  const store = STORE[headStart > 0 ? "south" : "north"];
  return { ...terms, headStart, startPosition: { pits: pits.with(store, Math.abs(headStart)), turn } };
}

/**
 * The offer of the next game by the player who was on `side`. A deal is played twice, once from each seat, and
 * then a new one is drawn. `newDeal` is for the start of a match, whose games must come in such pairs.
 */
export function termsAgain(
  game: Terms & Pick<GameRow, "outcome">,
  side: Side,
  { newDeal } = { newDeal: false },
): Required<Terms> {
  const terms = termsOf(game);
  const { startPosition, deal } = terms;
  const headStart = headStartFor(side, terms.headStart);
  if (!deal) return { ...terms, headStart, startPosition: headStart === 0 ? startPosition : null };
  // A game without a result is played again from the same seats, so it does not count as one of the two.
  const returnIsOwed = deal === (game.outcome === null ? "return" : "new");
  if (newDeal || !returnIsOwed || !startPosition)
    return { ...terms, headStart, deal: "new", startPosition: null };
  const pits = startPosition.pits.map((seeds, pit) => (isStore(pit) ? 0 : seeds));
  return { ...terms, headStart, deal: "return", startPosition: { ...startPosition, pits } };
}
