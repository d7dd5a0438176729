import { readdirSync, readFileSync } from "node:fs";

const SAMPLE_MS = 20;

/** Reads a file of /proc, or gives "" if its process has ended. */
function read(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

function withDescendants(pid: number | string): (number | string)[] {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => read(`${pid}/task/${thread}/children`).match(/\d+/g) ?? [],
    );
    return [pid, ...children.flatMap(withDescendants)];
  } catch {
    return [];
  }
}

export function megabytes(pid: number | string | undefined, field: "VmRSS" | "VmHWM"): number {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read(`${pid}/status`))?.[1] ?? 0) / 1024;
}

/**
 * The peak resident memory of some processes and their descendants together, on Linux. The sum is sampled,
 * and the kernel's own high-water mark of each process catches a peak between two samples.
 */
export class Peak {
  readonly pids: number[] = [];
  private highest = 0;
  private readonly timer = setInterval(() => this.read(), SAMPLE_MS);

  read(): number {
    const all = this.pids.flatMap(withDescendants);
    const sum = all.reduce<number>((total, pid) => total + megabytes(pid, "VmRSS"), 0);
    this.highest = Math.max(this.highest, sum, ...all.map((pid) => megabytes(pid, "VmHWM")));
    return Math.ceil(this.highest);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
