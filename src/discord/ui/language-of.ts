import { CATALOGS, LANGUAGES, type Language } from "../../i18n/translate.js";

/** The parts of each language's sentences that lie between their placeholders. */
const PHRASES = LANGUAGES.map((language) => ({
  language,
  phrases: [
    ...new Set(Object.values(CATALOGS[language]).flatMap((sentence) => sentence.split(/\{\{.*?\}\}/))),
  ],
}));

/** Tells which catalog a text of the bot's came from, since a Discord message does not say. English wins a tie. */
export function languageOf(text: string): Language {
  const scores = PHRASES.map(({ language, phrases }) => ({
    language,
    // Squared, so that one whole sentence outweighs short words that match by chance.
    score: phrases.reduce((sum, phrase) => sum + (text.includes(phrase) ? phrase.length ** 2 : 0), 0),
  }));
  return scores.reduce((best, each) => (each.score > best.score ? each : best)).language;
}
