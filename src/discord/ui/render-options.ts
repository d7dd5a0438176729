import type { Club } from "../../club/club.js";
import { preferencesOf } from "../../club/players/preferences.js";
import type { Translate } from "../../i18n/translate.js";
import { languageFor, TRANSLATORS } from "../../i18n/translate.js";

/** Decides the language and the kind of board for a message. */
export class RenderOptionsProvider {
  tiles: Tiles | null = null;

  constructor(private readonly club: Club) {}

  forAudience({ language, locale }: Audience): RenderOptions {
    return {
      t: TRANSLATORS[languageFor(language, locale)],
      tiles: this.tiles,
      textMode: false,
      style: "grid",
    };
  }

  async forPlayer(playerId: string, locale: string): Promise<RenderOptions> {
    const { language, textMode } = await preferencesOf(this.club, playerId);
    return { ...this.forAudience({ language, locale }), textMode };
  }
}

/** The readers of a public message: the language chosen for them, if any, and Discord's locale for the place. */
export interface Audience {
  readonly language: string | null;
  readonly locale: string;
}

/** The emoji markup of each uploaded tile, by tile name. */
export type Tiles = ReadonlyMap<string, string>;

/** How things are shown to one reader, or to one server. */
export interface RenderOptions {
  readonly t: Translate;
  /** Null until the whole set has been uploaded. */
  readonly tiles: Tiles | null;
  readonly textMode: boolean;
  readonly style: "grid" | "compact" | "upright" | "picture";
}
