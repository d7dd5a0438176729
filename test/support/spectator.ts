import type { Message } from "../../src/sandbox/types.js";
import type { World } from "../../src/sandbox/world.js";
import { houses, type Player } from "./player.js";

/** A game, as somebody who reads its board knows it. */
export interface SeenGame {
  readonly board: Message;
  /** South, who moves first, and then North. */
  readonly players: readonly [Player, Player];
  readonly shownAt: number;
  readonly movers: Set<Player>;
  endedAt: number | null;
  /** Null while it runs, and if it ended with no result. */
  winner: Player | "draw" | null;
}

export interface Ping {
  readonly at: number;
  readonly userId: string;
  readonly message: Message;
}

/** Follows a tournament by its messages alone, so that a test can check the bot's figures against its own. */
export class Spectator {
  readonly games: SeenGame[] = [];
  /** Every mention that notified somebody, and every direct message. */
  readonly pings: Ping[] = [];
  private readonly seen = new Set<string>();

  /** No player's name may be part of another's. */
  constructor(
    private readonly world: World,
    private readonly players: readonly Player[],
  ) {
    world.on("change", () => this.look());
  }

  get running(): SeenGame[] {
    return this.games.filter(({ endedAt }) => endedAt === null);
  }

  gamesOf(player: Player): SeenGame[] {
    return this.games.filter(({ players }) => players.includes(player));
  }

  pingsOf({ id }: Player): Ping[] {
    return this.pings.filter(({ userId }) => userId === id);
  }

  private look(): void {
    const now = this.world.now();
    for (const message of this.world.messages.values()) {
      if (message.onlyFor || this.seen.has(message.id)) continue;
      this.seen.add(message.id);
      const { recipientId } = this.world.channels.get(message.channelId) ?? {};
      for (const userId of recipientId ? [recipientId] : message.notified)
        this.pings.push({ at: now, userId, message });
      if (houses(message).length === 0) continue;
      const players = [this.named(message, /^🔵/), this.named(message, /^🔴/)] as [Player, Player];
      this.games.push({
        board: message,
        players,
        shownAt: now,
        movers: new Set(),
        endedAt: null,
        winner: null,
      });
    }
    for (const game of this.running) {
      if (houses(game.board).length > 0) continue;
      game.endedAt = now;
      game.winner = game.board.content.includes("🤝 A draw") ? "draw" : this.named(game.board, /^🏆/);
    }
  }

  onTurn({ board, players }: SeenGame): Player {
    return players[(houses(board)[0]?.label ?? "") < "a" ? 0 : 1];
  }

  /** `choice` is from 0 up to 1, and picks among the houses that can be played. */
  async move(game: SeenGame, choice: number): Promise<void> {
    const [player, playable] = [this.onTurn(game), houses(game.board)];
    const { custom_id = "" } = playable[Math.floor(choice * playable.length)] ?? {};
    const reply = await player.send(game.board, custom_id);
    if (reply !== game.board) throw new Error(`A move was refused: ${reply.content}`);
    game.movers.add(player);
  }

  private named({ content }: Message, pattern: RegExp): Player | null {
    const line = content.split("\n").find((each) => pattern.test(each));
    return this.players.find(({ user }) => line?.includes(user.name)) ?? null;
  }
}

export function opponentOf({ players }: SeenGame, player: Player): Player {
  return players[players[0] === player ? 1 : 0];
}

/** The value that `share` of them do not exceed. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}
