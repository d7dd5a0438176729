import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { play } from "../../src/kalah/game.js";
import { formatMove, formatMoves, formatPosition } from "../../src/kalah/notation.js";
import { allRuleSets } from "../../src/kalah/rules.js";
import { parseGame } from "../../src/kalah/typed-game.js";
import { choices, playOut } from "../support/games.js";

const RUNS = { seed: 14, numRuns: 300 };
/** A game at any point after its first move, and the same game at some earlier point. */
const games = fc
  .tuple(fc.constantFrom(...allRuleSets()), choices, fc.noBias(fc.nat(999)), fc.noBias(fc.nat(999)))
  .map(([rules, picks, end, begin]) => {
    const states = playOut(rules, picks);
    const made = 1 + (end % (states.length - 1));
    return { rules, game: states[made], earlier: states[begin % made] };
  });

const SPELLINGS = {
  letters: formatMove,
  capitals: (report) => formatMove(report).toUpperCase(),
  own: (report) => (report.kind === "swap" ? "*" : String((report.house % 7) + 1)),
  published: (report) => (report.kind === "swap" ? "*" : String(report.house + 1)),
};
const spellings = fc.constantFrom(...Object.values(SPELLINGS));

/** Each turn's moves joined by dashes. */
function turnsOf({ history }, spell) {
  const marked = history.map(
    (report, index) => (report.seat === history[index - 1]?.seat ? "-" : " ") + spell(report),
  );
  return marked.join("").trim().split(" ");
}

describe("any game", () => {
  it("reads the same in every spelling, unless its numbers could be counts", () => {
    const property = fc.property(
      games,
      spellings,
      fc.constantFrom(" ", ", ", "\n", " – ", ";"),
      ({ rules, game }, spell, gap) => {
        const moves = game.history.map(spell);
        const read = parseGame(rules, moves.join(gap));
        if (read.ok) expect(formatMoves(read.value)).toBe(formatMoves(game));
        else
          expect([read.error.code, [6, 7, 12, 13, 14, 15].includes(moves.filter(Number).length)]).toEqual([
            "layout",
            true,
          ]);
      },
    );
    fc.assert(property, RUNS);
  });

  it("reads the same with turn numbers", () => {
    const property = fc.property(
      games,
      spellings,
      fc.constantFrom(". ", ") ", ": "),
      fc.constantFrom(1, 2),
      ({ rules, game }, spell, mark, per) => {
        const text = turnsOf(game, spell).map((turn, index) =>
          index % per ? turn : `${index / per + 1}${mark}${turn}`,
        );
        expect(formatMoves(parseGame(rules, text.join(" ")).value)).toBe(formatMoves(game));
      },
    );
    fc.assert(property, RUNS);
  });

  it("reads the same from any of its positions", () => {
    const property = fc.property(games, ({ rules, game, earlier }) => {
      fc.pre(rules.opening === "free");
      const moves = formatMoves(game).slice(earlier.history.length);
      const text = formatPosition(earlier.position).replace("S", "south").replace("N", "North");
      expect(parseGame(rules, `${text} ${moves}`).value.position).toEqual(game.position);
    });
    fc.assert(property, { ...RUNS, numRuns: 100 });
  });

  it("is never read as moves when its position is a list of counts", () => {
    const layouts = fc.constantFrom(
      (pits) => pits.join(" "),
      (pits) => pits.join(","),
      (pits) => pits.toReversed().join(" "),
      (pits) => `${pits.slice(0, 7).join(" ")}\n${pits.slice(7).join(" ")}`,
      (pits) => JSON.stringify([pits.slice(0, 6), pits.slice(7, 13)]),
    );
    const property = fc.property(games, layouts, ({ rules, earlier }, layout) => {
      expect(parseGame(rules, layout(earlier.position.pits)).error).toEqual({ code: "layout" });
    });
    fc.assert(property, RUNS);
  });
});

describe("any text", () => {
  const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 12 });

  it("of letters and separators means its letters in a row", () => {
    const property = fc.property(games, textOf("abcdefABCDEF* ,;:.·/|>→_-–—\n\u200b"), ({ rules }, text) => {
      const letters = [...text.replace(/[^a-f*]/gi, "")];
      const expected = letters.reduce(
        (game, move) => (game.ok ? play(game.value, move) : game),
        parseGame(rules, ""),
      );
      expect(parseGame(rules, text).value).toEqual(expected.value);
    });
    fc.assert(property, RUNS);
  });

  it("is refused if a 0 or a 7 stands among its numbers", () => {
    const property = fc.property(
      games,
      textOf("123456 ,-"),
      fc.constantFrom(" 0 ", " 7 "),
      textOf("123456 ,-"),
      ({ rules }, ...parts) => {
        expect(["numbering", "layout"]).toContain(parseGame(rules, parts.join("")).error.code);
      },
    );
    fc.assert(property, RUNS);
  });
});
