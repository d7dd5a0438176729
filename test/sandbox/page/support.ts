import { createCanvas, GifEncoder } from "@napi-rs/canvas";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { Demo } from "../../../src/sandbox/demo.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { DemoPage, launchBrowser } from "../../support/browser.js";
import { text } from "../../support/components.js";

// The page without the bot: each test posts and edits messages itself.

export const NOON = Date.parse("2030-05-15T12:00:00Z") / 1000;
let [browser, problems] = [];
export let [standIn, world, server, page, demo] = [];
export const clock = { now: 0 };

export const channel = () => [...world.channels.values()][0];
export const reader = () => [...world.users.values()].find(({ name }) => name === "Player One");
export const article = ({ id }) => page.locator(`article[data-id="${id}"]`);
export const named = (name) => page.getByRole("button", { name, exact: true });
export const lines = (count, word = "Line") =>
  text(Array.from({ length: count }, (_, at) => `${word} ${at}`).join("\n"));
export const box = (locator) => locator.boundingBox();
export const focused = () =>
  page.evaluate(() => `${document.activeElement.localName} ${document.activeElement.textContent}`);
export const announced = () => page.locator("#announcements p").allTextContents();

/** Without a body, it posts a placeholder. */
export async function post(body, { files = [], forReader = false } = {}) {
  const askedBy = forReader ? { userId: reader().id, command: null } : null;
  const message = world.post(channel().id, { onlyFor: null, askedBy }, body && { body, files });
  await article(message).waitFor();
  return message;
}

export async function redraw(message, change) {
  const old = await article(message).elementHandle();
  change();
  await page.waitForFunction((element) => !element.isConnected, old);
}
export const edit = (message, body) => redraw(message, () => world.edit(message, { body, files: [] }));

/** Whether all of a message is within the list's view. */
export async function isShown(message) {
  const [inner, outer] = [await box(article(message)), await box(page.locator("main"))];
  return inner.y > outer.y - 1 && inner.y + inner.height < outer.y + outer.height + 1;
}

export function png(width, height) {
  return createCanvas(width, height).toBuffer("image/png");
}
export function gif(width, height) {
  const encoder = new GifEncoder(width, height);
  encoder.addFrame(new Uint8Array(width * height * 4), width, height);
  return encoder.finish();
}
export const attach = (name, bytes) => ({ name, base64: bytes.toString("base64") });

/** Gives each test a fresh page, and fails it on any error there. */
export function usePage() {
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  beforeEach(async () => {
    [clock.now, problems] = [NOON * 1000, []];
    standIn = await StandIn.start({ now: () => clock.now });
    world = standIn.world;
    server = await Demo.start(standIn, 0, (words) => /^\[(.+?)\]/.exec(words)?.[1] ?? "en");
    page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    page.on("pageerror", (error) => problems.push(error.message));
    demo = new DemoPage(page);
    await page.goto(server.url);
    await named("Player One").waitFor();
  });
  afterEach(async () => {
    await page.close();
    await Promise.all([server.close(), standIn.close()]);
    expect(problems).toEqual([]);
  });
}
