import { readdirSync } from "node:fs";
import { get } from "node:http";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { FORMAT_NAMES } from "../../../src/pairing/formats.js";
import { DemoPage, launchBrowser, withoutBrowser } from "../../support/browser.js";
import { kalah } from "../../support/process.js";
import { scratchFolder } from "../../support/scratch.js";

if (withoutBrowser)
  console.warn("The demo page is not tested, because there is no Chromium or Chrome on PATH.");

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

describe.skipIf(withoutBrowser)("the demo page", () => {
  it("opens on the lobby, where a member takes the role that the manager names", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
      await page.goto(url);
      const demo = new DemoPage(page);
      await page.getByRole("heading", { name: "Mancala lobby" }).waitFor();
      await demo.open("other-server");
      await demo.type("/kalah settings");
      await demo.click("Roles");
      await demo.pick("Set a role for…", "Game pings");
      await demo.pick("Pick a role", "@Pings");
      await demo.become("Player Two");
      await demo.type("/kalah lobby");
      await demo.click(/ping/i);
      await page.getByRole("button", { name: "Members" }).click();
      await page.getByRole("group", { name: "Player Two" }).getByText("Pings").waitFor();
    } finally {
      await browser.close();
    }
  });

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
      expect(await page.locator("article.private").count()).toBe(0);
      await demo.last.getByRole("button", { name: "C · 4" }).focus();
      await page.keyboard.press("Enter");
      await demo.last.getByRole("button", { name: "D · 5" }).waitFor();
      expect(await page.evaluate(() => document.activeElement.textContent)).toMatch(/C · 0/);

      await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
      expect(await page.locator("img.emoji").count()).toBeGreaterThan(0);
      expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(360);

      await demo.click("F · 5");
      await demo.become("Player Two");
      await demo.click("a · 5");
      for (const label of ["More", "Resign", "Resign"]) await demo.click(label);
      // A chart that loads late must not push its buttons out of sight. Whether it does is a race, so try several.
      for (let tries = 0; tries < 5; tries++) {
        await demo.type("/kalah profile");
        await demo.last.locator("img.picture").evaluate((image) => image.decode());
        const hidden = await page
          .locator("main")
          .evaluate((main) => main.scrollHeight - main.scrollTop - main.clientHeight);
        expect(hidden).toBeLessThan(2);
      }

      expect(await demo.last.locator("img.picture").getAttribute("alt")).toMatch(/: from 1500/);

      await demo.type("/kalah tournament name:<img src=x onerror=alert(1)>");
      expect(await demo.last.innerText()).toContain("<img src=x onerror=alert(1)>");
      await page.fill("#line", "/kalah challenge seeds:9");
      await page.press("#line", "Enter");
      await page.getByText('"seeds" must be one of: 3, 4, 5, 6, 7.').waitFor();

      await demo.type("/kalah preferences");
      await demo.last.locator("select", { hasText: "Esperanto" }).selectOption("eo");
      await expect.poll(() => demo.last.getAttribute("lang")).toBe("eo");
      expect(problems).toEqual([]);
    } finally {
      await browser.close();
    }
  });

  it("lets one person edit and start a tournament in each format", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
      await page.goto(url);
      const demo = new DemoPage(page);
      await demo.open("other-server");
      for (const [index, format] of FORMAT_NAMES.entries()) {
        // One person may organise only a few at a time.
        const [organiser, other] = index % 2 ? ["Player Five", "Player Six"] : ["Player Six", "Player Five"];
        await demo.become(organiser);
        await demo.type(`/kalah tournament format:${format}`);
        // The last game's ping may have been the change that `type` waited for.
        await page.locator("#messages").getByText("0 players have joined").waitFor();
        // A ping can end the wait of `click` early, and Edit must not be taken from an earlier tournament's panel.
        const edits = page.locator("#messages").getByRole("button", { name: "Edit", exact: true });
        const earlier = await edits.count();
        await demo.click("Manage");
        await edits.nth(earlier).waitFor();
        await demo.fillIn("Edit", { Name: `Cup ${index}` });
        // The lobby names the tournament too, once it has been redrawn.
        const post = page
          .locator("article:not(.private)", { hasText: `Cup ${index}`, hasNotText: "Mancala lobby" })
          .first();
        for (const [name, joined] of [
          [other, "1 player has joined"],
          [organiser, "2 players have joined"],
        ]) {
          await demo.become(name);
          await post.getByRole("button", { name: "Join" }).click();
          await post.getByText(joined).waitFor();
        }
        await post.getByRole("button", { name: "Start" }).click();
        await post.getByText("1 game on").waitFor();
        await page
          .locator("article", { hasText: "Player Six", has: demo.controls("sow") })
          .nth(index)
          .waitFor();
      }
      expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(360);
    } finally {
      await browser.close();
    }
  });

  it("pairs two servers by Anywhere, and challenges by a right-click", async () => {
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
      await page.goto(url);
      const demo = new DemoPage(page);
      const seats = [
        ["Player One", "# kalah"],
        ["Player Three", "other-server"],
      ];
      const sit = async ([name, channel]) => {
        await demo.become(name);
        await demo.open(channel);
      };
      for (const seat of seats) {
        await sit(seat);
        await demo.click("Daily");
        await demo.click("Look anywhere");
      }
      for (const [index, seat] of seats.entries()) {
        await sit(seat);
        const board = page.locator("article.private", { hasText: seats[1 - index][0] });
        await board.getByRole("button", { name: /^a · \d/i }).waitFor();
      }
      await page.getByRole("button", { name: "Player Two" }).click({ button: "right" });
      await page.getByRole("button", { name: "Challenge to Kalah" }).click();
      await page.locator("article", { hasText: "used Challenge to Kalah" }).waitFor();

      // This comes last of all, because it ends the other tests' games.
      const today = await page.getByRole("status").textContent();
      await page.getByRole("button", { name: "Next day" }).click();
      await page.getByRole("status").filter({ hasText: /\d/, hasNotText: today }).waitFor();
      await page
        .locator("article", { hasText: "used Challenge to Kalah" })
        .getByText(/expired/)
        .waitFor();
      await demo.type("/kalah profile");
    } finally {
      await browser.close();
    }
  });
});
