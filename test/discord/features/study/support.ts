import { afterEach, beforeEach, vi } from "vitest";
import { Analyst } from "../../../../src/engine/analyst.js";
import { readBook } from "../../../../src/engine/book.js";
import { Budget } from "../../../../src/engine/budget.js";
import type { Engine } from "../../../../src/engine/pool.js";
import { studyPosition } from "../../../../src/engine/study.js";
import { useBot } from "../../../support/harness.js";

export const SMALL = "2,0,0,0,2,1/20/1,0,3,0,0,2/17 S";

/** The bot with an engine that counts nodes, in this thread. Each test begins with nothing remembered. */
export function useStudyBot() {
  const bot = useBot();
  const analyst = new Analyst(readBook(), new Budget((nodes) => nodes / 20));
  let pool: Engine;
  beforeEach(() => {
    pool = bot.club.engine;
    const study = vi.fn(async (task) => studyPosition(analyst, task));
    bot.club.engine = { study, choose: (task) => pool.choose(task), load: 0 };
  });
  afterEach(() => {
    bot.club.engine = pool;
  });
  return bot;
}
