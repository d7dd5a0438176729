import { setTimeout as sleep } from "node:timers/promises";
import type { Running } from "../../test/support/process.js";
import { percentile, report, timed } from "../figures.js";
import { megabytes } from "../host/peak.js";
import type { Rig } from "./rig.js";

/** Runs `work` while people in other servers play rated games and read their leaderboard. A text that it returns is printed. */
export async function disturbing(
  rig: Rig,
  bot: Running,
  name: string,
  work: () => Promise<unknown>,
): Promise<void> {
  const answers: number[] = [];
  let peak = 0;
  let done = false;
  const pause = async (): Promise<boolean> => {
    peak = Math.max(peak, megabytes(bot.child.pid, "VmRSS"));
    await sleep(50);
    return !done;
  };
  const play = async (): Promise<void> => {
    while (!done) await rig.playGame(rig.pair(), pause, (ms) => answers.push(ms));
  };
  const read = async (): Promise<void> => {
    do answers.push((await timed(() => rig.pair()[0].type("/kalah leaderboard")))[1]);
    while (await pause());
  };
  const working = timed(work).finally(() => {
    done = true;
  });
  const [[outcome, ms]] = await Promise.all([working, play(), read()]);
  report`  ${name}: ${ms / 1000} s, ${peak} MB; ${answers.length} answers elsewhere, median ${percentile(answers, 0.5)} ms, p95 ${percentile(answers, 0.95)} ms, slowest ${percentile(answers, 1)} ms`;
  if (typeof outcome === "string") report`    ${outcome}`;
}
