export interface Clock {
  readonly clockMs: number;
  /** Null when `clockMs` is for each turn rather than for the whole game. */
  readonly incrementMs: number | null;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Whether the players are expected to come and go, and not to sit through the tournament. */
export function isCorrespondence({ clockMs, incrementMs }: Clock): boolean {
  return incrementMs === null && clockMs >= HOUR;
}
