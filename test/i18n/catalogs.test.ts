import { describe, expect, it } from "vitest";
import { CATALOGS, LANGUAGES, languageFor, TRANSLATORS } from "../../src/i18n/translate.js";

describe.each(LANGUAGES)("the %s catalog", (language) => {
  const catalog = CATALOGS[language];

  it("has every key, with the same placeholders and markup in each sentence", () => {
    const shape = (sentences) =>
      Object.entries(sentences).map(([key, text]) => [
        key,
        (text.match(/\{\{[^}]+\}\}|`[^`]+`|\*\*/g) ?? []).sort(),
      ]);
    expect(shape(catalog)).toEqual(shape(CATALOGS.en));
  });

  it("keeps its button labels short enough for a phone", () => {
    expect(
      Object.entries(catalog).filter(([key, text]) => key.startsWith("button.") && text.length > 34),
    ).toEqual([]);
  });
});

it("has no French punctuation that can wrap away from its word", () => {
  const loose = (text) => / [!?:;»]|« /.test(text.replace(/`[^`]*`/g, "code"));
  expect(Object.values(CATALOGS.fr).filter(loose)).toEqual([]);
});

it("takes the language chosen, else Discord's, else English", () => {
  expect([
    languageFor("eo", "de"),
    languageFor(null, "es-419"),
    languageFor(null, "ja"),
    languageFor("gone", "fr"),
  ]).toEqual(["eo", "es", "en", "fr"]);
});

it.each(["{{second}}", "{{first}}", "$t(button.rules)", "$& $1 $$", "<b>&'", "{{-second}}"])(
  "interpolates the name %s literally",
  (name) => {
    expect(TRANSLATORS.en("name.versus", { first: name, second: "Two" })).toBe(`${name} vs Two`);
    expect(TRANSLATORS.en("name.versus", { first: "One", second: name })).toBe(`One vs ${name}`);
  },
);
