import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeStudy, encodeStudy } from "../../../src/club/study/code.js";
import { gameAt, MAX_MOVES, studyOf, withMove } from "../../../src/club/study/study.js";
import { formatId, parseId } from "../../../src/discord/interactions/custom-id.js";
import { playAll } from "../../../src/kalah/game.js";
import { allRuleSets } from "../../../src/kalah/rules.js";
import { choices, gameOf, playOut } from "../../support/games.js";

const LONG_GAME = [
  "bBbAbBaBbEbAaBbCbEaAbBfAbEaCbEeAbEaBbEdAaEeCbBdCeEcCcBbAaBbCdBcCeBdCeEbAaBbCcEfAaBbEe",
  "CcEeDbDcCaBcDbAcEaBcCbEcDdAaCdDcBdCbDeBdDeCcDdEfAaDdCcDdBbDcCdEbDcEeBdDeEAaBbCcEdDeFb",
].join("");

describe("a study's code", () => {
  it("gives back any study, under any rules", () => {
    const rules = fc.constantFrom(...allRuleSets());
    fc.assert(
      fc.property(rules, choices, fc.nat(), fc.boolean(), (each, picks, at, fromPosition) => {
        const states = playOut(each, picks);
        const made = at % states.length;
        const study = fromPosition
          ? { ...studyOf(states[0], "south"), startPosition: states[made].position }
          : studyOf(states.at(-1), "north", made);
        expect(decodeStudy(encodeStudy(study))).toEqual(study);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("stays as it is on boards that have been posted", () => {
    const usual = gameOf({ seeds: 5, capture: "empty", ending: "feeding", opening: "pie" }, "start", "BF*a");
    const given = gameOf(
      { capture: "avalanche", leftovers: "uncounted" },
      "1,2,3,4,5,6/7/6,5,4,3,2,1/0 N",
      "f",
    );
    expect([
      encodeStudy(studyOf(usual, "north", 2)),
      encodeStudy(studyOf(given, "south")),
    ]).toMatchInlineSnapshot(`
      [
        "rNdQAAQQig",
        "CLVwVw5S3mi-8fs_3dKLMAIR",
      ]
    `);
  });

  it("fits a button at every step of a game that is too long for one, and keeps the position and its number", () => {
    const game = gameOf(
      { ending: "feeding", finish: "play-out" },
      "7,7,7,7,7,7/0/7,7,7,7,7,7/0 N",
      LONG_GAME,
    );
    expect(game.history.length).toBeGreaterThan(MAX_MOVES);
    const moves = [...LONG_GAME];
    let played = studyOf(game, "north", 0);
    for (const [made, move] of moves.entries()) {
      for (const study of [played, studyOf(game, "north", made)]) {
        const id = formatId("study-start", encodeStudy(study), 6);
        expect(id.length).toBeLessThanOrEqual(100);
        const read = decodeStudy(parseId(id).fields[0]);
        expect(read.skipped + read.made).toBe(made);
        expect(gameAt(read).position).toEqual(
          playAll(gameAt(studyOf(game, "north", 0)), moves.slice(0, made)).position,
        );
      }
      played = withMove(played, move);
    }
  });

  it("is refused or playable, whatever is sent as one", () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 8 }), (bytes) => {
        const study = decodeStudy(Buffer.from(bytes).toString("base64url"));
        if (study) expect(gameAt(study).history).toHaveLength(study.made);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
