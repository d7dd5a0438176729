import { afterEach, beforeEach, vi } from "vitest";
import { Analyst } from "../../../../src/engine/analyst.js";
import { readBook } from "../../../../src/engine/book.js";
import { Budget } from "../../../../src/engine/budget.js";
import { findLines } from "../../../../src/engine/lines.js";
import type { Engine } from "../../../../src/engine/pool.js";
import { studyPosition } from "../../../../src/engine/study.js";
import { useBot } from "../../../support/harness.js";

export const SMALL = "2,0,0,0,2,1/20/1,0,3,0,0,2/17 S";

/** The bot with an engine that counts nodes, in this thread. Each test begins with nothing remembered. */
export function useStudyBot() {
  const bot = useBot();
  const budget = new Budget((nodes) => nodes / 20);
  const analyst = new Analyst(readBook(), budget);
  let pool: Engine;
  beforeEach(() => {
    pool = bot.club.engine;
    const study = vi.fn(async (task) => studyPosition(analyst, task));
    const lines = vi.fn(async (task) => findLines(analyst, task, () => budget.now()));
    bot.club.engine = {
      study,
      lines,
      choose: (task) => pool.choose(task),
      hint: (task) => pool.hint(task),
      load: 0,
    };
  });
  afterEach(() => {
    bot.club.engine = pool;
  });
  return bot;
}
