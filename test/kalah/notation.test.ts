import { describe, expect, it } from "vitest";
import { TRANSLATORS } from "../../src/i18n/translate.js";
import { newGame } from "../../src/kalah/game.js";
import { formatMoves, formatPosition, parsePosition } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { parseGame } from "../../src/kalah/typed-game.js";
import { parseMoves } from "../../src/kalah/typed-moves.js";
import { MAX_TEXT } from "../../src/kalah/typed-text.js";

const BOARD = "4,4,0,5,5,0/2/5,5,5,5,4,4/0";
const read = (text, rules = {}) => parseGame({ ...DEFAULT_RULES, ...rules }, text);

describe("typed moves", () => {
  // biome-ignore format: a table
  it.each([
    ["", ""], ["CFbA", "CFba"], ["Cf. B. A", "CFba"], ["c-f, b → a", "CFba"], ["ＣＦｂ", "CFb"], ["C/F/b/A", "CFba"],
    ["1. CF b 2. A", "CFba"], ["1.CF", "CF"], ["1) CF b\n2) A", "CFba"], ["(1) CF b (2) A", "CFba"], ["1: cf", "CF"],
    ["1.CFb2.A", "CFba"], ["CF b 2. A", "CFba"], ["1. C 2. F 3. b", "CFb"], ["1. CF b 2.", "CFb"], ["1. CF! b?", "CFb"],
    ["1. CF 1... b", "CFb"], ["1. CF 1… b 2. A", "CFba"], ["1. CF b 1-0", "CFb"], ["CFb 0–1", "CFb"], ["CF ½-½", "CF"],
    ["`CFb`", "CFb"], ["```\nCFb\n```", "CFb"], ["```text\nCFb\n```", "CFb"], ["```CF\nb```", "CFb"], ["“CFb”", "CFb"],
    ["1\\. CF", "CF"],
    ["\u200eCF\u00a0b\ufeff", "CFb"],
    ["3-6 10", "CFc"], ["3–6, 10.", "CFc"], ["3 6 3", "CFc"], ["3.6.10", "CFc"], ["3. 6. 10", "CFc"], ["3.6 10", "CFc"],
    ["[3, 6, 10]", "CFc"], ["3/6/10/1-9", "CFcAb"], ["3. 6", "CF"], ["3.", "C"],
    ["36", "CF"], ["363", "CFc"], ["36 2 1", "CFba"], ["3612", "CFaB"], ["3 6 12", "CFe"],
    ["1. 3 6 2. 10", "CFc"], ["1. 3-6 10 2. 1", "CFcA"], ["1) 36 2 2) 1", "CFba"], ["1.4 2.2", "Db"], ["1. 3", "C"],
    ["1.3.2.4", "AcbD"], ["1. 3. 2. 4.", "AcbD"], ["3 6 1/2-1/2", "CF"],
  ])("reads %j as %j", (text, moves) => {
    expect(formatMoves(read(text).value)).toBe(moves);
  });

  it("reads the pie swap among numbers", () => {
    expect(formatMoves(read("1. 3-6 * 2. 10", { opening: "pie" }).value)).toBe("CF*c");
  });

  // biome-ignore format: a table
  it.each([
    ["2 5 0", "numbering", "0"], ["3 6 7", "numbering", "7"], ["2-5 1-0", "numbering", "0"], ["03 06", "numbering", "03"],
    ["3 6 20", "numbering", "20"], ["3 3 7", "numbering", "7"],
    ["C 6 b", "mixed", "6"], ["1 CF b 2 A", "mixed", "1"], ["CF 27-12", "mixed", "27"],
    ["3610", "digits", "3610"], ["36 12", "digits", "36"], ["3 14", "digits", "14"], ["368", "digits", "368"],
    ["1... b", "turn-number", "1..."], ["7. C f", "turn-number", "7."], ["C 6. b", "turn-number", "6."],
    ["D 2.", "turn-number", "2."], ["1. CF 1. A", "turn-number", "1."], ["1.3", "turn-number", "1."],
    ["1. 3 6 2.", "turn-number", "2."], ["1. 3 6 3. 10", "turn-number", "3."], ["3 6 2. 10", "turn-number", "2."],
    ["2. 3 6", "turn-number", "2."], ["1)", "turn-number", "1)"],
  ])("refuses %j for its %s", (typed, code, text) => {
    expect(read(typed).error).toEqual({ code, text });
  });

  // biome-ignore format: a table
  it.each([
    ["1. CF e 2. F", {}, 4, "F", "empty-house"], ["1 1 1 1", {}, 3, "1", "empty-house"],
    ["10", {}, 1, "10", "other-row"], ["3 6 2 10", {}, 3, "2", "other-row"], ["CFx", {}, 3, "x", "no-such-house"],
    ["CF (b) A", {}, 3, "(", "no-such-house"], ["CF*", {}, 3, "*", "no-swap"], ["3", { opening: "no-store" }, 1, "3", "no-store"],
    ["0,0,0,0,0,1/22/2,0,0,0,0,4/19 S 6 1", {}, 2, "1", "game-over"],
  ])("names the first illegal move of %j", (text, rules, number, move, reason) => {
    expect(read(text, rules).error).toMatchObject({ code: "illegal", number, move, reason });
  });

  it("refuses a text past the limit", () => {
    const text = "C,".repeat(MAX_TEXT);
    for (const result of [read(text), parsePosition(text), parseMoves(newGame(DEFAULT_RULES), text)])
      expect(result.error).toEqual({ code: "too-long" });
  });
});

