import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { loadGame, runningGames } from "../../../../src/club/games/record.js";
import { advanceTournament } from "../../../../src/club/tournaments/advance.js";
import { joinTournament } from "../../../../src/club/tournaments/entries.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { playPastOpening } from "../../../support/events.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { startEvent } from "../games/events.js";
import { started } from "./started.js";
import { stamp } from "./watched.js";

const bot = useBot();
const pointsIn = async ({ load }) =>
  Object.fromEntries((await load()).table.map(({ name, points }) => [name, points]));

describe("an agreed draw in an arena", () => {
  it("gives nothing, early or late, and the board and the table say so", async () => {
    const event = await started(bot, "AB", "format:arena");
    const { message, players } = event;
    expect((await players.A.click(message, "Standings")).content).not.toContain("agreed");
    await event.playRound("AB", { draws: true });
    await event.wait(0);
    const [table] = await event.boards();
    await playPastOpening(bot, table);
    expect(table.board.content).not.toContain("arena points");
    await table.one.more(table.board, "Offer draw");
    expect(table.board.content).toContain("An agreed draw gives no arena points.");
    await table.two.click(table.board, "Accept draw");
    expect(await pointsIn(event)).toEqual({ A: 0, B: 0 });
    expect((await players.A.click(message, "Standings")).content).toContain("An agreed draw gives no");
    const pairings = await players.A.click(await players.A.click(message, "Standings"), "Pairings");
    expect(pairings.content.match(/0–\u20600 .* agreed draw, no points/g)).toHaveLength(2);
  });
});

describe("somebody who keeps resigning at once", () => {
  it("gives a walkover each time, is told once that they must wait, and is paired again afterwards", async () => {
    const event = await started(bot, "AB", "format:arena");
    const { B } = event.players;
    const told = () => bot.posted(event.channel).filter(({ content }) => content.includes("Cooldown"));
    for (const notices of [0, 1]) {
      const [table] = await event.boards();
      await bot.resign(B, await bot.play(table, table.board, "Aa"));
      await event.wait(0);
      expect(told()).toHaveLength(notices);
    }
    const until = (await event.load()).games[1].endedAt + 5 * MINUTE;
    expect((await B.click(told()[0], "Standings")).content).toContain(`again at ${stamp(until, "t")}`);
    await event.press("B", "pause");
    expect((await event.press("B", "join")).content).toContain(`again at ${stamp(until, "t")}`);
    await event.wait(4 * MINUTE);
    expect([await event.boards(), told().map(({ notified }) => notified)]).toEqual([[], [[B.id]]]);
    await event.wait(MINUTE);
    const [table] = await event.boards();
    await bot.resign(B, await bot.play(table, table.board, "Aa"));
    expect(await pointsIn(event)).toEqual({ A: 6, B: 0 });
  });
});

it("somebody who keeps letting their clock run out at once gives only walkovers, and must wait", async () => {
  const event = await started(bot, "AB", "format:arena clock:0.25+0");
  const { A } = event.players;
  for (let game = 0; game < 2; game++) {
    const [table] = await event.boards();
    await bot.play(table, table.board, table.one === A ? "AaC" : "Aa");
    await event.wait(MINUTE / 2);
    expect((await event.load()).games[game].endReason).toBe("time");
  }
  expect([await pointsIn(event), await event.boards()]).toEqual([{ A: 4, B: 0 }, []]);
});

describe("a game that is under way at an arena's end", () => {
  /** The second player is more than five seeds behind, and has stopped moving. */
  async function stalled(clock) {
    const event = await started(bot, "AB", `format:arena length:10m clock:${clock}`);
    const [table] = await event.boards();
    await bot.play(table, table.board, "AdBAcaF");
    const id = gameIdOf(table.board);
    return { ...event, ...table, record: () => loadGame(bot.db, id) };
  }

  it("is played out, rated, and decides the arena", async () => {
    const { wait, message, board, one, record } = await stalled("12+0");
    expect(board.content).not.toContain("the stores decide");
    await wait(10 * MINUTE);
    expect(message.content).toContain("**Time's up!** The last games still count.");
    await wait(2 * MINUTE);
    expect(await record()).toMatchObject({ endReason: "time", outcome: "first", stakes: "rated" });
    expect(message.content).toContain(`**${one.user.name}** wins the tournament`);
  });

  it("is decided by the stores after half an hour, not counting an outage", async () => {
    const { wait, load, board, record } = await stalled("59+0");
    expect(board.content).toContain("30 minutes after");
    await wait(20 * MINUTE);
    await bot.restart(3 * MINUTE);
    await wait(0);
    // The outage and its recess took eight minutes.
    await wait(24 * MINUTE);
    expect((await record()).endedAt).toBeNull();
    await wait(MINUTE);
    expect(await record()).toMatchObject({ endReason: "adjudicated", outcome: "first" });
    expect(board.content).toContain("The arena ended, so the stores");
    expect((await load()).state).toBe("finished");
  });
});

