import { describe, expect, it } from "vitest";
import { HOUR, MINUTE } from "../../../../src/club/club.js";
import { PAIR_CAP } from "../../../../src/club/games/stakes.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { FORMAT_NAMES, FORMATS } from "../../../../src/pairing/formats.js";
import { sum } from "../../../../src/pairing/tie-breaks.js";
import { classicUnlessNamed } from "../../../support/events.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot({ rateLimited: true });

async function openTournament(size, options) {
  const { channel, manager, three } = bot.server();
  const players = Array.from({ length: size }, (_, index) => bot.player(`P${index}`, channel));
  const message = await three.type(`/kalah tournament ${classicUnlessNamed(options)}`);
  const id = gameIdOf(message);
  for (const player of players) await player.click(message, "Join");
  const tableAt = ({ content }) => {
    const [one, two] = ["🔵", "🔴"].map(
      (seat) => players[new RegExp(`${seat} \\*\\*P(\\d+)`).exec(content)[1]],
    );
    return { one, two };
  };
  const open = () => bot.posted(channel).filter((board) => houses(board).length > 0);
  /** Lets the boards that are due be posted, one by one. */
  async function boards() {
    const running = async () =>
      (await loadTournament(bot.db, id)).games.filter(({ endReason }) => !endReason).length;
    await bot.settle();
    if ((await loadTournament(bot.db, id)).nextRoundAt) await bot.pass(MINUTE);
    while (open().length < (await running())) await bot.pass(1250);
    // Games take no simulated time, so let the channel's rate limit reset.
    await bot.pass(5000);
    return open();
  }
  /** The player with the lower number wins. */
  async function finishGame(board) {
    const table = tableAt(board);
    await bot.play(table, board, "Aa");
    await bot.resign(players.indexOf(table.one) < players.indexOf(table.two) ? table.two : table.one, board);
  }
  return {
    message,
    players,
    organiser: three,
    manager,
    boards,
    finishGame,
    tableAt,
    load: () => loadTournament(bot.db, id),
  };
}

describe.each(FORMAT_NAMES.filter((name) => FORMATS[name].length === null))("the format %s", (name) => {
  const format = FORMATS[name];

  it("runs five players to a winner, with its own length and scoring", async () => {
    const { message, organiser, boards, finishGame, load } = await openTournament(
      5,
      `format:${name} clock:30+0`,
    );
    await organiser.click(message, "Start");
    for (let posted = await boards(); posted.length > 0; posted = await boards())
      for (const board of posted) await finishGame(board);
    const { state, rounds, games, byes, table } = await load();
    expect([state, rounds]).toEqual(["finished", format.rounds(5, null)]);
    expect(sum(table.map(({ points }) => points))).toBe(games.length + byes.length);
    expect(message.content).toContain("**P0** wins the tournament");
  });

  it("takes a number of rounds, or says why not", async () => {
    const reply = await bot.server().one.type(`/kalah tournament format:${name} rounds:3`);
    expect(reply.content).toContain(format.takesRounds ? "3 rounds" : "leave out `rounds`");
  });
});

