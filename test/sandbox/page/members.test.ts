import { describe, expect, it, vi } from "vitest";
import { withoutBrowser } from "../../support/browser.js";
import { text, v2 } from "../../support/components.js";
import { article, channel, demo, named, page, post, reader, standIn, usePage, world } from "./support.js";

describe.skipIf(withoutBrowser)("the demo page", () => {
  usePage();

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
