import { type ChildProcessByStdio, execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { MAIN } from "../../test/support/process.js";

export interface Reply {
  readonly best: string;
  readonly value: number;
  readonly exact: boolean;
}

/** Runs any program that speaks the `analyse --jsonl` protocol. With no command, runs our own. */
export class AnalyseProcess {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly answers: AsyncIterator<string>;

  constructor(command?: string) {
    const stdio: ["pipe", "pipe", "inherit"] = ["pipe", "pipe", "inherit"];
    this.child = command
      ? spawn(command, { shell: true, stdio })
      : spawn(process.execPath, [MAIN, "analyse", "--jsonl"], { stdio });
    this.answers = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  async ask(request: object): Promise<Reply> {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value: line, done } = await this.answers.next();
    const answer = done ? { error: "The engine has exited." } : JSON.parse(line);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  get megabytes(): number {
    return residentMegabytes(this.child.pid);
  }

  /** The processor time of the program's main thread. Only Linux has this file. */
  get cpuMs(): number {
    return Number.parseInt(readFileSync(`/proc/${this.child.pid}/schedstat`, "utf8"), 10) / 1e6;
  }

  close(): void {
    this.child.stdin.end();
  }
}

export function residentMegabytes(pid: number | undefined): number {
  return Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);
}
