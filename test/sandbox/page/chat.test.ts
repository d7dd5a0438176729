import { describe, expect, it } from "vitest";
import { withoutBrowser } from "../../support/browser.js";
import { text, v2 } from "../../support/components.js";
import { channel, demo, post, usePage, world } from "./support.js";

describe.skipIf(withoutBrowser)("chat in the demo", () => {
  usePage();

  it("is its author's plain text for everybody, and buries what the bot has posted", async () => {
    const board = await post(v2(text("A board")));
    const line = `**hi** <img src=x> <@${world.bot.id}>`;
    await demo.become("Player Two");
    await demo.type(line);
    await demo.become("Player Three");
    expect(await demo.last.locator(".author strong, .content").allTextContents()).toEqual([
      "Player Two",
      line,
    ]);
    expect(await demo.last.locator(".line *").count()).toBe(0);
    const said = world.visible(channel().id).at(-1);
    expect([channel().lastMessageId, world.messagesUnder(board), world.pushes]).toEqual([said.id, 1, []]);
    expect(world.messageJson(said)).toMatchObject({ author: { global_name: "Player Two" }, content: "" });
  });
});
