import { TRANSLATORS } from "../../i18n/translate.js";
import type { Game } from "../../kalah/game.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { type NameOf, whyBad, whyGood } from "./reasons.js";
import type { RenderOptions } from "./render-options.js";

/** Text mode would not do for a terminal, where a small letter is what marks North's houses. */
const ENGLISH: RenderOptions = {
  ...{ t: TRANSLATORS.en, language: "en", textMode: false },
  ...{ tiles: null, painter: null, style: "grid", now: 0 },
};

/** One of the bot's own sentences on a move, in English and without Discord's markup. */
function plain(why: typeof whyBad): (game: Game, lines: Lines, nameOf: NameOf) => string | null {
  return (game, lines, nameOf) => why(ENGLISH, game, lines, nameOf)?.replaceAll("**", "") ?? null;
}

export const plainWhyBad = plain(whyBad);
export const plainWhyGood = plain(whyGood);
