import { describe, expect, it } from "vitest";
import { withoutBrowser } from "../../support/browser.js";
import { button, row, text, v2 } from "../../support/components.js";
import {
  announced,
  article,
  box,
  clock,
  demo,
  edit,
  focused,
  isShown,
  lines,
  NOON,
  named,
  page,
  post,
  redraw,
  usePage,
  world,
} from "./support.js";

describe.skipIf(withoutBrowser)("the demo page", () => {
  usePage();

  describe("the focus", () => {
    const board = (step, disabled = false) =>
      v2(text(`Step ${step}`), row("Top"), {
        type: 1,
        components: [button(`A${step}`), { ...button(`B${step}`), disabled }, button(`C${step}`)],
      });

    it("stays at its place in an edited message, and waits there while the control is disabled", async () => {
      const message = await post(board(0));
      await named("B0").focus();
      await edit(message, board(1));
      expect(await focused()).toBe("button B1");
      await edit(message, board(2, true));
      expect(await focused()).toBe("span B2");
      await edit(message, board(3));
      expect(await focused()).toBe("button B3");
      await edit(message, board(4, true));
      await page.keyboard.press("Tab");
      expect(await focused()).toBe("button C4");
    });

    it("moves to the nearest control, then to the message, then to another message", async () => {
      await post(v2(text("Earlier")));
      const message = await post(board(0));
      await named("C0").focus();
      await edit(message, v2(row("Again", "Review")));
      expect(await focused()).toBe("button Review");
      await edit(message, v2(text("Over")));
      expect(await focused()).toMatch(/^article .*Over$/);
      await redraw(message, () => world.remove(message.id));
      expect(await focused()).toMatch(/^article .*Earlier$/);
    });

    it("is not disturbed by other messages", async () => {
      const other = await post(v2(text("Other")));
      await post(board(0));
      for (const name of ["B0", "Player Two"]) {
        await named(name).focus();
        await edit(other, v2(text(`Before ${name}`)));
        await post(v2(text(`After ${name}`)));
        expect(await focused()).toBe(`button ${name}`);
      }
    });
  });

  describe("announcements", () => {
    it("have a new message, and then only its changed lines", async () => {
      const board = (turn, tile) => v2(text(`Same\n<:${tile}:1>\n**${turn}**'s turn`), row(turn));
      const message = await post(board("South", "p4"));
      await edit(message, board("North", "p5"));
      expect(await announced()).toEqual(["Same", "South's turn", "North's turn"]);
      expect(await page.locator("[aria-live] article").count()).toBe(0);
    });

    it("leave out a countdown that ticks, and the log of a channel that is opened", async () => {
      const ends = `Ends <t:${NOON + 30}:R>`;
      const message = await post(v2(text(ends)));
      clock.now += 10_000;
      await article(message).getByText("in 20 seconds").waitFor();
      clock.now += 10_000;
      await edit(message, v2(text(`${ends}\nHurry`)));
      expect(await announced()).toEqual(["Ends in 30 seconds", "Hurry"]);
      await demo.become("Player Two");
      expect(await announced()).toEqual([]);
    });
  });

  describe("scrolling", () => {
    it("keeps buttons still when their message grows or shrinks below them, or another above them", async () => {
      const earlier = await post(v2(lines(20)), { forReader: true });
      const message = await post(v2(row("House"), lines(8)), { forReader: true });
      await named("House").focus();
      const start = await box(named("House"));
      for (const count of [12, 1, 8]) {
        await edit(message, v2(row("House"), lines(count)));
        expect(await box(named("House"))).toEqual(start);
      }
      await edit(earlier, v2(lines(25)));
      expect(await box(named("House"))).toEqual(start);
    });

    it("shows all of a long panel that turns to a shorter page", async () => {
      await post(v2(lines(40)));
      const panel = await post({ content: lines(40).content }, { forReader: true });
      await page.locator("main").evaluate((main) => main.scrollTo(0, main.scrollHeight));
      await edit(panel, { content: "Short" });
      expect(await isShown(panel)).toBe(true);
    });

    it("leaves a reader who has scrolled back, unless the new message answers them", async () => {
      await post(v2(lines(40)));
      expect(await isShown(await post(v2(lines(5))))).toBe(true);
      await page.locator("main").evaluate((main) => main.scrollTo(0, 0));
      expect(await isShown(await post(v2(lines(5))))).toBe(false);
      expect(await isShown(await post(v2(lines(5)), { forReader: true }))).toBe(true);
    });

    it.each([
      ["a placeholder", null],
      ["a legacy message", { content: "A challenge" }],
    ])("shows all of an answer that replaces %s", async (_name, body) => {
      await post(v2(lines(40)));
      const message = await post(body, { forReader: true });
      await edit(message, { ...v2(lines(15)), content: null });
      expect(await isShown(message)).toBe(true);
    });
  });
});
