import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { BOARD_STYLES } from "../../../../src/club/players/styles.js";
import { languageOf } from "../../../../src/discord/ui/language-of.js";
import { LANGUAGES, TRANSLATORS } from "../../../../src/i18n/translate.js";
import { Demo } from "../../../../src/sandbox/demo.js";
import { launchBrowser, withoutBrowser } from "../../../support/browser.js";
import { useBot } from "../../../support/harness.js";

const bot = useBot();
/** It has chains, captures, houses of two digits and houses that may not be played, and ends under feeding. */
const MOVES = "BdAbCaBbDbFbEbF";

describe.skipIf(withoutBrowser)("at 360 px, the house buttons", () => {
  let [browser, server, page, channel] = [];
  beforeAll(async () => {
    await bot.bot.provideTiles();
    server = await Demo.start(bot.standIn, 0, languageOf);
    channel = [...bot.world.channels.values()][0];
    browser = await launchBrowser();
    page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    await page.goto(server.url);
  });
  afterAll(async () => {
    await browser.close();
    await server.close();
  });

  /** Each house button's box within its message, once the page shows what `act` did. */
  async function placesAfter(board, act) {
    const article = page.locator(`article[data-id="${board.id}"]`);
    const old = await article.elementHandle();
    await act();
    await page.waitForFunction((element) => !element.isConnected, old);
    return article.evaluate((message) => {
      const origin = message.getBoundingClientRect();
      const buttons = [...message.querySelectorAll("button")].filter(({ textContent }) =>
        /^[a-f] · \d+$/i.test(textContent),
      );
      return buttons.map((button) => {
        const { top, left, right } = button.getBoundingClientRect();
        return { top: Math.round(top - origin.top), left: left - origin.left, right: right - origin.left };
      });
    });
  }

  it.each(BOARD_STYLES.flatMap((style) => LANGUAGES.map((language) => [style, language])))(
    "stay where they are from the first move to the last, as %s in %s",
    async (style, language) => {
      const manager = bot.player("Manager", channel, { manages: true });
      const [one, two] = ["Wilhelmina von Mommsenhausen", "Jo"].map((name) => bot.player(name, channel));
      const panel = await manager.send(await manager.type("/kalah settings"), `set-style:${style}`);
      await manager.send(panel, "set-language", [language]);
      const board = await one.type(
        `/kalah challenge opponent:${two.id} first:me rated:false ending:feeding clock:10+5`,
      );
      const t = TRANSLATORS[language];
      const first = await placesAfter(board, () => two.click(board, t("button.accept")));
      expect(first).toHaveLength(style === "upright" ? 12 : 6);

      const acts = [...MOVES.slice(0, -1)].map((move) => () => bot.play({ one, two }, board, move));
      acts.splice(
        4,
        0,
        () => one.more(board, "Offer draw"),
        () => two.click(board, t("button.decline")),
        () => two.more(board, "Take back"),
      );
      for (const act of acts) {
        const places = await placesAfter(board, act);
        expect(places.map(({ top }) => top)).toEqual(first.map(({ top }) => top));
        // A second digit widens a button a little, but a finger on its old middle must still be on it.
        const middles = first.map(({ left, right }) => (left + right) / 2);
        expect(
          places.filter(({ left, right }, index) => middles[index] < left || middles[index] > right),
        ).toEqual([]);
      }
      expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(360);
      await bot.play({ one, two }, board, MOVES.at(-1));
      expect((await bot.record(board)).endReason).toBe("board");
      bot.world.remove(board.id);
    },
  );
});
