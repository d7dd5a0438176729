import { readdirSync } from "node:fs";
import { get } from "node:http";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { browserPath, DemoPage, launchBrowser } from "../../support/browser.js";
import { kalah } from "../../support/process.js";
import { scratchFolder } from "../../support/storage.js";

const skipped = !browserPath && !process.env.CI;
if (skipped) console.warn("The demo page is not tested, because there is no Chromium or Chrome on PATH.");

const folder = scratchFolder();
let server: ReturnType<typeof kalah>;
let url: string;
beforeAll(async () => {
  server = kalah(["start"], { TMPDIR: folder }, folder);
  [url] = await server.says(/http:\/\/127\S+/);
});
afterAll(async () => {
  expect([await server.stop("SIGINT"), readdirSync(folder)]).toEqual([0, []]);
});

it("says how to get a token before it starts the demo, and serves only its own address", async () => {
  expect(server.stdout).toMatch(/DISCORD_TOKEN is not set.*Reset Token.*The demo is at/s);
  const status = (headers) =>
    new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));
  expect([await status({}), await status({ host: "elsewhere.example" })]).toEqual([200, 403]);
});

describe.skipIf(skipped)("the demo page", () => {
  it("plays a game between two users at phone width", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
      const problems = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("request", (request) => !request.url().startsWith(url) && problems.push(request.url()));
      await page.goto(url);
      const demo = new DemoPage(page);
      await demo.become("Player One");

      await page.fill("#line", "/kalah chal");
      for (const pick of ["/kalah challenge", "opponent", "@Player Two", "first", "Me", "clock", "5+3"]) {
        await page
          .locator("#suggestions button", {
            has: page.locator("strong", { hasText: new RegExp(`^${pick.replace("+", "\\+")}`) }),
          })
          .first()
          .click();
      }
      await demo.type(await page.inputValue("#line"));
      await demo.become("Player Two");
      await demo.click("Accept");
      await demo.click("A · 4");
      expect(await demo.last.innerText()).toMatch(/not your turn.*Only you can see this/s);
      await demo.become("Player One");
      expect(await page.locator("article").count()).toBe(1);
      await demo.click("C · 4");
      expect(await demo.last.innerText()).toMatch(/C: extra move.*5\+3/s);

      await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
      const tops = await page
        .locator("img.emoji")
        .evaluateAll((tiles) => tiles.map((tile) => tile.getBoundingClientRect().top));
      expect([tops.length, new Set(tops).size]).toEqual([40, 5]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

      await demo.click("F · 5");
      await demo.become("Player Two");
      await demo.click("a · 5");
      await demo.click("Resign");
      await demo.click("Resign");
      // A chart that loads late must not push its buttons out of sight. Whether it does is a race, so try several.
      for (let tries = 0; tries < 5; tries++) {
        await demo.type("/kalah profile");
        await demo.last.locator("img.picture").evaluate((image) => image.decode());
        const hidden = await page
          .locator("main")
          .evaluate((main) => main.scrollHeight - main.scrollTop - main.clientHeight);
        expect(hidden).toBeLessThan(2);
      }

      await demo.type("/kalah tournament name:<img src=x onerror=alert(1)>");
      expect(await demo.last.innerText()).toContain("<img src=x onerror=alert(1)>");
      await page.fill("#line", "/kalah challenge seeds:9");
      await page.press("#line", "Enter");
      await page.getByText('"seeds" must be one of: 3, 4, 5, 6, 7.').waitFor();
      expect(problems).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
