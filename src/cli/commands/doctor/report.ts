import { adviceFor } from "../../runtime/advice.js";
import { Problem } from "../../runtime/problem.js";

export function explain(error: unknown): string {
  return adviceFor(error) ?? (error as Error).message;
}

/** Stops waiting for `work` after `ms`, since discord.js would wait through any number of short rate limits. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    const problem = new Problem(
      `No answer came within ${ms / 1000} s: check the network, and try again later.`,
    );
    timer = setTimeout(reject, ms, problem);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Prints a line for each check, and remembers whether any failed. */
export class Report {
  healthy = true;

  /** Prints the result of one check. `run` returns what it found, or throws an error that says what to fix. */
  async check(name: string, run: () => Promise<string>): Promise<void> {
    try {
      console.log(`ok    ${name}: ${await run()}`);
    } catch (error) {
      this.healthy = false;
      console.log(`MEND  ${name}: ${explain(error)}`);
    }
  }

  skip(names: readonly string[], reason: string): void {
    for (const name of names) console.log(`skip  ${name}: ${reason}`);
  }
}
