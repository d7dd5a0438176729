/** The fewest games in each of the two halves that are compared. */
const LEAST_HALF = 4;
export const GAMES_FOR_TREND = 2 * LEAST_HALF;
/** A smaller change in percent is not worth telling, however steady the games are. */
const LEAST_CHANGE = 3;

export interface Trend {
  readonly direction: "up" | "down" | "level";
  /** The average accuracy of each half, in whole percent. */
  readonly earlier: number;
  readonly recent: number;
}

function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values);
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
}

/** The value that Student's t passes by chance one time in twenty, to within 0.01 from 6 degrees of freedom. */
function criticalT(freedom: number): number {
  return 1.96 + 2.37 / freedom + 3.3 / freedom ** 2;
}

/** Compares the newer half of a player's accuracies, which come newest first, with the older. Null if they are too few. */
export function trendOf(accuracies: readonly number[]): Trend | null {
  const half = Math.floor(accuracies.length / 2);
  if (half < LEAST_HALF) return null;
  const [recent, earlier] = [accuracies.slice(0, half), accuracies.slice(-half)];
  const change = meanOf(recent) - meanOf(earlier);
  const noise = criticalT(2 * half - 2) * Math.sqrt((varianceOf(recent) + varianceOf(earlier)) / half);
  return {
    direction: Math.abs(change) < Math.max(noise, LEAST_CHANGE) ? "level" : change > 0 ? "up" : "down",
    earlier: Math.round(meanOf(earlier)),
    recent: Math.round(meanOf(recent)),
  };
}
