import { setTimeout as sleep } from "node:timers/promises";
import { pick, seededRandom } from "../../src/engine/random.js";
import type { Message } from "../../src/sandbox/types.js";
import { control, controls, houses, isFinished, labels, type Player } from "../../test/support/player.js";

export const PLANS = [
  "play",
  "play",
  "bullet",
  "bullet",
  "resign",
  "computer",
  "walk-away",
  "deleted",
] as const;

/** A bullet game's clock is shorter than the long outages, so it is lost unless their time is given back. */
const CLOCKS: Record<string, string> = { "walk-away": "0.25+0", bullet: "0.5+0", deleted: "0.5+0" };

/** A game that takes longer than this counts as stuck, even allowing for the faults. */
const STUCK_AFTER_MS = 600_000;

/** A process killed after it deferred leaves "thinking" on screen for ever. A person then tries again. */
const PATIENCE_MS = 30_000;

/** One game, played by people who see only the channel and try again when a click fails. */
export class Table {
  gameId = "";
  /**
   * The move chosen at each step. A retry repeats it, so this is the move that was played whichever click got through.
   */
  readonly chosen = new Map<number, string>();
  /** The highest move number that a board has shown. Every move below it was acknowledged. */
  shownStep = 0;
  private hasDeleted = false;
  private readonly random: () => number;

  constructor(
    private readonly players: readonly [Player, Player],
    readonly plan: (typeof PLANS)[number],
    seed: number,
  ) {
    this.random = seededRandom(seed);
  }

  /** Returns once the channel shows the game as over. */
  async play(): Promise<void> {
    const stuckAt = Date.now() + STUCK_AFTER_MS;
    while (!this.boards.some(isFinished)) {
      if (Date.now() > stuckAt) throw new Error(`A game is stuck: ${JSON.stringify(this.messages, null, 1)}`);
      await Promise.race([this.act(), sleep(PATIENCE_MS)]).catch((error: Error) => {
        if (!/This interaction failed|Unknown Message/.test(error.message)) throw error;
      });
      await sleep(30 + this.random() * 150);
    }
  }

  /** The boards of this game, running or finished. */
  get boards(): Message[] {
    return this.messages.filter(
      (message) => labels(message).includes("More") && gameIdOf(message) === this.gameId,
    );
  }

  private get messages(): Message[] {
    const [{ standIn, channel }] = this.players;
    return standIn.world.visible(channel.id);
  }

  private find(label: string): Message | undefined {
    return this.messages.findLast(
      (message) => labels(message).includes(label) && (!this.gameId || gameIdOf(message) === this.gameId),
    );
  }

  private async act(): Promise<void> {
    const [one, two] = this.players;
    const board = this.find("More");
    if (board) return this.move(board);
    const challenge = this.find("Accept");
    if (challenge) return void (await two.click(challenge, "Accept"));
    if (this.gameId) return;
    const clock = CLOCKS[this.plan] ?? "30+0";
    const asked = this.plan === "computer" ? "play level:3" : `challenge opponent:${two.id} clock:${clock}`;
    await one
      .type(`/kalah ${asked} first:me seeds:3`)
      .finally(() => sleep(this.messages.length > 0 ? 0 : 2000));
  }

  private async move(board: Message): Promise<void> {
    this.gameId = gameIdOf(board);
    const [offered] = houses(board);
    if (!offered) return;
    const step = Number(offered.custom_id?.split(":")[2]);
    const mover = this.players[(offered.label ?? "") < "a" ? 0 : 1];
    this.shownStep = Math.max(this.shownStep, step);
    // A clock that is put right again looks like a long outage, and its recess would outlast the run.
    if (step >= 8 && this.plan === "walk-away" && !board.content.includes("Break until")) return;
    if (step >= 8 && this.plan === "deleted" && !this.hasDeleted) {
      this.hasDeleted = true;
      return mover.standIn.world.remove(board.id);
    }
    if (step >= 8 && this.plan === "resign") {
      const panel = await mover.click(board, "More");
      if (!labels(panel).includes("Resign")) return;
      const confirmation = await mover.click(panel, "Resign");
      if (labels(confirmation).includes("Never mind")) await mover.click(confirmation, "Resign");
      return;
    }
    const move = this.chosen.get(step) ?? pick(houses(board), this.random).label?.charAt(0) ?? "";
    this.chosen.set(step, move);
    const id = control(board, move).custom_id ?? "";
    await Promise.all(Array.from({ length: this.random() < 0.1 ? 2 : 1 }, () => mover.send(board, id)));
  }
}

function gameIdOf(message: Message): string {
  return controls(message)[0]?.custom_id?.split(":")[1] ?? "";
}
