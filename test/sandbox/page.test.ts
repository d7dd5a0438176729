import { createCanvas, GifEncoder } from "@napi-rs/canvas";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { Demo } from "../../src/sandbox/demo.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import { DemoPage, launchBrowser, withoutBrowser } from "../support/browser.js";
import { button, container, file, gallery, row, section, text, v2 } from "../support/components.js";

// The page without the bot: each test posts and edits messages itself.

const NOON = Date.parse("2030-05-15T12:00:00Z") / 1000;
let [browser, standIn, world, server, page, demo, now, problems] = [];

const channel = () => [...world.channels.values()][0];
const reader = () => [...world.users.values()].find(({ name }) => name === "Player One");
const article = ({ id }) => page.locator(`article[data-id="${id}"]`);
const named = (name) => page.getByRole("button", { name, exact: true });
const lines = (count, word = "Line") =>
  text(Array.from({ length: count }, (_, at) => `${word} ${at}`).join("\n"));
const box = (locator) => locator.boundingBox();
const focused = () =>
  page.evaluate(() => `${document.activeElement.localName} ${document.activeElement.textContent}`);
const announced = () => page.locator("#announcements p").allTextContents();

/** Without a body, it posts a placeholder. */
async function post(body, { files = [], forReader = false } = {}) {
  const askedBy = forReader ? { userId: reader().id, command: null } : null;
  const message = world.post(channel().id, { onlyFor: null, askedBy }, body && { body, files });
  await article(message).waitFor();
  return message;
}

async function redraw(message, change) {
  const old = await article(message).elementHandle();
  change();
  await page.waitForFunction((element) => !element.isConnected, old);
}
const edit = (message, body) => redraw(message, () => world.edit(message, { body, files: [] }));

/** Whether all of a message is within the list's view. */
async function isShown(message) {
  const [inner, outer] = [await box(article(message)), await box(page.locator("main"))];
  return inner.y > outer.y - 1 && inner.y + inner.height < outer.y + outer.height + 1;
}

function png(width, height) {
  return createCanvas(width, height).toBuffer("image/png");
}
function gif(width, height) {
  const encoder = new GifEncoder(width, height);
  encoder.addFrame(new Uint8Array(width * height * 4), width, height);
  return encoder.finish();
}
const attach = (name, bytes) => ({ name, base64: bytes.toString("base64") });

