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
    expect(board.content).toContain(`-# ${kind} · `);
    const isLeague = kind === "League game";
    for (const move of "Aa") {
      expect(board.content).toMatch(
        isLeague ? /Forfeit <t:\d+:R> without a first move/ : /First move: under \d minutes?, or forfeit/,
      );
      await bot.play(table, board, move);
    }
    expect(board.content).toMatch(isLeague ? /Time runs out <t:\d+:R>/ : /South: under 5 minutes/);
  });

  it.each([
    ["", "did not turn up, and forfeits the game"],
    ["C", "ran out of time before both had moved, and forfeits the game"],
  ])("tells a forfeit after the moves '%s' as it was", async (moves, sentence) => {
    const { board, ...table } = await game("format:swiss clock:5+3 rated:true seeds:4");
    await bot.play(table, board, moves);
    await bot.pass(6 * MINUTE);
    expect(board.content).toContain(`**${table.one.user.name}** ${sentence}. No rating changes.`);
    expect(board.content).toContain("round 1 · Unrated");
  });

  it("says that resigning before both have moved changes no rating", async () => {
    const { board, one } = await game("format:swiss clock:5+3 rated:true");
    await bot.resign(one, board);
    expect(board.content).toContain("resigned before both had moved. No rating changes.");
  });

  it("in an arena offers the standings and a pause once it is finished", async () => {
    const { board, event, ...table } = await game("format:arena clock:5+3");
    await bot.resign(table.two, await bot.play(table, board, "Aa"));
    expect(labels(board)).toEqual(["Standings", "Pause", "Review", "Animation", "Last turn", "Rules"]);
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
    expect(board.content).toContain(
      "A draw, 1–0.\nThe league's end date came, so the stores decided: a lead of 5 seeds",
    );
    expect(board.content).toContain("League game · Unrated");
    expect((await table.two.type("/kalah history")).content).toContain("0–1 (decided by the stores)");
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
