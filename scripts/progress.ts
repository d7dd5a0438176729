import { Presets, SingleBar } from "cli-progress";

/** Redraws in a terminal, and prints a line now and then into a log. */
export function progressBar(label: string, total: number): SingleBar {
  const format = `${label} {bar} {percentage}% · {duration_formatted}`;
  const bar = new SingleBar({ format, noTTYOutput: true, notTTYSchedule: 30_000 }, Presets.shades_classic);
  bar.start(total, 0);
  return bar;
}
