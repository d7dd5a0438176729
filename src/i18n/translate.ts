import { createInstance } from "i18next";
import { de } from "./locales/de/index.js";
import { en } from "./locales/en/index.js";
import { eo } from "./locales/eo/index.js";
import { es } from "./locales/es/index.js";
import { fr } from "./locales/fr/index.js";
import { ptBR } from "./locales/pt-BR/index.js";

export const CATALOGS = { en, eo, es, de, fr, "pt-BR": ptBR };
export type Language = keyof typeof CATALOGS;
export const LANGUAGES = Object.keys(CATALOGS) as Language[];

/** Discord has no locale for Esperanto, so it is used only when chosen explicitly. */
export const DISCORD_LOCALES: Readonly<Partial<Record<Language, readonly string[]>>> = {
  en: ["en-US", "en-GB"],
  es: ["es-ES", "es-419"],
  de: ["de"],
  fr: ["fr"],
  "pt-BR": ["pt-BR"],
};

type WithoutPlural<K> = K extends `${infer Stem}_${"one" | "other"}` ? Stem : K;
export type Key = WithoutPlural<keyof typeof en>;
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
