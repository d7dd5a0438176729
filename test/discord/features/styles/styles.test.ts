import { beforeAll, describe, expect, it, vi } from "vitest";
import { handlers } from "../../../../src/discord/features/history/handlers.js";
import { Painter } from "../../../../src/discord/ui/picture/painter.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { flatten } from "../../../../src/sandbox/components.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, controls, houses, labels } from "../../../support/player.js";

const bot = useBot();
beforeAll(() => bot.bot.provideTiles());

const ROW = 1;
const rowsOf = ({ components }) =>
  components.filter(({ type }) => type === ROW).map((row) => row.components.map(({ label }) => label));
const altTextOf = ({ components }) => flatten(components).find(({ items }) => items)?.items[0].description;
function styleOf(message) {
  if (message.files.length > 0) return "picture";
  if (controls(message)[0].emoji) return "upright";
  return message.content.includes("\n-# <:") ? "compact" : "grid";
}

async function serverWith(style) {
  const table = bot.server();
  await table.manager.send(await table.manager.type("/kalah settings"), `set-style:${style}`);
  return table;
}

describe("a style", () => {
  it("is previewed before a manager saves it, and reaches a running game", async () => {
    const table = bot.server();
    const { manager } = table;
    const board = await bot.game(table);
    const panel = await manager.click(await manager.type("/kalah settings"), "Board style");
    for (const name of ["Compact", "Picture", "Grid", "Upright"])
      expect(styleOf(await manager.click(panel, name))).toBe(name.toLowerCase());
    expect(styleOf(await bot.play(table, board, "A"))).toBe("grid");
    expect(await table.one.send(panel, "set-style:picture")).toMatchObject(
      privateTo(table.one, /Manage Server/),
    );
    expect((await manager.click(panel, "Use this style")).content).toContain("Board style: Upright");
    expect(styleOf(await bot.play(table, board, "a"))).toBe("upright");
  });

  it.each(["challenge", "tournament"])("is the server's on a %s that shows its position", async (command) => {
    const { one } = await serverWith("compact");
    expect(styleOf(await one.type(`/kalah ${command} position:2,2,3,4,5,5/3/1,5,4,3,2,6/3 N`))).toBe(
      "compact",
    );
  });

  it("is a person's own on their boards and against the computer, and otherwise the server's", async () => {
    const table = await serverWith("compact");
    const { one, two } = table;
    const panel = await one.click(await one.type("/kalah preferences"), "Board style");
    await one.click(await one.click(panel, "Upright"), "Use this style");
    const board = await bot.game(table);
    const seen = [
      board,
      await one.more(board, "My board"),
      await two.more(board, "My board"),
      await one.type("/kalah play first:me"),
    ];
    expect(seen.map(styleOf)).toEqual(["compact", "upright", "compact", "upright"]);
    await one.click(await one.click(panel, "Board style"), "Follow the server");
    expect(styleOf(await one.click(seen[1], "Refresh"))).toBe("compact");
  });
});

