import type { Club } from "../../club/club.js";
import { preferencesOf } from "../../club/players/preferences.js";
import { type BoardStyle, DEFAULT_STYLE } from "../../club/players/styles.js";
import { settingsOf } from "../../club/servers/servers.js";
import { type Language, languageFor, TRANSLATORS, type Translate } from "../../i18n/translate.js";
import type { Painter } from "./picture/painter.js";

/** Decides the language and the kind of board for a message. */
export class RenderOptionsProvider {
  tiles: Tiles | null = null;

  constructor(
    private readonly club: Club,
    private readonly painter: Painter | null,
  ) {}

  forAudience({ language: chosen, locale, boardStyle, textMode = false }: Audience): RenderOptions {
    const language = languageFor(chosen, locale);
    const { tiles, painter } = this;
    return {
      t: TRANSLATORS[language],
      language,
      tiles,
      painter,
      textMode,
      style: boardStyle ?? DEFAULT_STYLE,
      now: this.club.now(),
    };
  }

  /** The options for one player. If they have chosen no board style, they get that of the server they are in. */
  async forPlayer(playerId: string, locale: string, serverId: string | null): Promise<RenderOptions> {
    const { language, textMode, boardStyle } = await preferencesOf(this.club, playerId);
    const style = boardStyle ?? (await settingsOf(this.club.db, serverId)).boardStyle;
    return this.forAudience({ language, locale, textMode, boardStyle: style });
  }
}

/** The readers of a message: what has been chosen for them, if anything, and Discord's locale for them. */
export interface Audience {
  readonly language: string | null;
  readonly locale: string;
  readonly boardStyle?: BoardStyle;
  readonly textMode?: boolean;
}

/** The emoji markup of each uploaded tile, by tile name. */
export type Tiles = ReadonlyMap<string, string>;

/** How things are shown to one reader, or to one server. */
export interface RenderOptions {
  readonly t: Translate;
  readonly language: Language;
  /** The tiles that have been uploaded so far, or null if none is known. */
  readonly tiles: Tiles | null;
  /** Null on a host that has no memory for pictures. */
  readonly painter: Painter | null;
  readonly textMode: boolean;
  readonly style: BoardStyle;
  /** The time at which the message is drawn. */
  readonly now: number;
}
