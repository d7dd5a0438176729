import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const BROWSER_ARGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const browserPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** CI must have a browser, so its tests are never skipped there. */
export const withoutBrowser = !browserPath && !process.env.CI;

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: browserPath, args: BROWSER_ARGS });
}

/** The demo page, as somebody uses it. */
export class DemoPage {
  constructor(readonly page: Page) {}

  get last(): Locator {
    return this.page.locator("article").last();
  }

  async become(name: string): Promise<void> {
    await this.page.locator("#people button", { hasText: name }).click();
    await this.page.locator('#people [aria-pressed="true"]', { hasText: name }).waitFor();
  }

  async open(channel: string): Promise<void> {
    await this.page.locator("#channels button", { hasText: channel }).click();
    await this.page.locator('#channels [aria-pressed="true"]', { hasText: channel }).waitFor();
  }

  /** Picks an option of the newest menu with this placeholder. */
  pick(placeholder: string, label: string): Promise<void> {
    return this.waitForChange(async () => {
      await this.page.getByRole("combobox", { name: placeholder }).last().selectOption({ label });
    });
  }

  type(line: string): Promise<void> {
    return this.waitForChange(async () => {
      await this.page.fill("#line", line);
      await this.page.press("#line", "Enter");
    });
  }

  /** The newest button with this label. */
  click(label: string | RegExp): Promise<void> {
    return this.waitForChange(() =>
      this.page.locator("article").getByRole("button", { name: label }).last().click(),
    );
  }

  /** The buttons and menus whose id is this one, or begins with these fields. Unlike labels, ids never change. */
  controls(action: string): Locator {
    return this.page.locator(`:is(button, select):is([data-id="${action}"], [data-id^="${action}:"])`);
  }

  /** Presses the newest button of an action. */
  async use(action: string): Promise<void> {
    await this.controls(action).last().waitFor();
    await this.waitForChange(() => this.controls(action).last().click());
  }

  /** Picks an option, by its value, from the newest menu of an action. */
  async choose(action: string, value: string): Promise<void> {
    await this.controls(action).last().waitFor();
    await this.waitForChange(async () => void (await this.controls(action).last().selectOption({ value })));
  }

  /** Follows the message that `found` is now, whatever it becomes and whatever is posted after it. */
  async pin(found: Locator): Promise<Locator> {
    return this.page.locator(`article[data-id="${await found.getAttribute("data-id")}"]`);
  }

  /** Opens a form with the newest button of this label, and sends it with these texts, by their labels. */
  async fillIn(button: string | RegExp, texts: Record<string, string>): Promise<void> {
    await this.page.locator("article").getByRole("button", { name: button }).last().click();
    const form = this.page.getByRole("dialog");
    for (const [name, text] of Object.entries(texts)) await form.getByRole("textbox", { name }).fill(text);
    await this.waitForChange(() => form.getByRole("button", { name: "Submit" }).click());
  }

  private async waitForChange(act: () => Promise<void>): Promise<void> {
    const shown = (): Promise<string> =>
      this.page.locator("main").evaluate((main) => main.innerHTML.replace(/<time.*?<\/time>/g, ""));
    const before = await shown();
    await act();
    for (let tries = 0; (await shown()) === before; tries++) {
      if (tries > 1000) throw new Error(`Nothing happened. ${await this.page.textContent("#problem")}`);
      await this.page.waitForTimeout(20);
    }
  }
}
