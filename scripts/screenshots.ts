// Plays through the demo page in Chromium, and saves what a player sees: npm run screenshots -- FOLDER
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DemoPage, launchBrowser } from "../test/support/browser.js";
import { kalah } from "../test/support/process.js";

const folder = process.argv[2] ?? join(tmpdir(), "kalah-screenshots");
mkdirSync(folder, { recursive: true });
const server = kalah(["demo"], {}, tmpdir());
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 360, height: 900 }, deviceScaleFactor: 2 });
const demo = new DemoPage(page);

async function takeScreenshots(name: string): Promise<void> {
  for (const [width, theme] of [
    [1000, "light"],
    [360, "light"],
    [360, "dark"],
  ] as const) {
    await page.setViewportSize({ width, height: 1000 });
    await page.locator("body").evaluate((body, wanted) => body.setAttribute("class", wanted), theme);
    await page.waitForLoadState("networkidle");
    await demo.last.screenshot({ path: join(folder, `${name}-${width}-${theme}.png`) });
  }
}

/** Long enough for a picture to come to rest on the present position. */
const REPLAY_MS = 8000;

async function challenge(options: string): Promise<void> {
  await demo.become("Player One");
  await demo.type(`/kalah challenge @Player Two first:me ${options}`);
  await takeScreenshots("challenge");
  await demo.become("Player Two");
  await demo.click("Accept");
}

async function play(moves: string): Promise<void> {
  for (const move of moves) {
    await demo.become(move < "a" ? "Player One" : "Player Two");
    await demo.click(new RegExp(`^${move} · `));
  }
}

let started = 0;

/** Opens a tournament, edits it and starts it early. `views` are the buttons that lead on from its message. */
async function tournament(format: string, views: readonly string[]): Promise<void> {
  await demo.become("Player One");
  await demo.type(`/kalah tournament format:${format} start:in 2 hours`);
  await takeScreenshots(`${format}-open`);
  for (const name of ["Four", "Three", "Two", "One"]) {
    await demo.become(`Player ${name}`);
    await demo.click("Join");
  }
  await demo.click("Manage");
  await takeScreenshots(`${format}-manage`);
  await demo.last.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("dialog").screenshot({ path: join(folder, `${format}-form.png`) });
  await page.keyboard.press("Escape");
  await demo.click(/^Start$/);
  await demo.click("Start now");
  await page.getByRole("button", { name: "Pause", exact: true }).nth(started++).waitFor();
  for (const view of views) {
    await demo.click(view);
    await page
      .locator("article.private")
      .last()
      .screenshot({ path: join(folder, `${format}-${view.toLowerCase()}.png`) });
  }
}

try {
  await page.goto((await server.says(/http:\S+/))[0]);
  await takeScreenshots("welcome");
  await demo.type("/kalah settings");
  await demo.click("Roles");
  await demo.pick("Set a role for…", "Champion");
  await takeScreenshots("role");
  await demo.pick("Pick a role", "@Champion");
  await takeScreenshots("roles");
  for (const style of ["Compact", "Upright", "Picture", "Grid"]) {
    await demo.become("Player One");
    await demo.type("/kalah settings");
    for (const label of ["Board style", style, "Use this style"]) await demo.click(label);
    await challenge(style === "Grid" ? "clock:10+5" : "");
    await takeScreenshots(`${style.toLowerCase()}-opening`);
    await play("BfDeBfa");
    if (style === "Picture") await page.waitForTimeout(REPLAY_MS);
    await takeScreenshots(style.toLowerCase());
  }
  const playableHouses = () => demo.last.locator("button:enabled", { hasText: " · " });
  while ((await playableHouses().count()) > 0)
    await play((await playableHouses().last().innerText()).charAt(0));
  await takeScreenshots("finished");
  await demo.click("Review");
  await demo.last.locator(".picture").waitFor();
  await takeScreenshots("review");
  await challenge("seeds:7 clock:10+5 rated:false");
  await play("BaCbDcE");
  await takeScreenshots("crowded");
  await demo.become("Player Two");
  await demo.click("My board");
  await takeScreenshots("own");
  for (const command of ["lobby", "leaderboard", "profile", "rules", "puzzle", "help", "preferences"]) {
    await demo.type(`/kalah ${command}`);
    await takeScreenshots(command);
  }
  await tournament("league", ["Standings", "Crosstable"]);
  await tournament("arena", ["Standings", "Pairings"]);
  await page.screenshot({ path: join(folder, "page.png") });
  console.log(`The screenshots are in ${folder}.`);
} finally {
  await browser.close();
  await server.stop();
}
