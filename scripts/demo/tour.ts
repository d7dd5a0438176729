import { tmpdir } from "node:os";
import type { Locator } from "playwright-core";
import { DemoPage, launchBrowser } from "../../test/support/browser.js";
import { kalah } from "../../test/support/process.js";

export const PHONE_WIDTH = 360;

/** Starts the built demo, and opens it in Chromium at a phone's width for as long as `tour` runs. */
export async function tourDemo(tour: (demo: DemoPage) => Promise<void>): Promise<void> {
  const server = kalah(["demo", "--port", "0"], {}, tmpdir());
  try {
    const [url] = await server.says(/http:\S+/);
    const browser = await launchBrowser();
    try {
      const viewport = { width: PHONE_WIDTH, height: 1200 };
      const page = await browser.newPage({ viewport, deviceScaleFactor: 2 });
      await page.goto(url);
      await tour(new DemoPage(page));
    } finally {
      await browser.close();
    }
  } finally {
    await server.stop();
  }
}

/** The newest message that has a button or a menu for this action. */
export function messageWith(demo: DemoPage, action: string): Locator {
  return demo.page.locator("article", { has: demo.controls(action) }).last();
}

/** Player One challenges Player Two, and is to move first. */
export async function challenge(demo: DemoPage, options: string): Promise<void> {
  await demo.become("Player One");
  await demo.type(`/kalah challenge @Player Two first:me ${options}`);
  await demo.controls("accept").last().waitFor();
}

export async function accept(demo: DemoPage): Promise<void> {
  await demo.become("Player Two");
  const offer = await demo.pin(messageWith(demo, "accept"));
  await demo.use("accept");
  await playableHouses(offer).first().waitFor();
}

/** Plays on the newest board: capital letters as Player One, and small ones as Player Two. */
export async function play(demo: DemoPage, moves: string): Promise<void> {
  const board = await demo.pin(messageWith(demo, "sow"));
  for (const move of moves) {
    await demo.become(move < "a" ? "Player One" : "Player Two");
    await sow(board, move);
  }
}

/** The houses of a board that can be played now. */
export function playableHouses(board: Locator): Locator {
  return board.locator('button[data-id^="sow:"]:enabled', { hasText: " · " });
}

/** A house's id has the game's step in it, so the move is shown once that id is gone. */
export async function sow(board: Locator, move: string): Promise<void> {
  const house = playableHouses(board).and(board.page().locator(`[data-id$=":${move}"]`));
  const id = await house.getAttribute("data-id");
  await house.click();
  await board.locator(`[data-id="${id}"]`).waitFor({ state: "detached" });
}

/** Plays the newest board's game to its end, always from the last house, and returns that board. */
export async function playOut(demo: DemoPage): Promise<Locator> {
  const board = await demo.pin(messageWith(demo, "sow"));
  for (;;) {
    const moves = (await playableHouses(board).allInnerTexts()).map((label) => label.charAt(0));
    if (moves.length === 0) return board;
    await play(demo, moves.sort().at(-1) ?? "");
  }
}