describe("a tournament", () => {
  it("runs 33 players through a Swiss with a restart in the middle and no organiser", async () => {
    const { message, players, boards, finishGame, tableAt, load } = await openTournament(
      33,
      "name:Spring **Open** start:1h rounds:5 clock:30+0 seeds:3",
    );
    await bot.pass(MINUTE);
    expect(message.content).toMatch(/Spring \\\*\\\*Open\\\*\\\*.*33 players have joined/s);
    await bot.pass(HOUR - MINUTE);
    for (let round = 1; round <= 5; round++) {
      const posted = await boards();
      expect(posted).toHaveLength(16);
      expect(message.content).toMatch(new RegExp(`Round ${round} of 5.*\\nNo opponent, \\+1: `));
      await bot.playOut(tableAt(posted[0]), posted[0]);
      for (const [index, board] of posted.slice(1).entries()) {
        if (round === 3 && index === 7) await bot.restart(MINUTE);
        await finishGame(board);
      }
    }
    await bot.pass(MINUTE);
    const { games, byes, table, state } = await load();
    expect([
      state,
      games.length,
      new Set(games.map(({ firstId, secondId }) => String([firstId, secondId].sort()))).size,
    ]).toEqual(["finished", 80, 80]);
    expect(new Set(byes.map(({ playerId }) => playerId)).size).toBe(5);
    expect(table.reduce((sum, { points }) => sum + points, 0)).toBe(85);
    expect(message.content).toMatch(new RegExp(`\\*\\*${table[0].name}\\*\\* wins the tournament`, "s"));
    expect(bot.requests.filter(({ refused, path }) => refused && path.endsWith("/messages"))).toEqual([]);
    expect(await players[32].click(message, "Standings")).toMatchObject(
      privateTo(players[32], /You: \d+\\\. \*\*P32\*\*.*Page 1 of 4/s),
    );
  });

  it("plays a double round robin, with seats exchanged", async () => {
    const { message, organiser, manager, boards, finishGame, load } = await openTournament(
      3,
      "format:round-robin twice:true clock:30+0",
    );
    await organiser.click(message, "Start");
    for (let posted = await boards(); posted.length > 0; posted = await boards()) {
      await finishGame(posted[0]);
      await bot.pass(2000);
    }
    const { games, table } = await load();
    expect(new Set(games.map(({ firstId, secondId }) => firstId + secondId)).size).toBe(6);
    expect(table.map(({ name, points }) => [name, points])).toEqual([
      ["P0", 4],
      ["P1", 2],
      ["P2", 0],
    ]);
    expect(labels(message)).toEqual(["Standings", "Pairings", "Rules"]);
    expect(bot.posted(organiser.channel).at(-1).content).toContain("**P0** wins the tournament");

    const panel = await manager.type("/kalah moderate");
    await manager.send(panel, `mod-void-all-sure:${table[0].playerId}`);
    await bot.settle();
    await bot.pass(MINUTE);
    expect(message.content).toContain("**P1** wins the tournament");
  });

  it("forfeits a no-show unrated, and pairs neither them nor a withdrawn player again", async () => {
    const { message, organiser, boards, finishGame, tableAt, load } = await openTournament(
      6,
      "rounds:2 clock:5+0",
    );
    await organiser.click(message, "Start");
    const [absent, ...others] = await boards();
    expect(labels(absent)).not.toContain("Quit game");
    for (const board of others) await finishGame(board);
    const leaver = tableAt(others[0]).one;
    const paused = await leaver.click(message, "Pause");
    await leaver.click(await leaver.click(paused, "Leave"), "Leave");
    await bot.pass(3 * MINUTE);
    expect(absent.content).toContain("did not turn up");
    expect(absent.content).not.toContain("📈");
    const seated = (await boards()).flatMap((board) => Object.values(tableAt(board)).map(({ id }) => id));
    expect(seated).toHaveLength(4);
    expect(seated.filter((id) => id === leaver.id || id === tableAt(absent).one.id)).toEqual([]);
    expect((await load()).entrants.filter(({ status }) => status !== "playing")).toHaveLength(2);
    await organiser.send(message, `call-off-sure:${gameIdOf(message)}`);
    for (const board of await boards()) await finishGame(board);
  });

  it("decides for each board of a round whether it is rated", async () => {
    const { message, players, organiser, load } = await openTournament(6, "rounds:1");
    const [one, two] = [players[0], players[3]];
    for (let game = 0; game < PAIR_CAP; game++)
      await bot.game(game % 2 ? { one, two } : { one: two, two: one });
    await organiser.click(message, "Start");
    const { games } = await load();
    const stakesOf = ({ id }) => games.find((game) => [game.firstId, game.secondId].includes(id)).stakes;
    expect(players.slice(0, 3).map(stakesOf)).toEqual(["pair-cap", "rated", "rated"]);
  });

  it("is started and called off only by those who may, and says why not", async () => {
    const { message, players, organiser, manager } = await openTournament(2, "");
    const [first, second] = players;
    expect(await first.click(message, "Join")).toMatchObject(privateTo(first, /You're in! Starts when/));
    for (const label of ["Start", "Manage"])
      expect(await first.click(message, label)).toMatchObject(privateTo(first, /Only the host/));
    await second.click(message, "Leave");
    expect(await organiser.click(message, "Start")).toMatchObject(privateTo(organiser, /at least two/));
    expect(await organiser.type("/kalah tournament start:whenever")).toMatchObject(
      privateTo(organiser, /cannot read/),
    );
    await manager.click(await manager.send(message, `call-off:${gameIdOf(message)}`), "Call off");
    await bot.settle();
    expect([message.content, labels(message)]).toEqual([expect.stringContaining("Called off"), []]);
  });

  it("is found again if its message is deleted, and is not started where its boards could not be posted", async () => {
    const { message, organiser } = await openTournament(2, "name:Lost");
    bot.world.remove(message.id);
    const reposted = await organiser.click(await organiser.type("/kalah games"), "🏆 Lost");
    expect(reposted).toMatchObject({
      onlyFor: null,
      content: expect.stringContaining("2 players have joined"),
    });
    organiser.channel.restriction = "no-permission";
    for (const reply of [
      await organiser.click(reposted, "Start"),
      await organiser.type("/kalah tournament"),
    ]) {
      expect(reply).toMatchObject(privateTo(organiser, /Send Messages/));
    }
  });

  it("takes no more than 128 entrants", async () => {
    const { load } = await openTournament(126, "");
    const { id, channelId, messageId } = await load();
    const late = Array.from({ length: 4 }, () => bot.player("Late", bot.world.channels.get(channelId)));
    const replies = await Promise.all(
      late.map((player) => player.send(bot.world.message(messageId), `join:${id}`)),
    );
    expect((await load()).entrants).toHaveLength(128);
    expect(replies.filter(({ content }) => content.includes("is full"))).toHaveLength(2);
  });
});
