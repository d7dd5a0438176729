import { describe, expect, it, vi } from "vitest";
import { withoutBrowser } from "../../support/browser.js";
import { row, text, v2 } from "../../support/components.js";
import { box, focused, named, page, post, standIn, usePage } from "./support.js";

describe.skipIf(withoutBrowser)("the demo page", () => {
  usePage();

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
});
