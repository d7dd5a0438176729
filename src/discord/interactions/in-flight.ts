import type { APIInteraction } from "discord.js";

/** The interactions that are being handled, and whose they are. */
export class InFlight {
  private readonly senders = new Map<Promise<void>, string | undefined>();

  add({ member, user }: APIInteraction, handled: Promise<void>): void {
    this.senders.set(handled, (member?.user ?? user)?.id);
    void handled.finally(() => this.senders.delete(handled));
  }

  /** Waits for those that have arrived so far, from these people or else from anybody. */
  async settled(personIds?: readonly unknown[]): Promise<void> {
    const awaited = [...this.senders].filter(([, senderId]) => personIds?.includes(senderId) ?? true);
    await Promise.all(awaited.map(([handled]) => handled));
  }
}
