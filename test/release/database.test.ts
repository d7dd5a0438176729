import { describe, expect, it } from "vitest";
import { HOUR, MINUTE } from "../../src/club/club.js";
import { useBot } from "../support/harness.js";
import { houses, labels, Player } from "../support/player.js";
import { loadDiscord, loadDump, RELEASES, releaseFile } from "../support/releases.js";

describe.each(RELEASES)("a database of release %s, an hour after its bot stopped", (version) => {
  let scenes: ReturnType<typeof loadDiscord>;
  const bot = useBot({
    async prepare(harness, storage) {
      await loadDump(storage, releaseFile(version, "database.sql.gz"));
      scenes = loadDiscord(harness, version, HOUR);
    },
  });
  const posted = (name) => scenes.basics[name];
  const player = (nameOrId) => {
    const user = [...bot.world.users.values()].find(({ id, name }) => id === nameOrId || name === nameOrId);
    const channel = bot.world.channels.get(posted("running").channelId);
    return new Player(bot.standIn, user, channel, () => bot.bot.drain());
  };

  it("plays its running game to a rated end, from the ratings that it had", async () => {
    const [one, two, board] = [player("One"), player("Two"), posted("running")];
    const [, rating] = /\*\*(\d+)\??\*\*/.exec((await one.type("/kalah profile")).content);
    expect(Number(rating)).toBeGreaterThan(1500);
    await two.click(board, "Swap");
    expect(board.content).toMatch(/swapped/);
    await bot.playOut({ one: two, two: one }, board);
    expect(board.content).toContain(`**One** ${rating}\u00a0→`);
  });

  it("starts the game of its open challenge", async () => {
    const board = await player("Four").click(posted("challenge"), "Accept");
    expect(labels(await player("Three").click(board, "A"))).toContain("F · 7");
    expect(board.content).toContain("**Three** again!");
  });

  it("finishes the round under way, and then the tournament", async () => {
    const tournament = posted("tournament");
    const pairAt = ({ content }) => {
      const [one, two] = ["🔵", "🔴"].map((seat) =>
        player(new RegExp(`${seat} \\*\\*(\\w+)`).exec(content)[1]),
      );
      return { one, two };
    };
    await bot.pass(5000);
    for (const name of ["One", "Two", "Three", "Four"]) await player(name).click(tournament, "I'm here");
    await bot.pass(15 * MINUTE);
    await bot.pass(5000);
    expect(tournament.content).toContain("Round 1 of 2");
    await bot.playOut(pairAt(posted("tournamentBoard")), posted("tournamentBoard"));
    // The break, and then the boards, which are posted a little apart.
    for (const ms of [MINUTE, 5000]) await bot.pass(ms);
    expect(tournament.content).toContain("Round 2 of 2");
    const boards = bot.world.visible(tournament.channelId).filter((message) => houses(message).length > 0);
    expect(boards).toHaveLength(2);
    for (const board of boards)
      await bot.resign(pairAt(board).two, await bot.play(pairAt(board), board, "Aa"));
    await bot.pass(MINUTE);
    expect(tournament.content).toMatch(/wins the tournament.*🥇 \*\*\w+\*\* 2\n/s);
  });

  it("goes on with its computer game and its puzzle, and offers a rematch of its finished game", async () => {
    const board = await player("Three").click(posted("computer"), "F");
    await bot.pass(1000);
    expect(board.content).toContain("**Sprout** played");
    const puzzle = posted("puzzle");
    expect((await player("Four").send(puzzle, houses(puzzle)[0].custom_id)).content).toMatch(/✅|❌/);
    expect(labels(await player("Two").click(posted("finished"), "Rematch"))).toContain("Accept");
  });
});