describe("the upright board", () => {
  it("has facing houses side by side, lets only the mover's be played, and stays after the end", async () => {
    const table = await serverWith("upright");
    const board = await bot.play(table, await bot.game(table), "CF");
    expect(rowsOf(board).slice(0, 6).map(String)).toEqual([
      "A · 4,f · 4",
      "B · 4,e · 4",
      "C · 0,d · 5",
      "D · 5,c · 5",
      "E · 5,b · 5",
      "F · 0,a · 5",
    ]);
    expect(
      houses(board)
        .map(({ label }) => label[0])
        .join(""),
    ).toBe("fedcba");
    expect(await table.two.click(board, "A")).toMatchObject(privateTo(table.two, /grey house/));
    expect((await bot.record(board)).moves).toBe("CF");
    expect(control(board, "A").emoji.id).not.toBe(control(board, "C").emoji.id);
    await bot.resign(table.one, await bot.play(table, board, "a"));
    expect([labels(board).indexOf("Rematch"), houses(board)]).toEqual([12, []]);
  });

  it("has every house in the same place on North's own board, and says whose each column is", async () => {
    const table = await serverWith("upright");
    const board = await bot.play(table, await bot.game(table), "CF");
    const own = await table.two.more(board, "My board");
    expect(labels(own).slice(0, 12)).toEqual(labels(board).slice(0, 12));
    expect(own.content).toMatch(/^🔴 \*\*Two\*\* · right\n.*\n🔵 \*\*One\*\* · left\n/s);
  });

  it("keeps a waiting player's column in their colour on their own board", async () => {
    const table = await serverWith("upright");
    const own = await table.two.more(await bot.game(table), "My board");
    const RED = 4;
    expect([control(own, "a"), control(own, "A").style === RED]).toMatchObject([
      { style: RED, disabled: true },
      false,
    ]);
  });

  it("has each name at its own store under the pie rule", async () => {
    const table = await serverWith("upright");
    const board = await bot.play(table, await bot.game(table, "opening:pie"), "CF");
    await table.two.click(board, "Swap");
    expect(board.content).toMatch(/^🔴 \*\*One\*\* · right\n#.*\n#.*\n🔵 \*\*Two\*\* · left\n/);
  });
});

describe("the picture", () => {
  it.each([
    ["1d", "gif"],
    ["5+3", "png"],
  ])("with a clock of %s is a %s with alt text, at one call a move", async (clock, type) => {
    const table = await serverWith("picture");
    const board = await bot.game(table, `clock:${clock}`);
    await bot.settle();
    bot.requests.length = 0;
    await bot.play(table, board, "C");
    await bot.settle();
    expect(board.files.map(({ name }) => name.split(".").at(-1))).toEqual([type]);
    expect(altTextOf(board)).toMatch(/^South played C\n.*house C has 0/);
    expect(bot.requests.filter(({ path }) => path.includes("/interactions/"))).toHaveLength(1);
  });

  it("gives way to the grid if it cannot be drawn", async () => {
    const table = await serverWith("picture");
    const board = await bot.game(table);
    vi.spyOn(Painter.prototype, "board").mockRejectedValueOnce(new Error("Busy"));
    expect(styleOf(await bot.play(table, board, "A"))).toBe("grid");
    expect(styleOf(await bot.play(table, board, "a"))).toBe("picture");
  });

  it("shows a finished game as one animation, privately until it is shared", async () => {
    const table = bot.server();
    const { three } = table;
    const animation = await three.more(await bot.win(table), "Animation");
    expect(animation).toMatchObject({
      onlyFor: three.id,
      files: [{ name: expect.stringMatching(/\.gif$/) }],
    });
    const { files } = animation;
    const share = control(animation, "Share it here").custom_id;
    await Promise.all([three.send(animation, share), three.send(animation, share)]);
    expect(bot.posted(table.channel).filter((message) => message.files.length > 0)).toMatchObject([
      { onlyFor: null, files, content: expect.stringContaining("**One** wins") },
    ]);
    expect([animation.content, animation.files, labels(animation)]).toEqual([
      "The animation has been posted.",
      [],
      [],
    ]);
  });

  it("says that an animation was refused, and lets it be shared again", async () => {
    const table = bot.server();
    const animation = await table.one.more(await bot.win(table), "Animation");
    const pictures = () => bot.posted(table.channel).filter(({ files }) => files.length > 0);
    // The first request is the deferral.
    const faults = [undefined, { refuse: new ApiError(403, 50013, "Missing Permissions") }];
    bot.standIn.injectFault = () => faults.shift();
    await table.one.click(animation, "Share it here");
    expect(bot.world.visible(table.channel.id, table.one.id).at(-1)).toMatchObject(
      privateTo(table.one, /went wrong/),
    );
    expect(pictures()).toEqual([]);
    await table.one.click(animation, "Share it here");
    expect(pictures()).toHaveLength(1);
  });

  it("shares no animation where Discord would hide it", async () => {
    const { mode, view } = await handlers["animation-share"]({ repliesHidden: true }, "game");
    expect([mode, view({ t: TRANSLATORS.en }).content]).toEqual([
      "private",
      expect.stringContaining("Only you would see it"),
    ]);
  });

  it("is said to be missing on a host with no memory for it", async () => {
    await bot.bot.stop();
    await bot.connect({ painter: null });
    const table = await serverWith("picture");
    const board = await bot.win(table);
    expect(board.files).toEqual([]);
    expect(await table.one.more(board, "Animation")).toMatchObject(privateTo(table.one, /too little memory/));
    const panel = await table.manager.click(await table.manager.type("/kalah settings"), "Board style");
    expect(panel.content).toContain("too little memory");
  });
});
