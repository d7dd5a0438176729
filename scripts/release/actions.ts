// What players do in more than one scene.
import assert from "node:assert/strict";
import { MOVES_OF_REAL_GAME } from "../../src/club/games/turns.js";
import type { Channel, Message } from "../../src/sandbox/types.js";
import { houses, type Player } from "../../test/support/player.js";
import type { Stage } from "./stage.js";

export type Pair = readonly [first: Player, second: Player];

/** Capitals are played by the first player, and lower-case letters by the second. */
export async function play([first, second]: Pair, board: Message, moves: string): Promise<Message> {
  for (const move of moves) await (move < "a" ? first : second).click(board, move);
  return board;
}

export async function startGame(pair: Pair, options: string = "", moves: string = ""): Promise<Message> {
  const [first, second] = pair;
  const challenge = await first.type(`/kalah challenge opponent:${second.id} first:me ${options}`);
  return play(pair, await second.click(challenge, "Accept"), moves);
}

export async function resign(player: Player, board: Message): Promise<Message> {
  await player.click(await player.more(board, "Resign"), "Resign");
  return board;
}

/** A short rated game that the first player wins. */
export async function win(pair: Pair): Promise<Message> {
  return resign(pair[1], await startGame(pair, "", "Aa"));
}

/** A rated game that the first player wins, long enough to count toward a rank. */
export async function winAtLength(pair: Pair): Promise<Message> {
  const board = await startGame(pair);
  for (let made = 0; made < MOVES_OF_REAL_GAME; made++)
    await play(pair, board, houses(board)[0]?.label?.charAt(0) ?? "");
  return resign(pair[1], board);
}

/** Uses a control of the panel that `/kalah COMMAND` opens. */
export async function choose(
  player: Player,
  command: string,
  customId: string,
  ...values: string[]
): Promise<Message> {
  return player.send(
    await player.type(`/kalah ${command}`),
    customId,
    values.length > 0 ? values : undefined,
  );
}

export async function openTournament(
  organiser: Player,
  players: Player[],
  options: string,
): Promise<Message> {
  const post = await organiser.type(`/kalah tournament name:Cup preset:classic ${options}`);
  for (const player of players) await player.click(post, "Join");
  return post;
}

/** Waits until the channel has this many boards of running games. */
export function boardsIn(stage: Stage, channel: Channel, count: 1): Promise<[Message, ...Message[]]>;
export function boardsIn(stage: Stage, channel: Channel, count: 2): Promise<[Message, Message, ...Message[]]>;
export function boardsIn(stage: Stage, { id }: Channel, count: number): Promise<Message[]> {
  return stage.until(`${count} boards`, () => {
    const boards = stage.world.visible(id).filter((message) => houses(message).length > 0);
    return boards.length >= count && boards;
  });
}

/** The players of a board on which nobody has moved, in the order in which they will. */
export function pairAt({ content }: Message, players: Player[]): Pair {
  const seated = players.filter(({ user }) => content.includes(`**${user.name}**`));
  const isFirst = ({ user }: Player): boolean => content.includes(`**${user.name}**'s turn`);
  const [first, second] = [seated.find(isFirst), seated.find((player) => !isFirst(player))];
  assert(first && second, `The board does not name two of the players: ${content}`);
  return [first, second];
}

/** Starts a tournament of two, and waits for its board. */
export async function startDuel(
  stage: Stage,
  options: string,
): Promise<{
  channel: Channel;
  manager: Player;
  post: Message;
  board: Message;
  first: Player;
  second: Player;
}> {
  const { channel, ann, bob, manager } = stage.server();
  const post = await openTournament(manager, [ann, bob], options);
  await manager.click(post, "Start");
  const [board] = await boardsIn(stage, channel, 1);
  const [first, second] = pairAt(board, [ann, bob]);
  return { channel, manager, post, board, first, second };
}
