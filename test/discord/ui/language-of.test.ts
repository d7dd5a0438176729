import { expect, it } from "vitest";
import { languageOf } from "../../../src/discord/ui/language-of.js";
import { CATALOGS, LANGUAGES } from "../../../src/i18n/translate.js";

const fill = (sentence) => sentence.replace(/\{\{.*?\}\}/g, "7");

it.each(LANGUAGES)("recognises each sentence in %s that no other language shares", (language) => {
  const others = LANGUAGES.filter((each) => each !== language);
  const shared = new Set(others.flatMap((each) => Object.values(CATALOGS[each]).map(fill)));
  // A word or two can belong to several languages, but no message is that short.
  const own = Object.values(CATALOGS[language])
    .map(fill)
    .filter((sentence) => !shared.has(sentence) && sentence.length > 20);
  expect(own.length).toBeGreaterThan(100);
  expect(own.filter((sentence) => languageOf(sentence) !== language)).toEqual([]);
});

it("is not misled by a name in another language, and takes an unknown text for English", () => {
  const text = `${CATALOGS.en["button.resign"]}\n${CATALOGS.de["games.none"]}`;
  expect([languageOf(text), languageOf("4 4 4")]).toEqual(["de", "en"]);
});
