import { readdirSync, readFileSync } from "node:fs";
import { createInstance } from "i18next";

/** The keys are taken from the English files, so that the compiler refuses a key that has no sentence. */
type EnglishKey =
  | keyof typeof import("./locales/en/alerts.json")
  | keyof typeof import("./locales/en/board.json")
  | keyof typeof import("./locales/en/coach.json")
  | keyof typeof import("./locales/en/commands.json")
  | keyof typeof import("./locales/en/common.json")
  | keyof typeof import("./locales/en/course.json")
  | keyof typeof import("./locales/en/daily.json")
  | keyof typeof import("./locales/en/votes.json")
  | keyof typeof import("./locales/en/recap.json")
  | keyof typeof import("./locales/en/streaks.json")
  | keyof typeof import("./locales/en/programme.json")
  | keyof typeof import("./locales/en/evidence.json")
  | keyof typeof import("./locales/en/lobby.json")
  | keyof typeof import("./locales/en/moderation.json")
  | keyof typeof import("./locales/en/notation.json")
  | keyof typeof import("./locales/en/organising.json")
  | keyof typeof import("./locales/en/permissions.json")
  | keyof typeof import("./locales/en/preferences.json")
  | keyof typeof import("./locales/en/privacy.json")
  | keyof typeof import("./locales/en/puzzles.json")
  | keyof typeof import("./locales/en/ratings.json")
  | keyof typeof import("./locales/en/reasons.json")
  | keyof typeof import("./locales/en/results.json")
  | keyof typeof import("./locales/en/reviews.json")
  | keyof typeof import("./locales/en/rules.json")
  | keyof typeof import("./locales/en/seeks.json")
  | keyof typeof import("./locales/en/settings.json")
  | keyof typeof import("./locales/en/starts.json")
  | keyof typeof import("./locales/en/study.json")
  | keyof typeof import("./locales/en/times.json")
  | keyof typeof import("./locales/en/tournaments.json");

type Catalog = Readonly<Record<EnglishKey, string>>;

/** Joins the files of a language's folder, of which there is one for each area of the bot. */
function read(language: string): Catalog {
  const folder = new URL(`locales/${language}/`, import.meta.url);
  const files = readdirSync(folder).filter((name) => /^\w+\.json$/.test(name));
  return Object.assign({}, ...files.map((name) => JSON.parse(readFileSync(new URL(name, folder), "utf8"))));
}

export const LANGUAGES = ["en", "eo", "es", "de", "fr", "pt-BR"] as const;
export type Language = (typeof LANGUAGES)[number];
export const CATALOGS = Object.fromEntries(LANGUAGES.map((language) => [language, read(language)])) as Record<
  Language,
  Catalog
>;

/** Discord has no locale for Esperanto, so it is used only when chosen explicitly. */
export const DISCORD_LOCALES: Readonly<Partial<Record<Language, readonly string[]>>> = {
  en: ["en-US", "en-GB"],
  es: ["es-ES", "es-419"],
  de: ["de"],
  fr: ["fr"],
  "pt-BR": ["pt-BR"],
};

type WithoutPlural<K> = K extends `${infer Stem}_${"one" | "other"}` ? Stem : K;
export type Key = WithoutPlural<EnglishKey>;
export type Values = Readonly<Record<string, string | number>>;
/** Values are not escaped, so views must escape what people have typed. */
export type Translate = (key: Key, values?: Values) => string;

const i18n = createInstance();
void i18n.init({
  resources: Object.fromEntries(LANGUAGES.map((language) => [language, { translation: CATALOGS[language] }])),
  fallbackLng: "en",
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  interpolation: { escapeValue: false },
  parseMissingKeyHandler: (key) => {
    throw new Error(`No sentence has the key ${key}.`);
  },
});

const MAX_REMEMBERED = 2000;

/** Caches its sentences, because a board has some twenty of them and most are the same at the next move. */
function translatorFor(lng: Language): Translate {
  const remembered = new Map<string, string>();
  return (key, values) => {
    const asked = values ? key + JSON.stringify(values) : key;
    const known = remembered.get(asked);
    if (known !== undefined) return known;
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    // Under `replace`, a value's name cannot be mistaken for one of i18next's own options.
    const sentence = i18n.t(key, { lng, replace: values ?? {}, count: values?.count as number | undefined });
    remembered.set(asked, sentence);
    return sentence;
  };
}

export const TRANSLATORS = Object.fromEntries(
  LANGUAGES.map((language) => [language, translatorFor(language)]),
) as Readonly<Record<Language, Translate>>;

/** The language chosen, else the one for Discord's locale, else English. */
export function languageFor(chosen: string | null, locale: string): Language {
  return (
    LANGUAGES.find((language) => language === chosen) ??
    LANGUAGES.find((language) => DISCORD_LOCALES[language]?.includes(locale)) ??
    "en"
  );
}
