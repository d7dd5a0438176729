import { TRANSLATORS } from "../../i18n/translate.js";
import type { Game } from "../../kalah/game.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { type NameOf, whyBad } from "./reasons.js";
import type { RenderOptions } from "./render-options.js";

/** Text mode would not do for a terminal, where a small letter is what marks North's houses. */
const ENGLISH: RenderOptions = {
  ...{ t: TRANSLATORS.en, language: "en", textMode: false },
  ...{ tiles: null, painter: null, style: "grid", now: 0 },
};

/** The bot's own sentence on a mistake, in English and without Discord's markup. */
export function plainWhyBad(game: Game, lines: Lines, nameOf: NameOf): string | null {
  return whyBad(ENGLISH, game, lines, nameOf)?.replaceAll("**", "") ?? null;
}
