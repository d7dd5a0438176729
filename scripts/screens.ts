// Prints the size of the ten most-seen screens on a phone, as the built demo shows them.
// npm run screens -- [--language de] [--pictures FOLDER] [--text]
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Locator } from "playwright-core";
import type { DemoPage } from "../test/support/browser.js";
import { countWords } from "../test/support/words.js";
import { beatComputer } from "./demo/beat-computer.js";
import { accept, challenge, messageWith, PHONE_WIDTH, play, playOut, tourDemo } from "./demo/tour.js";

const { language, pictures, text } = parseArgs({
  options: { language: { type: "string" }, pictures: { type: "string" }, text: { type: "boolean" } },
}).values;

const PEOPLE = ["One", "Two", "Three", "Four", "Five", "Six"].map((number) => `Player ${number}`);
const HOUSE_LABEL = /^[a-f] · \d+$/i;
/** A game against the computer is measured at the first turn after this many moves. */
const MID_GAME = 6;

interface Size {
  readonly words: number;
  /** Buttons and menus, apart from houses. */
  readonly buttons: number;
  readonly height: number;
}

const sizes = new Map<string, Size>();

async function measure(name: string, message: Locator): Promise<void> {
  await message.waitFor();
  await message.page().waitForLoadState("networkidle");
  const shown = (await message.locator(".content, .embed").allInnerTexts()).join("\n");
  const labels = await message.locator("button, select").allInnerTexts();
  sizes.set(name, {
    words: countWords(shown, PEOPLE),
    buttons: labels.filter((label) => !HOUSE_LABEL.test(label.trim())).length,
    height: Math.round((await message.boundingBox())?.height ?? 0),
  });
  if (text) console.log(`--- ${name}\n${shown.replace(/\n\s*\n/g, "\n")}\n[${labels.join("] [")}]\n`);
  if (pictures) await message.screenshot({ path: join(pictures, `${name}.png`) });
}

async function speak(demo: DemoPage, code: string): Promise<void> {
  await demo.type("/kalah settings");
  await demo.choose("set-language", code);
  for (const name of PEOPLE) {
    await demo.become(name);
    await demo.type("/kalah preferences");
    await demo.choose("pref-language", code);
  }
}

async function lobbyAndSeek(demo: DemoPage): Promise<void> {
  await demo.become("Player Three");
  await demo.type("/kalah lobby");
  await measure("lobby", messageWith(demo, "seek"));
  await demo.use("seek:blitz");
  await measure("seek", messageWith(demo, "cancel"));
  await demo.use("cancel");
}

async function betweenPeople(demo: DemoPage): Promise<void> {
  await challenge(demo, "preset:avalanche");
  await demo.use("terms");
  await measure("rules", demo.page.locator("article.private").last());
  await demo.use("cancel");
  await demo.controls("accept").waitFor({ state: "detached" });
  await challenge(demo, "clock:10+5");
  await measure("challenge", messageWith(demo, "accept"));
  await accept(demo);
  await play(demo, "BfDeBfa");
  await measure("board", messageWith(demo, "sow"));
  await measure("result", await playOut(demo));
  await demo.type("/kalah leaderboard");
  await measure("leaderboard", messageWith(demo, "ladder"));
}

/** Each try is another person's, so that the win is always a first game. */
async function againstComputer(demo: DemoPage): Promise<void> {
  for (const name of PEOPLE.toReversed()) {
    await demo.become(name);
    await demo.type("/kalah play level:1 first:me");
    const won = await beatComputer(demo, async (board, step) => {
      if (step >= MID_GAME && !sizes.has("computer-board")) await measure("computer-board", board);
    });
    if (won) return measure("computer-win", won);
  }
  throw new Error("Nobody beat level 1.");
}

async function tournament(demo: DemoPage): Promise<void> {
  await demo.become("Player One");
  await demo.type("/kalah tournament format:swiss start:in 2 hours");
  const message = await demo.pin(messageWith(demo, "join"));
  for (const name of PEOPLE.slice(0, 4)) {
    await demo.become(name);
    await demo.use("join");
    await message.getByText(name).first().waitFor();
  }
  await measure("tournament", message);
}

await tourDemo(async (demo) => {
  await demo.last.waitFor();
  if (language) await speak(demo, language);
  for (const screens of [lobbyAndSeek, betweenPeople, againstComputer, tournament]) await screens(demo);
});

const total = (key: keyof Size): number => [...sizes.values()].reduce((sum, size) => sum + size[key], 0);
console.log(`At ${PHONE_WIDTH} px, with heights in pixels:`);
console.table({
  ...Object.fromEntries(sizes),
  total: { words: total("words"), buttons: total("buttons"), height: total("height") },
});
