import { adviceFor } from "../../runtime/advice.js";
import { Problem } from "../../runtime/problem.js";

export function explain(error: unknown): string {
  return adviceFor(error) ?? (error as Error).message;
}

/** Stops waiting for `work` after `ms`. Nothing else bounds a run of short rate limits. */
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

  /** `run` returns what it found, or throws what there is to mend. */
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
