import glicko2 from "glicko2-lite";

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

export type Score = 0 | 0.5 | 1;

// The settings are Lichess's.
export const NEW_RATING: Rating = { rating: 1500, deviation: 500, volatility: 0.09 };
const MIN_DEVIATION = 45;
const MAX_DEVIATION = 500;
const MAX_VOLATILITY = 0.1;
const TAU = 0.75;
const PERIODS_A_DAY = 0.21436;
const PROVISIONAL_DEVIATION = 110;

/** Rating points in one unit of Glicko-2's own scale. */
const SCALE = 173.7178;
const DAY_MS = 86_400_000;

/** Idle time widens the deviation. */
export function aged(rating: Rating, idleMs: number): Rating {
  return { ...rating, deviation: bounded(drift(rating, (Math.max(0, idleMs) / DAY_MS) * PERIODS_A_DAY)) };
}

export function isProvisional({ deviation }: Rating): boolean {
  return deviation >= PROVISIONAL_DEVIATION;
}

/**
 * The player's rating after one game. Both ratings come already aged.
 * `edge` is what the player's seat was worth in rating points; it moves only the expected score.
 */
export function rateGame(player: Rating, opponent: Rating, score: Score, edge: number): Rating {
  // The library lets a whole period pass in every call. Ageing has done that job, so take the period back.
  const next = glicko2(
    player.rating,
    drift(player, -1),
    player.volatility,
    [[opponent.rating - edge, opponent.deviation, score]],
    { tau: TAU },
  );
  return { rating: next.rating, deviation: bounded(next.rd), volatility: Math.min(next.vol, MAX_VOLATILITY) };
}

function drift({ deviation, volatility }: Rating, periods: number): number {
  return Math.sqrt(deviation ** 2 + periods * (volatility * SCALE) ** 2);
}

function bounded(deviation: number): number {
  return Math.min(MAX_DEVIATION, Math.max(MIN_DEVIATION, deviation));
}
