const GRACE_MS = 8000;

/**
 * Runs a service until a signal, or until `run` fails, then undoes in reverse what `run` registered.
 * It is listening for signals from the first moment, so a stop during start-up is clean too.
 */
export async function untilStopped(
  run: (onStop: (undo: () => unknown) => void) => Promise<unknown>,
): Promise<void> {
  const undos: (() => unknown)[] = [];
  const signalled = new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
  try {
    await Promise.race([signalled, run((undo) => undos.push(undo)).then(() => signalled)]);
  } finally {
    // Nothing is lost by leaving early: whatever was under way is still due in the database.
    const patience = new Promise((resolve) => setTimeout(resolve, GRACE_MS));
    const undone = (async () => {
      for (const undo of undos.reverse()) await undo();
    })();
    await Promise.race([undone, patience]);
  }
}
