import glicko2 from "glicko2-lite";

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export type Score = 0 | 0.5 | 1;

// A newcomer's rating. This and the constants below are Lichess's settings.
export const NEW_RATING: Rating = { rating: 1500, deviation: 500, volatility: 0.09 };
const MIN_DEVIATION = 45;
const MAX_DEVIATION = 500;
const MAX_VOLATILITY = 0.1;
const TAU = 0.75;
const PERIODS_PER_DAY = 0.21436;
const PROVISIONAL_DEVIATION = 110;

/** Rating points in one unit of Glicko-2's own scale. */
export const SCALE = 173.7178;
const DAY_MS = 86_400_000;

/** Idle time widens the deviation. */
export function afterIdleTime(rating: Rating, idleMs: number): Rating {
  return {
    ...rating,
    deviation: clampDeviation(deviationAfter(rating, (Math.max(0, idleMs) / DAY_MS) * PERIODS_PER_DAY)),
  };
}

export function isProvisional({ deviation }: Rating): boolean {
  return deviation >= PROVISIONAL_DEVIATION;
}

/**
 * The player's rating after one game. Pass both ratings through `afterIdleTime` first.
 * `edge` is the player's first-move advantage in rating points, negative for the second player.
 * It changes only the expected score.
 */
export function rateGame(player: Rating, opponent: Rating, score: Score, edge: number): Rating {
  // The library adds one rating period of idle time in every call. `afterIdleTime` has counted the real time, so subtract one.
  const next = glicko2(
    player.rating,
    deviationAfter(player, -1),
    player.volatility,
    [[opponent.rating - edge, opponent.deviation, score]],
    { tau: TAU },
  );
  return {
    rating: next.rating,
    deviation: clampDeviation(next.rd),
    volatility: Math.min(next.vol, MAX_VOLATILITY),
  };
}

function deviationAfter({ deviation, volatility }: Rating, periods: number): number {
  return Math.sqrt(deviation ** 2 + periods * (volatility * SCALE) ** 2);
}

function clampDeviation(deviation: number): number {
  return Math.min(MAX_DEVIATION, Math.max(MIN_DEVIATION, deviation));
}
