// Plays through the demo page in Chromium, and saves what a player sees: npm run screenshots -- FOLDER
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import type { DemoPage } from "../test/support/browser.js";
import { accept, challenge, messageWith, PHONE_WIDTH, play, playOut, tourDemo } from "./demo/tour.js";

const folder = process.argv[2] ?? join(tmpdir(), "kalah-screenshots");

/** Long enough for a picture to come to rest on the present position. */
const REPLAY_MS = 8000;

async function save(name: string, message: Locator): Promise<void> {
  const page = message.page();
  for (const [width, theme] of [
    [1000, "light"],
    [PHONE_WIDTH, "light"],
    [PHONE_WIDTH, "dark"],
  ] as const) {
    await page.setViewportSize({ width, height: 1000 });
    await page.locator("body").evaluate((body, wanted) => body.setAttribute("class", wanted), theme);
    await page.waitForLoadState("networkidle");
    await message.screenshot({ path: join(folder, `${name}-${width}-${theme}.png`) });
  }
}

async function roles(demo: DemoPage): Promise<void> {
  await demo.type("/kalah settings");
  await demo.use("roles");
  await demo.controls("role-slot").last().selectOption({ index: 1 });
  await save("role", messageWith(demo, "role-set"));
  await demo.controls("role-set").last().selectOption({ label: "@Champion" });
  await save("roles", messageWith(demo, "role-slot"));
}

async function styles(demo: DemoPage): Promise<void> {
  for (const style of ["compact", "upright", "picture", "grid"]) {
    await demo.become("Player One");
    await demo.type("/kalah settings");
    for (const action of ["set-preview", `set-preview:${style}`, `set-style:${style}`])
      await demo.use(action);
    await challenge(demo, style === "grid" ? "clock:10+5" : "");
    await save("challenge", messageWith(demo, "accept"));
    await accept(demo);
    const board = await demo.pin(messageWith(demo, "sow"));
    await save(`${style}-opening`, board);
    await play(demo, "BfDeBfa");
    if (style === "picture") await demo.page.waitForTimeout(REPLAY_MS);
    await save(style, board);
  }
}

async function games(demo: DemoPage): Promise<void> {
  await save("finished", await playOut(demo));
  await demo.use("review");
  await demo.controls("explain-review").waitFor();
  await save("review", demo.last);
  await challenge(demo, "seeds:7 clock:10+5 rated:false");
  await accept(demo);
  await play(demo, "BaCbDcE");
  await save("crowded", messageWith(demo, "sow"));
  await demo.become("Player Two");
  await demo.use("more");
  await save("more", demo.page.locator("article.private").last());
  await demo.use("own");
  await save("own", demo.page.locator("article.private").last());
}

async function commands(demo: DemoPage): Promise<void> {
  for (const name of ["games", "lobby", "leaderboard", "profile", "rules", "puzzle", "help", "preferences"]) {
    await demo.type(`/kalah ${name}`);
    await save(name, demo.last);
  }
}

/** Opens a tournament and starts it early. `views` are the actions that lead on from its message. */
async function tournament(demo: DemoPage, format: string, views: readonly string[]): Promise<void> {
  const { page } = demo;
  const reply = page.locator("article.private").last();
  await demo.become("Player One");
  await demo.type(`/kalah tournament format:${format} start:in 2 hours`);
  const message = await demo.pin(messageWith(demo, "join"));
  await save(`${format}-open`, message);
  for (const name of ["Four", "Three", "Two", "One"]) {
    await demo.become(`Player ${name}`);
    await demo.use("join");
  }
  await demo.use("manage");
  await save(`${format}-manage`, reply);
  await demo.controls("edit").last().click();
  await page.getByRole("dialog").screenshot({ path: join(folder, `${format}-form.png`) });
  await page.keyboard.press("Escape");
  await demo.use("start");
  await demo.use("start-sure");
  await message.locator(demo.controls("table")).waitFor();
  for (const view of views) {
    await demo.use(view);
    await save(`${format}-${view}`, reply);
  }
}

await tourDemo(async (demo) => {
  await save("welcome", demo.last);
  for (const screens of [roles, styles, games, commands]) await screens(demo);
  await tournament(demo, "league", ["table", "crosstable"]);
  await tournament(demo, "arena", ["table", "pairings-of"]);
  await demo.page.screenshot({ path: join(folder, "page.png") });
});
console.log(`The screenshots are in ${folder}.`);