describe.skipIf(withoutBrowser)("the demo page", () => {
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());
  beforeEach(async () => {
    [now, problems] = [NOON * 1000, []];
    standIn = await StandIn.start({ now: () => now });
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

  describe("members and roles", () => {
    const role = (name) => world.guild(channel().guildId).roles.find((each) => each.name === name);
    const second = () => [...world.users.values()].find(({ name }) => name === "Player Two");

    it("names a mentioned role, and sends the one that is picked", async () => {
      const menu = {
        type: 6,
        custom_id: "pick",
        placeholder: "Role",
        default_values: [{ id: role("Pings").id }],
      };
      const message = await post(v2(text(`<@&${role("Pings").id}>`), { type: 1, components: [menu] }));
      expect(await article(message).locator(".mention").textContent()).toBe("@Pings");
      expect(await page.getByRole("combobox").inputValue()).toBe(role("Pings").id);
      const dispatch = vi.spyOn(standIn.gateway, "dispatch");
      await page.getByRole("combobox").selectOption({ label: "@Champion" });
      await expect
        .poll(() => dispatch.mock.lastCall?.[2].data.resolved.roles)
        .toMatchObject({ [role("Champion").id]: { name: "Champion" } });
    });

    it("lists each member's roles as they change", async () => {
      await named("Members").click();
      world.setRole(channel().guildId, second().id, role("Champion").id, true);
      await page.getByRole("group", { name: "Player Two" }).getByText("Champion").waitFor();
      expect(await page.locator(".role").allTextContents()).toEqual(["Moderator", "Champion"]);
    });

    it.each([
      ["a right-click on their tab", () => named("Player Two").click({ button: "right" })],
      ["a right-click on a mention", () => page.locator("article .mention").click({ button: "right" })],
      ["a long press", () => named("Player Two").dispatchEvent("pointerdown", { pointerType: "touch" })],
    ])("offers a member's commands on %s", async (_name, act) => {
      world.commands = [{ type: 2, name: "High Five" }];
      await post({ content: `<@${second().id}>` });
      const dispatch = vi.spyOn(standIn.gateway, "dispatch");
      await act();
      await named("High Five").click();
      await expect
        .poll(() => dispatch.mock.lastCall?.[2])
        .toMatchObject({ member: { user: { id: reader().id } }, data: { target_id: second().id } });
    });
  });

  describe("a form", () => {
    const input = (label, component, description) => ({
      type: 18,
      label,
      description,
      component: { type: 4, style: 1, custom_id: label, ...component },
    });
    const MODAL = {
      custom_id: "save",
      title: "[de] Turnier",
      components: [
        input("Name", { value: "<b>Cup</b>", max_length: 12 }, "Wide".repeat(25)),
        input("About", { style: 2, required: false, placeholder: "Anything" }),
        ...["A", "B", "C"].map((label) => input(label, { style: 2, required: false })),
      ],
    };
    const field = (name) => page.getByRole("textbox", { name, exact: true });
    const dialog = () => page.getByRole("dialog", { name: "[de] Turnier" });

    /** Plays the bot: a click gets the form. Returns the forms that are sent, which the test answers. */
    async function openForm() {
      const sent = [];
      vi.spyOn(standIn.gateway, "dispatch").mockImplementation((_guild, _event, interaction) => {
        if (interaction.type === 5) sent.push(interaction);
        else standIn.interactions.answer(interaction.token, 9, MODAL, []);
      });
      await post(v2(row("Edit")));
      await named("Edit").press("Enter");
      await dialog().waitFor();
      return sent;
    }

    it("is named, described and focused, and fits a small phone", async () => {
      await page.setViewportSize({ width: 320, height: 480 });
      await openForm();
      expect(
        await field("Name").evaluate((name) => ({
          value: name.value,
          focused: name === document.activeElement,
          hint: document.getElementById(name.getAttribute("aria-describedby")).textContent,
          language: name.closest("[lang]").lang,
        })),
      ).toEqual({ value: "<b>Cup</b>", focused: true, hint: "Wide".repeat(25), language: "de" });
      const { x, y, width, height } = await box(dialog());
      expect([x, width, y >= 0, y + height <= 480]).toEqual([8, 304, true, true]);
      expect(await dialog().evaluate((form) => form.scrollWidth - form.clientWidth)).toBe(0);
    });

    it("is sent once, when it is complete, and closes on the answer", async () => {
      const sent = await openForm();
      await field("Name").fill("");
      await named("Submit").click();
      await field("Name").pressSequentially("A very long name");
      await field("About").fill("Two\nlines");
      await named("Submit").dblclick();
      await expect.poll(() => sent.length).toBe(1);
      standIn.interactions.answer(sent[0].token, 7, v2(text("Saved"), row("Again")), []);
      await named("Again").waitFor();
      await dialog().waitFor({ state: "hidden" });
      const values = sent.map(({ data }) => data.components.map(({ component }) => component.value));
      expect(values).toEqual([["A very long ", "Two\nlines", "", "", ""]]);
      await expect.poll(focused).toBe("button Again");
    });

    it("keeps its text when the bot does not answer, and can be sent again", async () => {
      const sent = await openForm();
      await field("About").fill("Kept");
      await named("Submit").click();
      await dialog().getByText("This interaction failed.").waitFor();
      await named("Submit").click();
      await expect.poll(() => sent[1]?.data.components[1].component.value).toBe("Kept");
    });

    it.each([
      ["Escape", () => page.keyboard.press("Escape")],
      ["Cancel", () => named("Cancel").click()],
    ])("sends nothing on %s, and gives the focus back", async (_name, act) => {
      const sent = await openForm();
      await act();
      await dialog().waitFor({ state: "hidden" });
      expect([sent, await focused()]).toEqual([[], "button Edit"]);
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
      const board = (turn, tile) => v2(text(`Same\n<:${tile}:1>\n**${turn}** to move`), row(turn));
      const message = await post(board("South", "p4"));
      await edit(message, board("North", "p5"));
      expect(await announced()).toEqual(["Same", "South to move", "North to move"]);
      expect(await page.locator("[aria-live] article").count()).toBe(0);
    });

    it("leave out a countdown that ticks, and the log of a channel that is opened", async () => {
      const clock = `Ends <t:${NOON + 30}:R>`;
      const message = await post(v2(text(clock)));
      now += 10_000;
      await article(message).getByText("in 20 seconds").waitFor();
      now += 10_000;
      await edit(message, v2(text(`${clock}\nHurry`)));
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

  it("keeps the chosen person and channel on reload", async () => {
    await demo.become("Player Three");
    await named("@ Kalah").click();
    await page.getByRole("button", { name: "@ Kalah", pressed: true }).waitFor();
    await page.reload();
    await named("Player Three").waitFor();
    expect(await page.getByRole("button", { pressed: true }).allTextContents()).toEqual([
      "@ Kalah",
      "Player Three",
    ]);
  });
});
