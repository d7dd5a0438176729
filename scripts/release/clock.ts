import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import pg from "pg";

/** The time that the release and the stand-in share. It runs like the real one, and can be moved forward. */
export class Clock {
  private readonly file: string;
  private shiftMs = 0;

  constructor(
    folder: string,
    private readonly databaseUrl: string,
  ) {
    this.file = join(folder, "clock-shift");
    this.shiftBy(0);
  }

  readonly now = (): number => Date.now() + this.shiftMs;

  /** What a Node process needs in order to follow this clock. */
  get settings(): Record<string, string> {
    const preload = fileURLToPath(new URL("shifted-clock.cjs", import.meta.url));
    return { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, CLOCK_SHIFT_FILE: this.file };
  }

  /** Moves the bot's heartbeat too, in the same moment, or the bot would take the skipped time for an outage. */
  async skip(ms: number): Promise<void> {
    const client = new pg.Client(this.databaseUrl);
    await client.connect();
    await client.query("begin; lock table shards");
    this.shiftBy(ms);
    await client.query("update shards set alive_at = $1", [new Date(this.now())]);
    await client.query("commit");
    await client.end();
  }

  private shiftBy(ms: number): void {
    this.shiftMs += ms;
    // Renamed into place, so that the bot never reads half a file.
    writeFileSync(`${this.file}.new`, String(this.shiftMs));
    renameSync(`${this.file}.new`, this.file);
  }
}
