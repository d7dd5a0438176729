const GRACE_MS = 8000;

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Lifetime {
  onStop(cleanup: () => unknown): void;
  /** Stops the service with this error. */
  fail(error: Error): void;
}

/**
 * Runs a service until a signal arrives or it fails, then runs the registered cleanups in reverse order.
 * Signals are handled from the start, so stopping during start-up is clean too.
 */
export async function untilStopped(run: (lifetime: Lifetime) => Promise<unknown>): Promise<void> {
  const cleanups: (() => unknown)[] = [];
  const errors: unknown[] = [];
  const keep = (error: unknown): void => void errors.push(error);
  await new Promise<void>((resolve, fail) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
    run({ onStop: (cleanup) => cleanups.push(cleanup), fail }).catch(fail);
  }).catch(keep);

  // Exiting before the cleanups finish loses nothing: unfinished jobs are still due in the database.
  const timeout = new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  const cleanedUp = (async () => {
    for (const cleanup of cleanups.reverse()) await Promise.resolve().then(cleanup).catch(keep);
  })();
  await Promise.race([cleanedUp, timeout]);
  // The first error is the cause, and may have made cleanups fail too.
  if (errors.length > 0) throw errors[0];
}