describe("an entrant who is in another game", () => {
  const countsFor = (players) =>
    Promise.all(players.map(async ({ id }) => (await runningGames(bot.db, id)).length));

  it("is left out of an arena until a fast one ends, and then paired at once", async () => {
    const table = bot.server();
    const { one, three, manager } = table;
    const board = await bot.play(table, await bot.game(table, "clock:10+0"), "Aa");
    const { id } = await startEvent(bot, manager, [one, three], "format:arena");
    await bot.pass(3 * MINUTE);
    const waiting = await loadTournament(bot.db, id);
    expect([waiting.games, waiting.entrants.map(({ status }) => status)]).toEqual([
      [],
      ["playing", "playing"],
    ]);
    await bot.resign(one, board);
    expect((await loadTournament(bot.db, id)).games).toHaveLength(1);
  });

  it("is paired beside a slow one", async () => {
    const table = bot.server();
    await bot.game(table, "clock:1d");
    await startEvent(bot, table.manager, [table.one, table.three], "format:arena");
    expect(await countsFor([table.one, table.three])).toEqual([2, 1]);
  });

  it("plays in two arenas by turns, even if both look at the same moment", async () => {
    const { one, two, three, manager } = bot.server();
    const ids = [];
    for (const opponent of [two, three])
      ids.push((await startEvent(bot, manager, [opponent], "format:arena")).id);
    for (const id of ids) await joinTournament(bot.club, id, one.person);
    await Promise.all(ids.map((id) => advanceTournament(bot.club, id)));
    await bot.pass(5 * SECOND);
    const [first, ...others] = await runningGames(bot.db, one.id);
    expect(others).toEqual([]);
    await bot.resign(one, bot.world.message(first.messageId));
    await bot.pass(5 * SECOND);
    const next = await runningGames(bot.db, one.id);
    expect(next.map(({ tournamentId }) => tournamentId)).toEqual(
      ids.filter((id) => id !== first.tournamentId),
    );
  });
});

describe("Pause after this game", () => {
  it.each(["rated:true", "rated:false"])(
    "with %s lets the game count, and offers the way back",
    async (rated) => {
      const event = await started(bot, "AB", `format:arena ${rated}`);
      const [{ one, two, board }] = await event.boards();
      // A second press has the same answer as the first.
      await one.more(board, "Pause after this game");
      const answer = await one.more(board, "Pause after this game");
      expect(answer).toMatchObject(privateTo(one, /You'll pause after this game/));
      const stranger = event.add("C").C;
      expect(await stranger.send(board, `pause:${(await bot.record(board)).tournamentId}`)).toMatchObject(
        privateTo(stranger, /not in this tournament/),
      );
      expect(labels(await stranger.click(board, "More"))).not.toContain("Pause after this game");
      await bot.resign(two, board);
      await event.wait(MINUTE);
      expect([await event.boards(), (await pointsIn(event))[one.user.name]]).toEqual([[], 2]);
      await one.click(answer, "Come back");
      await event.wait(0);
      expect(await event.boards()).toHaveLength(1);
    },
  );

  it("offers no way back once no new game can start", async () => {
    const event = await started(bot, "AB", "format:arena length:10m clock:9m");
    const [table] = await event.boards();
    await bot.play(table, table.board, "Aa");
    await event.wait(8 * MINUTE + 30 * SECOND);
    const answer = await table.one.more(table.board, "Pause after this game");
    expect(answer.content).toContain("No more games for you");
    expect(labels(answer)).not.toContain("Come back");
  });

  it("is on no board of a Swiss", async () => {
    const [{ board }] = await (await started(bot, "AB", "clock:5+3")).boards();
    expect(labels(board)).not.toContain("Pause after this game");
  });
});
