import { describe, expect, it, vi } from "vitest";
import { withoutBrowser } from "../../support/browser.js";
import { button, container, file, gallery, row, section, text, v2 } from "../../support/components.js";
import {
  article,
  attach,
  box,
  channel,
  gif,
  NOON,
  named,
  page,
  png,
  post,
  server,
  standIn,
  usePage,
  world,
} from "./support.js";

describe.skipIf(withoutBrowser)("the demo page", () => {
  usePage();

  describe("drawing", () => {
    it("gives headings, their emoji and buttons Discord's sizes", async () => {
      const { id } = world.emojis.set("1", { id: "1", name: "pit", image: png(128, 128) }).get("1");
      const pit = `<:pit:${id}>`;
      const headings = text(`# ${pit}\n# 🌱\n## ${pit}\n### ${pit}\n${pit}`);
      const icon = { ...button("Sow"), emoji: { id, name: "pit" } };
      await post(v2(headings, row("A", "B"), { type: 1, components: [icon] }));
      const emoji = await Promise.all((await page.locator(".line .emoji").all()).map(box));
      expect(emoji.map(({ width }) => Math.round(width))).toEqual([33, 33, 28, 22, 22]);
      expect(emoji[1].y - emoji[0].y).toBeCloseTo(33 + 16, 0);
      const [a, b] = [await box(named("A")), await box(named("B"))];
      expect([a.width, a.height, b.x - a.x]).toEqual([60, 32, 68]);
      expect((await box(named("Sow").locator("img"))).width).toBe(19.25);
    });

    it("draws a nested tree within a phone's width, and sends its clicks", async () => {
      const long = "Wide ".repeat(16).trim();
      const tree = container(section(button("Side"), text("Beside")), { type: 14 }, row(long));
      const message = await post(v2({ ...tree, accent_color: 0x0000ff }, file("attachment://moves.txt")), {
        files: [attach("moves.txt", Buffer.from("CF")), attach("unnamed.png", png(9, 9))],
      });
      const style = await page
        .locator(".container")
        .evaluate((part) => getComputedStyle(part).borderLeftColor);
      expect(style).toBe("rgb(0, 0, 255)");
      expect((await box(named("Side"))).y).toBe((await box(article(message).getByText("Beside"))).y);
      expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(360);
      expect([await page.getByRole("separator").count(), await page.locator("img").count()]).toEqual([1, 0]);
      const href = await page.getByRole("link", { name: "moves.txt" }).getAttribute("href");
      expect(await (await fetch(server.url + href)).text()).toBe("CF");

      const dispatch = vi.spyOn(standIn.gateway, "dispatch");
      await named("Side").click();
      await expect.poll(() => dispatch.mock.lastCall?.[2].data.custom_id).toBe("Side");
    });

    it.each([
      ["board.png", png],
      ["board.gif", gif],
    ])("keeps room for %s at full width before it loads", async (name, draw) => {
      let release = () => {};
      const held = new Promise((resolve) => {
        release = resolve;
      });
      await page.route("**/files/*", (route) => held.then(() => route.continue()));
      await post(v2(gallery(name, "The board")), { files: [attach(name, draw(400, 300))] });
      const picture = page.getByAltText("The board");
      const before = await box(picture);
      expect(before).toMatchObject({ width: 288, height: 216 });
      release();
      await picture.evaluate((image) => image.decode());
      expect(await box(picture)).toEqual(before);
    });
  });

  it("shows the words of a masked link, which opens its channel", async () => {
    const { id, guildId } = world.addChannel("board", channel().guildId, { parentId: channel().id });
    const content = `[A \\[1\\] **B**](<https://discord.com/channels/${guildId}/${id}/1>) [far](https://example.com)`;
    const message = await post({ content });
    expect(await article(message).locator(".line").textContent()).toBe("A [1] B far");
    await article(message).getByRole("link").click();
    await page.getByRole("button", { name: "# board", pressed: true }).waitFor();
  });

  it.each([
    ["en", "in 5 minutes", "May"],
    ["eo", "post 5 minutoj", "Majo"],
    ["es", "dentro de 5 minutos", "mayo"],
    ["de", "in 5 Minuten", "Mai"],
    ["fr", "dans 5 minutes", "mai"],
    ["pt-BR", "em 5 minutos", "maio"],
  ])("words times in a message's language, %s", async (language, countdown, month) => {
    const message = await post({ content: `[${language}] <t:${NOON + 300}:R> <t:${NOON}:f>` });
    expect(await article(message).getAttribute("lang")).toBe(language);
    expect(await page.locator("#announcements > div").getAttribute("lang")).toBe(language);
    expect(await page.locator("time").allTextContents()).toEqual([countdown, expect.stringContaining(month)]);
  });
});
