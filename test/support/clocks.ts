import { expect } from "vitest";
import { DAY, SECOND } from "../../src/club/club.js";
import { ApiError } from "../../src/sandbox/api-error.js";
import { control } from "./player.js";

const UNAVAILABLE = new ApiError(503, 0, "Service Unavailable");

/** For tests that break something while a game's clock runs. */
export function clockHelpers(bot) {
  /** The time of the player on turn, once the board is known to give a true limit or countdown for it. */
  async function secondsLeft(board) {
    const left = Math.floor((await bot.record(board)).deadline / 1000) - Math.floor(bot.time / 1000);
    const [, count, unit] = /under (\d+) (second|minute)/.exec(board.content) ?? [];
    if (!unit) expect(board.content).toContain(`<t:${left + Math.floor(bot.time / 1000)}:R>`);
    else expect(count * (unit === "minute" ? 60 : 1)).toBeGreaterThanOrEqual(left);
    return left;
  }

  /** Waits out the recess that a fast game gets after a long outage. */
  async function sitOutRecess(board, minutes) {
    expect(board.content).toContain("Break until");
    await bot.pass(minutes * 60 * SECOND);
  }

  function refuse(pattern, error = UNAVAILABLE) {
    bot.standIn.injectFault = ({ method, path }) =>
      pattern.test(`${method} ${path}`) ? { refuse: error } : undefined;
  }

  function mend() {
    bot.standIn.injectFault = () => undefined;
  }

  /** Lets time go by in the steps of a running bot, with nothing said of whether that is an outage. */
  async function live(seconds) {
    for (let passed = 0; passed < seconds; passed += 2) {
      bot.time += 2 * SECOND;
      await bot.settle();
    }
  }

  /** A click whose answer nobody waits for. */
  async function press(player, board, name) {
    const before = bot.requests.length;
    const { token } = bot.standIn.interactions.component(player.user, board, control(board, name).custom_id);
    await expect.poll(() => bot.requests.slice(before).some(({ path }) => path.includes(token))).toBe(true);
    await bot.settle();
  }

  /** A rated game in which `one` is on turn. Any game from an earlier test has ended. */
  async function running(clock = "0.5+0", traits = {}) {
    await bot.pass(3 * DAY);
    const table = bot.server(traits);
    const board = await bot.play(table, await bot.game(table, `clock:${clock}`), "Aa");
    await bot.settle();
    return { ...table, board };
  }

  async function expectLossAfter(board, seconds) {
    await bot.pass((seconds - 1) * SECOND);
    expect((await bot.record(board)).endedAt).toBeNull();
    await bot.pass(SECOND);
    expect(board.content).toContain("ran out of time");
  }

  return { secondsLeft, sitOutRecess, refuse, mend, live, press, running, expectLossAfter };
}
