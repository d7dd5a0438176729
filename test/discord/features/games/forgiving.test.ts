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
    await table.one.click(board, "Take back");
    expect(board.content).toContain("**One** asks to take back");
    expect(await table.one.click(board, "Allow takeback")).toMatchObject(
      privateTo(table.one, /Only your opponent/),
    );
    expect(await table.three.click(board, "Allow takeback")).toMatchObject(
      privateTo(table.three, /not playing/),
    );
    const allow = control(board, "Allow takeback").custom_id;
    await Promise.all([table.two.send(board, allow), table.two.send(board, allow)]);
    expect([await movesOf(board), board.content.includes("asks")]).toEqual(["Aa", false]);
    expect(board.content).toContain("**One** took back a move");
    expect((await bot.play(table, board, "F")).content).not.toContain("took back");
  });

  it("lapses with a move, and is not for rated games or somebody who has not moved", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false"), "A");
    expect(await table.two.click(board, "Take back")).toMatchObject(
      privateTo(table.two, /no move to take back/),
    );
    await bot.play(table, await table.one.click(board, "Take back"), "a");
    expect(await table.two.send(board, `takeback-accept:${gameIdOf(board)}:2`)).toMatchObject(
      privateTo(table.two, /Nobody is asking/),
    );
    const rated = await bot.play(table, await bot.game(table), "Aa");
    expect(labels(rated)).not.toContain("Take back");
    expect(await table.one.send(rated, `takeback:${gameIdOf(rated)}:2`)).toMatchObject(
      privateTo(table.one, /only for unrated/),
    );
  });

  it("gives no time back, and takes the increment with it", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false clock:5+20"), "AaF");
    expect(board.content).toContain("South 5:20");
    await bot.pass(MINUTE);
    await table.two.click(await table.one.click(board, "Take back"), "Allow takeback");
    expect(board.content).toMatch(/\*\*One\*\* to move.*South: under 5 minutes.*North 4:00/s);
  });

  it("starts the alerts afresh, also inside one turn", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "rated:false"), "AaB");
    const alerts = () =>
      bot.posted(table.channel).flatMap(({ content }) => /your move|your time/.exec(content) ?? []);
    await table.one.click(board, "Take back");
    await bot.pass(0.9 * DAY);
    expect(alerts()).toEqual(["your time"]);
    await table.two.click(board, "Allow takeback");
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
    expect(preview).toMatchObject(privateTo(one, /Not played yet.*F: sows 4, up to North's c · store \+1/s));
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
    await two.click(board, "Abort");
    await bot.settle();
    expect(preview.content).toContain("**Two** aborted the game");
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
    await one.click(board, "Offer draw");
    await bot.settle();
    await two.click(board, "Take back");
    await bot.settle();
    expect(await noticesIn(channel)).toEqual([
      [[two.id], expect.stringContaining("**One** offered you a draw")],
      [[one.id], expect.stringContaining("**Two** asked to take back")],
    ]);
    await two.click(board, "Accept draw");
    await bot.pass(10 * MINUTE);
    expect(await noticesIn(channel)).toEqual([
      [[one.id], expect.stringMatching(/against \*\*Two\*\* is over.*\n🤝 A draw\.\n/)],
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

  it("tells the player who did not make the last move", async () => {
    const table = bot.server();
    const last = (await movesOf(await bot.playOut(table, await bot.game(table)))).at(-1);
    expect(await noticesIn(table.channel)).toMatchObject([
      [[(last < "a" ? table.two : table.one).id], expect.stringContaining("wins")],
    ]);
  });

  it("is the only kind that does, and tells nobody who wants no alerts", async () => {
    const table = bot.server();
    await bot.win(table, "clock:5+3");
    await table.one.click(await table.one.type("/kalah preferences"), "Alerts", ["none"]);
    await bot.win(table);
    expect(await noticesIn(table.channel)).toEqual([]);
  });
});
