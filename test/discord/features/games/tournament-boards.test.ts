import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { entrantOf } from "../../../../src/club/tournaments/entries.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { gameOf, startEvent } from "./events.js";

const bot = useBot();
/** One turn outlasts the league, so that nobody has to keep moving. */
const OUTLASTED = { lengthMs: 7 * DAY, clockMs: 21 * DAY };

async function game(options, change = {}) {
  const { one, two, three, channel } = bot.server();
  const event = await startEvent(bot, three, [one, two], options, change);
  return { ...(await gameOf(bot, [one, two])), channel, event };
}

describe("a tournament's board", () => {
  it.each([
    ["swiss clock:5+3", "Tournament round 1"],
    ["arena clock:5+3", "Arena game"],
    ["league clock:1d", "League game"],
  ])("in a %s says what it is, and what each first move's deadline means", async (options, kind) => {
    const { board, ...table } = await game(`format:${options}`);
    expect(board.content).toContain(`-# ${kind}`);
    const isLeague = kind === "League game";
    for (const move of "Aa") {
      expect(board.content).toMatch(
        isLeague ? /Start or lose <t:\d+:R>/ : /Start in under \d minutes?, or lose/,
      );
      await bot.play(table, board, move);
    }
    expect(board.content).toMatch(isLeague ? /Time's up <t:\d+:R>/ : /🔵 under 5 minutes/);
  });

  it.each([
    ["", "did not turn up"],
    ["C", "ran out of time"],
  ])("tells a forfeit after the moves '%s' as it was", async (moves, sentence) => {
    const { board, ...table } = await game("format:swiss clock:5+3 rated:true seeds:4");
    await bot.play(table, board, moves);
    await bot.pass(6 * MINUTE);
    expect(board.content).toContain(`**${table.one.user.name}** ${sentence}.`);
    expect(board.content).toContain("No rating changes.");
    expect((await table.one.click(board, "More")).content).toContain("Unrated");
  });

  it("says that resigning before both have moved changes no rating", async () => {
    const { board, one } = await game("format:swiss clock:5+3 rated:true");
    await bot.resign(one, board);
    expect(board.content).toMatch(/resigned.*No rating changes/s);
  });

  it("in an arena offers the standings and a pause once it is finished", async () => {
    const { board, event, ...table } = await game("format:arena clock:5+3");
    await bot.resign(table.two, await bot.play(table, board, "Aa"));
    expect(labels(board)).toEqual(["Standings", "Pause", "More"]);
    await table.two.click(board, "Pause");
    await bot.pass(10 * SECOND);
    const tournament = await loadTournament(bot.db, event.id);
    expect([entrantOf(tournament, table.two.id).status, tournament.games.length]).toEqual(["paused", 1]);
    expect(board.content).toContain("resigned.");
  });

  it("gives the stores that decided a league game at the end date, also in the history", async () => {
    const { board, ...table } = await game("format:league clock:1d rated:true seeds:4", OUTLASTED);
    await bot.play(table, board, "Fa");
    await bot.pass(7 * DAY);
    expect(board.content).toContain("A draw, 1–\u20600.\nThe league is over, so a lead of 5 seeds");
    expect((await table.one.click(board, "More")).content).toContain("Unrated");
    expect((await table.two.type("/kalah history")).content).toContain("0–\u20601 (decided by");
  });

  it("reminds of a first turn by the no-show limit, and not by a longer clock", async () => {
    const { channel } = await game("format:swiss clock:7d");
    const reminders = () =>
      bot.posted(channel).filter(({ content }) => content.includes("your time against"));
    await bot.pass(19 * HOUR);
    expect(reminders()).toHaveLength(0);
    await bot.pass(12 * MINUTE + SECOND);
    expect(reminders()).toHaveLength(1);
  });
});
