import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { opened } from "./watched.js";

const bot = useBot();

async function started(names, options) {
  const event = await opened(bot, names, `clock:5+0 ${options}`);
  await event.start();
  const toldTo = ({ id }) =>
    bot
      .posted(event.channel)
      .filter(({ notified }) => notified.includes(id))
      .map(({ content }) => content)
      .join("\n");
  const asks = async (player) => (await player.send(event.message, `join:${event.id}`)).content;
  return { ...event, toldTo, asks };
}

describe("a player without an opponent", () => {
  it.each([
    ["", "you get 1 free point!", "No opponent, +1: **C**"],
    ["twice:true", "you get 2 free points!", "No opponent, +2: **C**"],
    ["format:round-robin", "Round 1 is your round off, for no points.", "Round off, no points: **A**"],
  ])("is told what the round is worth, once (%s)", async (options, told, listed) => {
    const { players, message, toldTo, asks, wait } = await started("ABC", options);
    await wait(MINUTE);
    const player = players[listed.at(-3)];
    const expected = new RegExp(`${told}.*\nNext: round 2, soon after round 1 is done`, "g");
    expect(toldTo(player).match(expected)).toHaveLength(1);
    expect(await asks(player)).toMatch(expected);
    expect(message.content).toContain(listed);
  });

  it("is told of the point for a second game that the opponent left before", async () => {
    const { players, message, boards, finish, wait, toldTo } = await started("ABCD", "twice:true");
    const [table] = await boards();
    await players[table.two.user.name].click(message, "Pause");
    await finish(table);
    await wait();
    expect(toldTo(table.one)).toContain("the second game's point is yours");
    expect(toldTo(table.two)).not.toContain("point is yours");
  });

  it("waits in an arena, and learns that the others are in games", async () => {
    const { players, message, boards, asks } = await started("ABC", "format:arena");
    const [{ one, two }] = await boards();
    const odd = Object.values(players).find((player) => player !== one && player !== two);
    expect(message.content).toContain(`Waiting for an opponent: **${odd.user.name}**`);
    expect(await asks(odd)).toContain("Waiting for an opponent: the others are in games.");
    expect((await odd.click(message, "Standings")).content).toContain("the others are in games");
  });

  it("waits in an arena for somebody who is in a game outside it", async () => {
    const event = await opened(bot, "AB", "format:arena clock:5+0");
    const { players, message, onlooker } = event;
    await bot.game({ ...event.server, one: onlooker, two: players.B }, "clock:10+0");
    await event.start();
    const asks = async (player) => (await player.send(message, `join:${event.id}`)).content;
    expect(message.content).toContain("Waiting for an opponent: **A**\nBusy in another game: **B**");
    expect(await asks(players.A)).toContain("the others are in games");
    expect(await asks(players.B)).toContain("Finish your other game first.");
  });
});

describe("a finished board", () => {
  async function nextFinished({ boards, finish, wait }) {
    const [table] = await boards();
    await finish(table);
    const { content } = table.board;
    await wait();
    return content;
  }

  it("says what the next round waits for, and that the last is the last", async () => {
    const event = await started("ABCD", "rounds:2");
    expect(await nextFinished(event)).toContain("Next: round 2, soon after round 1 is done.");
    await event.playRound();
    await event.wait(MINUTE);
    expect(await nextFinished(event)).toContain("Last round! The result comes after everybody finishes.");
  });

  it("announces a second game only after the first", async () => {
    const event = await started("ABC", "twice:true");
    expect(await nextFinished(event)).toContain("Next: a second game");
    expect(await nextFinished(event)).toContain("Next: round 2");
  });

  it("announces no second game against somebody who never came", async () => {
    const event = await started("ABC", "twice:true");
    const [{ board }] = await event.boards();
    await event.wait(3 * MINUTE);
    expect(board.content).toContain("Next: round 2");
  });

  it("promises an arena's next game only while one can start", async () => {
    const event = await started("AB", "format:arena length:10m");
    expect(await nextFinished(event)).toContain("Next game when an opponent is free");
    const [table] = await event.boards();
    await bot.play(table, table.board, "Aa");
    await event.wait(4 * MINUTE);
    await bot.play(table, table.board, "C");
    await event.wait(4 * MINUTE);
    await bot.resign(table.one, table.board);
    expect(table.board.content).toContain("No more games for you.");
  });

  it("promises nothing once the tournament is called off", async () => {
    const event = await started("ABCD", "");
    await event.organiser.send(event.message, `call-off-sure:${event.id}`);
    expect(await nextFinished(event)).not.toContain("Round 2");
  });
});

it.each(["swiss", "round-robin", "arena", "league"])(
  "the Rules of a %s open on at most 80 words, and lead to the rest",
  async (format) => {
    const twice = format === "arena" ? "" : "twice:true";
    const { message, onlooker } = await opened(bot, "", `format:${format} ${twice}`);
    const rules = await onlooker.click(message, "Rules");
    expect([rules.content, ...labels(rules)].join(" ").split(/\s+/).length).toBeLessThanOrEqual(80);
    expect((await onlooker.click(rules, "How to play")).content).toContain("store");
    expect((await onlooker.click(rules, "Details")).content).toContain("Equal points?");
    expect((await onlooker.click(rules, "Back")).content).toContain("first move");
  },
);
