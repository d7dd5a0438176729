const GRACE_MS = 8000;

/**
 * Runs a service until a signal arrives or `run` fails, then runs the registered cleanups in reverse order.
 * Signals are handled from the start, so stopping during start-up is clean too.
 */
export async function untilStopped(
  run: (onStop: (cleanup: () => unknown) => void) => Promise<unknown>,
): Promise<void> {
  const cleanups: (() => unknown)[] = [];
  const signalled = new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
  try {
    await Promise.race([signalled, run((cleanup) => cleanups.push(cleanup)).then(() => signalled)]);
  } finally {
    // Exiting before the cleanups finish loses nothing: unfinished jobs are still due in the database.
    const timeout = new Promise((resolve) => setTimeout(resolve, GRACE_MS));
    const cleanedUp = (async () => {
      for (const cleanup of cleanups.reverse()) await cleanup();
    })();
    await Promise.race([cleanedUp, timeout]);
  }
}
