import { describe, expect, it } from "vitest";
import { parseClock } from "../../../../src/club/games/clock.js";
import { drawDeal, keysWithoutDeals } from "../../../../src/club/games/deals.js";
import { allTermsView, termsLine, termsView } from "../../../../src/discord/features/terms/views.js";
import { boardText } from "../../../../src/discord/ui/board.js";
import { LANGUAGES, TRANSLATORS } from "../../../../src/i18n/translate.js";
import { replay } from "../../../../src/kalah/game.js";
import { parsePosition } from "../../../../src/kalah/notation.js";
import { allRuleSets, DEFAULT_RULES } from "../../../../src/kalah/rules.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";

const render = { t: TRANSLATORS.en, tiles: null, textMode: false, style: "grid" };
const POSITION = parsePosition("2,2,3,4,5,5/3/1,5,4,3,2,6/3 N").value;
const CLOCKS = ["0.25+0", "180+180", "1m", "12h", "21d"].map(parseClock);
const USUAL = { id: "0".repeat(12), rules: DEFAULT_RULES, startPosition: null, ...parseClock("1d") };
const AVALANCHE = { ...DEFAULT_RULES, capture: "avalanche" };

/** Each kind of start that the rules allow, as an offer, a game or a tournament has it. */
function startsFor(rules) {
  const deals = keysWithoutDeals(rules).length > 0 ? [] : [null, drawDeal(rules, () => 0.5)];
  const houses = [{}, ...deals.map((startPosition) => ({ deal: "new", startPosition }))];
  const ahead = houses.map((start) => ({ ...start, headStart: -24 }));
  return [...houses, ...ahead, { startPosition: POSITION }].map((start) => ({ ...USUAL, rules, ...start }));
}
const STARTS = allRuleSets().flatMap(startsFor);

/** The words of a message and its buttons, without the board. */
function wordsOf({ content, rows }) {
  const buttons = rows.flat().map((button) => button?.label ?? "");
  const text = [content.replace(/`.*`/g, ""), ...buttons].join(" ");
  return text.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word));
}

describe("the first page of Rules", () => {
  it("has at most 80 English words with its buttons, for every rule set, start and clock", () => {
    const pages = STARTS.flatMap((start) =>
      CLOCKS.map((clock) => wordsOf(termsView(render, { ...start, ...clock }, "whoever accepts"))),
    );
    const longest = pages.reduce((most, words) => (words.length > most.length ? words : most));
    expect(longest.length, longest.join(" ")).toBeLessThanOrEqual(80);
  });

  it.each(LANGUAGES)("tells every rule set from every other in %s", (language) => {
    const reader = { ...render, t: TRANSLATORS[language] };
    for (const view of [termsView, allTermsView]) {
      const texts = allRuleSets().map((rules) => wordsOf(view(reader, { ...USUAL, rules })).join(" "));
      expect(new Set(texts).size).toBe(allRuleSets().length);
    }
  });

  it("says what is special, then shows the start, then gives the basics", () => {
    const terms = { ...USUAL, rules: AVALANCHE, startPosition: POSITION };
    const [above, below] = termsView(render, terms).content.split(boardText(render, replay(terms)));
    expect(above).toMatch(/^### How to play\n\*\*Avalanche!.*Red goes first/s);
    expect(below).toMatch(/^\n- Pick a house/);
    expect(below).not.toMatch(/capture/i);
  });

  it.each([
    [{}, false],
    [{ deal: "new" }, true],
    [{ deal: "new", startPosition: drawDeal(DEFAULT_RULES, () => 0.5) }, false],
    [{ headStart: 3 }, true],
    [
      { headStart: 3, startPosition: { pits: [4, 4, 4, 4, 4, 4, 3, 4, 4, 4, 4, 4, 4, 0], turn: "south" } },
      false,
    ],
  ])("calls its board an example only while the start is not known (%#)", (start, isExample) => {
    expect(termsView(render, { ...USUAL, ...start }).content.includes("Example board")).toBe(isExample);
  });

  it("names seats by colour, except in text mode, where the board comes last", () => {
    const terms = { ...USUAL, startPosition: POSITION };
    expect(allTermsView(render, terms).content).not.toMatch(/South|North/);
    expect(termsView({ ...render, textMode: true }, terms).content).toMatch(
      /North goes first.*Store the most seeds.*South/s,
    );
  });
});

describe("the line of terms", () => {
  it.each([
    [{}, "1~day a move"],
    [{ ...parseClock("5+3"), deal: "new" }, "5+3 · Shuffled start"],
    [{ rules: AVALANCHE, deal: "new" }, "1~day a move · Avalanche"],
    [{ rules: { ...DEFAULT_RULES, seeds: 6, opening: "pie" } }, "1~day a move · 6~seeds · Pie rule"],
    [{ startPosition: POSITION }, "1~day a move · Custom start"],
    [{ headStart: 3 }, "1~day a move · +3~seeds for Ann"],
  ])("names only what differs, and keeps figures whole (%#)", (terms, line) => {
    expect(termsLine(render, { ...USUAL, ...terms }, "Ann")).toBe(line.replaceAll("~", "\u00a0"));
  });
});

describe("the Rules button", () => {
  const bot = useBot();

  it("leads to all the rules, back, and on to the lesson, in one private message", async () => {
    const { one, two } = bot.server();
    const rules = await two.click(await one.type("/kalah challenge preset:avalanche"), "Rules");
    expect([rules.onlyFor, labels(rules)]).toEqual([two.id, ["Learn avalanche", "All the rules"]]);
    await two.click(rules, "All the rules");
    expect(rules.content).toMatch(/a relay.*after all its relays.*Unrated: in avalanche the first turn/s);
    await two.click(rules, "Back");
    expect(rules.content).toContain("How to play");
    await two.click(rules, "Learn avalanche");
    expect(rules.content).toContain("Which house ends in your store?");
  });

  it("on a game shows the start that was dealt", async () => {
    const table = bot.server();
    const board = await bot.game(table, "preset:shuffled");
    const rules = await table.one.send(await table.one.type("/kalah rules"), `terms:${gameIdOf(board)}`);
    expect(rules.content).toContain(boardText(render, (await bot.record(board)).game));
    expect(labels(rules)).toEqual(["Learn the rules", "All the rules"]);
  });
});
