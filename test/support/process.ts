import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** A Node program with only the given settings, and a Discord address on loopback even if none is given. */
export class Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly exited: Promise<number | null>;
  stdout = "";
  stderr = "";

  constructor(args: readonly string[], settings: Record<string, string>, cwd: string) {
    const { PATH, SystemRoot, TMPDIR } = process.env;
    const env = { PATH, SystemRoot, TMPDIR, DISCORD_API_URL: "http://127.0.0.1:9/api", ...settings };
    this.child = spawn(process.execPath, args, { cwd, env });
    for (const stream of ["stdout", "stderr"] as const) {
      this.child[stream].on("data", (data) => {
        this[stream] += data;
      });
    }
    this.exited = once(this.child, "close").then(([code]) => code);
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  async says(pattern: RegExp): Promise<RegExpExecArray> {
    let over = false;
    void this.exited.then(() => {
      over = true;
    });
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match;
      if (over) throw new Error(`The process ended without saying ${pattern}:\n${this.output}`);
      await sleep(20);
    }
  }

  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export function kalah(args: readonly string[], settings: Record<string, string>, cwd: string): Running {
  return new Running([MAIN, ...args], settings, cwd);
}