describe("typed positions", () => {
  it("reads each seat by its name in every language", () => {
    for (const t of Object.values(TRANSLATORS))
      for (const seat of ["south", "north"])
        for (const word of [t(`seat.${seat}`), t(`seat.${seat}`).toUpperCase()]) {
          expect(parsePosition(`${BOARD} ${word}`).value.turn).toBe(seat);
          expect(read(`${BOARD} ${word} a`).value.history[0].seat).toBe(seat);
        }
  });

  // biome-ignore format: a table
  it.each([
    [`${BOARD} N`, ""], [`${BOARD}n`, ""], [`${BOARD} North to move.`, ""], [`${BOARD} (North)`, ""], [`${BOARD} - north`, ""],
    [`\`${BOARD} N\``, ""], ["4, 4, 0, 5, 5, 0 / 2 / 5 5 5 5 4 4 / 0 N", ""],
    [`${BOARD} Nc`, "c"], [`${BOARD} Norte e`, "e"], [`${BOARD} N: 10 1`, "cA"], [`${BOARD} N 1... c 2. A`, "cA"],
    [`${BOARD} N\n7. c 8. A`, "cA"], [`${BOARD} N 7. 3 8. 1`, "cA"],
  ])("reads %j", (text, moves) => {
    const game = read(text).value;
    expect([formatPosition(game.startPosition), formatMoves(game)]).toEqual([`${BOARD} N`, moves]);
  });

  it("reads a finished game with any dash", () => {
    for (const dash of "-–—")
      expect(read(`0,0,0,0,0,0/23/0,0,0,0,0,0/25 ${dash}`).value.position.turn).toBeNull();
  });

  // biome-ignore format: a table
  it.each([
    [BOARD, "no-turn"], [`${BOARD} CF`, "no-turn"], [`${BOARD} 3 6`, "no-turn"], [`${BOARD} West`, "no-turn"],
    ["4,4,4,4,4,4/0 S", "parts"], ["4,4,4/0/4,4,4/0 S", "row"], ["0/4,4,4,4,4,4/4,4,4,4,4,4/0 S", "row"],
    ["4,4,x,4,4,4/0/4,4,4,4,4,4/0 S", "count"], ["4,4,4,4,4,4/0/4,4,4,4,4,4/250 S", "too-many-seeds"],
    [`${BOARD} N 3. 1`, "turn-number"], [`${BOARD} N 3.1 4.2`, "turn-number"],
  ])("refuses %j for its %s", (text, code) => {
    expect(read(text).error.code).toBe(code);
  });

  it.each([
    "4 4 4 4 4 4 0 4 4 4 4 4 4 0",
    "4,4,4,4,4,4,0,4,4,4,4,4,4,0 S",
    "4 4 4 4 4 4 4 4 4 4 4 4",
    "[4,4,4,4,4,4]",
    "4 4 4 4 4 4 0",
    "[[4,4,0,5,5,0],[5,5,5,5,4,4]]",
    "<6,0,0,4,4,4,4,4,4,4,4,4,4,4,4>",
    "4,4,4,4,4,4/4,4,4,4,4,4",
    "South: 4 4 0 5 5 0 (2) North: 5 5 5 5 4 4 (0)",
    "1 2 3 4 5 6\n6 5 4 3 2 1",
    "1 2 1 3 1 2 14 1 2 1 3 1 1 15",
    "2 5 3 6 4 4 2 5 3 6 4 4",
  ])("refuses the counts %j as another layout", (text) => {
    expect(read(text).error).toEqual({ code: "layout" });
    expect(parseMoves(newGame(DEFAULT_RULES), text).error).toEqual({ code: "layout" });
  });
});
