import { describe, expect, it } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../../src/club/club.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, houses, labels } from "../../../support/player.js";

const bot = useBot();
const movesOf = async (board) => (await bot.record(board)).moves;

/** The notices in a channel, as whom each pinged and its text. */
async function noticesIn(channel) {
  await bot.pass(SECOND);
  const notices = bot
    .posted(channel)
    .filter(({ content }) => /is over|offered you|asked to take/.test(content));
  return notices.map(({ notified, content }) => [notified, content]);
}

describe("a takeback", () => {
  it("needs the opponent, undoes the reply too, and happens once", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false"), "AaFb");
    await table.one.more(board, "Take back");
    expect(board.content).toContain("**One** asks to take back **F**. That also undoes **Two**'s **b**.");
    expect(await table.one.click(board, "Allow")).toMatchObject(privateTo(table.one, /your own request/));
    expect(await table.three.click(board, "Allow")).toMatchObject(privateTo(table.three, /not playing/));
    const allow = control(board, "Allow").custom_id;
    await Promise.all([table.two.send(board, allow), table.two.send(board, allow)]);
    expect([await movesOf(board), board.content.includes("asks")]).toEqual(["Aa", false]);
    expect(board.content).toContain("Taken back: **F, b**");
    expect((await bot.play(table, board, "F")).content).not.toContain("Taken back");
  });

  it("lapses with a move, and is not for rated games or somebody who has not moved", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false"), "A");
    expect(await table.two.send(board, `takeback:${gameIdOf(board)}:1`)).toMatchObject(
      privateTo(table.two, /no move to take back/),
    );
    await table.one.more(board, "Take back");
    await bot.play(table, board, "a");
    expect(await table.two.send(board, `takeback-accept:${gameIdOf(board)}:2`)).toMatchObject(
      privateTo(table.two, /Nobody is asking/),
    );
    const rated = await bot.play(table, await bot.game(table), "Aa");
    expect(labels(await table.one.click(rated, "More"))).not.toContain("Take back");
    expect(await table.one.send(rated, `takeback:${gameIdOf(rated)}:2`)).toMatchObject(
      privateTo(table.one, /only for unrated/),
    );
  });

  it("gives no time back, and takes the increment with it", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false clock:5+20"), "AaF");
    expect(board.content).toContain("🔵\u00a05:20");
    await bot.pass(MINUTE);
    await table.one.more(board, "Take back");
    await table.two.click(board, "Allow");
    expect(board.content).toMatch(/\*\*One\*\*'s turn.*🔵 under 5 minutes.*🔴\s4:00/s);
  });

  it("starts the alerts afresh, also inside one turn", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false"), "AaB");
    const alerts = () =>
      bot.posted(table.channel).flatMap(({ content }) => /your move|your time/.exec(content) ?? []);
    await table.one.more(board, "Take back");
    await bot.pass(0.9 * DAY);
    expect(alerts()).toEqual(["your time"]);
    await table.two.click(board, "Allow");
    await bot.pass(5 * MINUTE);
    expect(alerts()).toEqual(["your move"]);
  });
});

describe("confirming moves", () => {
  async function careful(options) {
    const table = bot.server();
    await table.one.click(await table.one.type("/kalah preferences"), "Confirm my moves");
    return { ...table, board: await bot.game(table, options) };
  }

  it("shows the result to the mover alone, and plays it once confirmed", async () => {
    const { one, two, board } = await careful();
    const shared = board.content;
    const preview = await one.click(board, "F");
    await bot.pass(10 * SECOND);
    expect(preview).toMatchObject(privateTo(one, /Not played yet.*F: sows 4, up to 🔴\sc · store \+1/s));
    expect([labels(preview).slice(5), houses(preview)]).toEqual([["F · 0", "Confirm", "Never mind"], []]);
    expect([await movesOf(board), board.content]).toEqual(["", shared]);
    await one.click(await one.click(preview, "Never mind"), "C");
    const confirm = control(preview, "Confirm").custom_id;
    await Promise.all([one.send(preview, confirm), one.send(preview, confirm)]);
    expect(await movesOf(board)).toBe("C");
    await one.click(await one.type("/kalah move f"), "Confirm");
    await bot.settle();
    await two.click(board, "a");
    expect(await movesOf(board)).toBe("CFa");
  });

  it("gives way to the result if the game ends meanwhile", async () => {
    const { one, two, board } = await careful();
    const preview = await one.click(board, "F");
    await two.click(board, "Quit game");
    await bot.settle();
    expect(preview.content).toContain("**Two** cancelled the game");
  });

  it("shows a draw offer that the move would turn down", async () => {
    const { one, two, board } = await careful();
    await one.click(await one.click(board, "A"), "Confirm");
    await bot.settle();
    await two.click(board, "a");
    await two.more(board, "Offer draw");
    expect((await one.click(board, "F")).content).toContain(
      "**Two** offers a draw.\nPlaying this move says no",
    );
  });

  it("is left out of fast games", async () => {
    const { one, board } = await careful("clock:5+3");
    expect(await movesOf(await one.click(board, "F"))).toBe("F");
  });
});

describe("a slow game", () => {
  it("tells the other player of a draw offer, a takeback request and the end, once each", async () => {
    const table = bot.server();
    const { one, two, channel } = table;
    const board = await bot.play(table, await bot.game(table, "rated:false"), "Aa");
    await one.more(board, "Offer draw");
    await bot.pass(SECOND);
    expect(await noticesIn(channel)).toEqual([
      [[two.id], expect.stringContaining("**One** offered you a draw")],
    ]);
    await two.click(board, "Decline");
    await two.more(board, "Take back");
    expect(await noticesIn(channel)).toEqual([
      [[one.id], expect.stringContaining("**Two** asked to take back")],
    ]);
    await one.click(board, "Allow");
    await two.click(board, "a");
    await one.more(board, "Offer draw");
    await bot.pass(3 * MINUTE);
    await two.click(board, "Accept draw");
    await bot.pass(10 * MINUTE);
    expect(await noticesIn(channel)).toEqual([
      [[one.id], expect.stringMatching(/against \*\*Two\*\* is over.*\n🤝 A draw was agreed\./)],
    ]);
  });

  it("tells both of a loss on time, each where they want it", async () => {
    const table = bot.server();
    await table.one.click(await table.one.type("/kalah preferences"), "Alerts", ["dm"]);
    await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(DAY);
    const told = (player) => [[[player.id], expect.stringContaining("**One** ran out of time")]];
    expect(await noticesIn(table.channel)).toEqual(told(table.two));
    expect(await noticesIn(bot.world.directChannel(table.one.id))).toEqual(told(table.one));
  });

  it("is the only kind that does, and tells nobody who wants no alerts", async () => {
    const table = bot.server();
    await bot.win(table, "clock:5+3");
    await table.one.click(await table.one.type("/kalah preferences"), "Alerts", ["none"]);
    await bot.win(table);
    expect(await noticesIn(table.channel)).toEqual([]);
  });
});
