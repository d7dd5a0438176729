import { describe, expect, it } from "vitest";
import { studyOf } from "../../../../src/club/study/study.js";
import { movesText, valuesText } from "../../../../src/discord/features/study/text.js";
import { LANGUAGES, TRANSLATORS } from "../../../../src/i18n/translate.js";
import { legalMoves } from "../../../../src/kalah/game.js";
import { formatMoves } from "../../../../src/kalah/notation.js";
import { parseGame } from "../../../../src/kalah/typed-game.js";
import { read } from "../../../support/figures.js";
import { gameOf } from "../../../support/games.js";
import { control } from "../../../support/player.js";
import { useStudyBot } from "./support.js";

const bot = useStudyBot();
const GREEN = 3;

describe("a study board's values", () => {
  it("put a move that wins at once first, although another has the larger margin", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse position:1,0,0,0,0,1/24/2,0,0,0,0,4/16 S");
    const agreeing = /at once by playing \*\*F\*\*.*\nF: wins 25–16 · A: \+2\nBest line: F\n/s;
    expect(read(board)).toMatch(agreeing);
    expect(["A", "F"].map((move) => control(board, move).style === GREEN)).toEqual([false, true]);
  });

  it("name the players until the swap is settled, and then the seats", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse preset:fair moves:CF");
    expect(read(board)).toMatch(
      /the second player \(Blue after the swap\) wins by 8.*second player, now Red.*\nSwap: \+8/s,
    );
    expect(read(await one.click(board, "Swap"))).toMatch(/play, Blue wins by 8.*Moves for Red/s);
    for (const name of ["Start", "C"]) {
      const { content } = await one.click(board, name);
      expect(content).toContain("Moves for the first player, now Blue");
      expect(content).not.toMatch(/(Blue|Red) (wins|is about)/);
    }
  });

  it.each([0, 2, 6])("mark each estimate, with %i of six proven", (proven) => {
    const game = gameOf({});
    const moves = legalMoves(game).map((move, index) => ({ move, value: -index, exact: index < proven }));
    const findings = { moves, best: moves[0], line: ["A"] };
    const text = valuesText({ t: TRANSLATORS.en, textMode: false }, game, { findings, hitch: null });
    const [, heading, ...rest] = text.split("\n");
    expect(heading).toBe("**Moves for Blue**");
    expect(read({ content: rest.slice(0, 2).join(" · ") })).toMatch(/^([A-F]: (≈ )?−?\d( · |$)){6}$/);
    expect(text.split("≈")).toHaveLength(7 - proven);
  });
});

it.each(LANGUAGES)("reads back the moves that a board prints in %s", (language) => {
  const game = gameOf({ opening: "pie" }, "start", "CF*baDb");
  for (const textMode of [false, true]) {
    const printed = movesText({ t: TRANSLATORS[language], textMode }, studyOf(game, "south"), game);
    const moves = printed.slice(printed.indexOf(":") + 1);
    const unaccented = moves.normalize("NFD").replace(/\p{M}/gu, "");
    for (const text of [moves, unaccented, moves.toUpperCase()])
      expect(formatMoves(parseGame(game.rules, text).value)).toBe("CF*baDb");
  }
});
