import { SnowflakeUtil } from "discord.js";
import { DAY, SECOND } from "../../club/club.js";

/** Estimates the time at Discord, because the host's clock may be wrong by more than a click's 3 seconds. */
export class DiscordClock {
  /** Discord's time minus the host's. The lowest possible value is used, so that no click is wrongly judged too old. */
  private offset = Number.NEGATIVE_INFINITY;

  constructor(private readonly now: () => number) {}

  /** A Date header holds the whole second in which Discord answered, at some time since `sentAt`. */
  noteResponse(date: string | null, sentAt: number): void {
    const answeredAt = Date.parse(date ?? "");
    if (Number.isNaN(answeredAt)) return;
    const atLeast = answeredAt - this.now();
    this.offset = this.offset > answeredAt + SECOND - sentAt ? atLeast : Math.max(this.offset, atLeast);
  }

  /** How long ago Discord made this id. */
  ageOf(id: string): number {
    const offset = SnowflakeUtil.timestampFrom(id) - this.now();
    // No event is held back for a day, so such an age means that the estimate is wrong.
    if (offset > this.offset || this.offset - offset > DAY) this.offset = offset;
    return this.offset - offset;
  }
}
