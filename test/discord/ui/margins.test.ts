import { expect, it } from "vitest";
import { outlookText, signedMargin } from "../../../src/discord/ui/margins.js";
import { TRANSLATORS } from "../../../src/i18n/translate.js";
import { gameOf } from "../../support/games.js";

const reader = (language = "en", textMode = false) => ({ t: TRANSLATORS[language], textMode });
const outlook = (game, value, exact = true, language = "en") =>
  outlookText(reader(language), game, { value, exact }, (seat) => seat);

it("writes whole seeds in every language, and marks an estimate", () => {
  const estimate = { value: -12.94, exact: false };
  expect(["en", "de", "es", "fr", "pt-BR", "eo"].map((each) => signedMargin(reader(each), estimate))).toEqual(
    Array(6).fill("≈ −13"),
  );
  expect(signedMargin(reader("en", true), estimate)).toBe("about −13");
  expect([8, 0, -0].map((value) => signedMargin(reader(), { value, exact: true }))).toEqual(["+8", "0", "0"]);
  expect(outlook(gameOf({}), 12.9, false, "de")).toContain("etwa 13 vorn");
});

it("states only a proven margin as a fact", () => {
  expect(outlook(gameOf({}), -8)).toBe("With best play, north wins by 8.");
  expect(outlook(gameOf({}), 8, false)).toBe("It looks like south is about 8 ahead.");
});

it("gives no margin that the board is about to contradict", () => {
  const moves = "CDbdAcBafDEfdbAfaCbFaBe";
  expect(outlook(gameOf({}, "start", moves.slice(0, -1)), 8)).toBe(
    "The rest is forced: north wins 27–\u206012.",
  );
  expect(outlook(gameOf({}, "start", moves), 8)).toBe("north wins 27–\u206012.");
  expect(outlook(gameOf({}, "1,0,0,0,0,1/24/2,0,0,0,0,4/16 S"), 4)).toBe(
    "south can win at once by playing **F**.",
  );
});

it("names the move that wins at once, which need not be the one played", () => {
  const game = gameOf({}, "start", "CDbdAcBafDEfdbAfaCbFaBe".slice(0, 20));
  expect(outlook(game, 8)).toBe("north can win at once by playing **e**.");
});
