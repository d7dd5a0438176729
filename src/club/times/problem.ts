export interface StartTime {
  readonly at: number;
  /** The zone in which it was read, as luxon names it: "Europe/Berlin", "UTC" or "UTC+2". */
  readonly zone: string;
  /** Set if the text says that it repeats, as "every friday 8pm" does. */
  readonly weekly?: true;
}

/** One thing that an uncertain text may mean, with a text that means only that. */
export interface Meaning extends StartTime {
  readonly text: string;
}

export const TIME_CAUSES = [
  "unreadable",
  "wait-or-hour",
  "range",
  "bad-hour",
  "bad-offset",
  "which-zone",
  "which-season",
  "day-or-month",
  "which-day",
  "wrong-weekday",
  "am-or-pm",
  "which-midnight",
  "no-hour",
  "no-zone",
  "only-weekly",
  "skipped",
  "doubled",
  "past",
  "too-far",
] as const;
export type TimeCause = (typeof TIME_CAUSES)[number];

export interface TimeProblem {
  readonly cause: TimeCause;
  /** What may have been meant, as far as it could be a start. */
  readonly meanings: readonly Meaning[];
}

/** Every way to read a part of the text. Without a `doubt` there is exactly one. */
export interface Readings<T> {
  readonly all: readonly T[];
  readonly doubt?: TimeCause;
}

export function certain<T>(reading: T): Readings<T> {
  return { all: [reading] };
}

export function doubtful<T = never>(doubt: TimeCause, ...all: T[]): Readings<T> {
  return { all, doubt };
}

/** Goes on from each reading. The earliest doubt is the one reported. */
export function andThen<T, U>({ all, doubt }: Readings<T>, next: (reading: T) => Readings<U>): Readings<U> {
  const results = all.map(next);
  return {
    all: results.flatMap((each) => each.all),
    doubt: doubt ?? results.find((each) => each.doubt)?.doubt,
  };
}
