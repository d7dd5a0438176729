import type { Club } from "../club/club.js";
import { preferencesOf } from "../club/preferences.js";
import { languageFor, TRANSLATORS } from "../i18n/translate.js";
import type { Voice } from "./answer.js";
import type { Look, Tiles } from "./message.js";

/** Decides the language and the kind of board for a message. */
export class Looks {
  tiles: Tiles | null = null;

  constructor(private readonly club: Club) {}

  of({ language, locale }: Voice): Look {
    return { t: TRANSLATORS[languageFor(language, locale)], tiles: this.tiles, textMode: false };
  }

  async own(playerId: string, locale: string): Promise<Look> {
    const { language, textMode } = await preferencesOf(this.club, playerId);
    return { ...this.of({ language, locale }), textMode };
  }
}
