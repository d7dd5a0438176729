// Games, and the ways in which their boards are kept current.
import { MINUTE } from "../../../src/club/club.js";
import type { Channel, Message } from "../../../src/sandbox/types.js";
import { houses, type Player } from "../../../test/support/player.js";
import { boardsIn, choose, play, resign, startGame } from "../actions.js";
import type { Scene, Stage } from "../stage.js";

export const match: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob } = stage.server();
  const decided = await resign(bob, await startGame([ann, bob], "games:2 clock:10+5", "Aa"));
  await stage.until("the result", () => houses(decided).length === 0);
  const [board] = await boardsIn(stage, channel, 1);
  return { channel, ann, bob, board: await play([bob, ann], board, "Aa") };
};

/** Ann has tapped a house on her own board, and has yet to confirm the move. Cat looks on. */
export const ownBoards: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob, cat } = stage.server();
  const board = await startGame([ann, bob], "clock:60+0", "Aa");
  await choose(ann, "preferences", "pref-confirm:1");
  await choose(bob, "preferences", "pref-language", "de");
  const anns = await ann.more(board, "My board");
  const bobs = await bob.more(board, "Mein Brett");
  const cats = await cat.more(board, "My board");
  await ann.click(anns, "F");
  return { channel, ann, bob, cat, board, anns, bobs, cats };
};

/** Ann has switched the game to Picture, and Bob has declined her draw. */
export const declinedDraw: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob } = stage.server();
  const board = await startGame([ann, bob], "clock:10+5", "Aa");
  for (const label of ["Picture board", "Offer draw"]) await ann.more(board, label);
  await stage.until("the offer", () => board.content.includes("offers a draw"));
  return { channel, ann, bob, board: await bob.click(board, "Decline") };
};

export const practice: Scene = async function* (stage) {
  yield 0;
  const { channel, ann } = stage.server();
  const board = await choose(ann, "lobby", "practice");
  await stage.until("Ann's turn", () => houses(board).length > 0);
  return { channel, ann, board };
};

async function startInThread(
  stage: Stage,
): Promise<
  Record<"channel" | "thread", Channel> &
    Record<"ann" | "bob", Player> &
    Record<"challenge" | "board", Message>
> {
  const { channel, ann, bob, manager } = stage.server();
  await choose(manager, "settings", "set-threads:1");
  const challenge = await startGame([ann, bob], "clock:10+5");
  const thread = await stage.until("a thread", () => stage.world.channels.get(challenge.id));
  const [board] = await boardsIn(stage, thread, 1);
  return { channel, thread, ann, bob, challenge, board };
}

export const threaded: Scene = async function* (stage) {
  yield 0;
  const { channel, thread, ann, bob, board } = await startInThread(stage);
  return { channel, thread, ann, bob, board: await play([ann, bob], board, "Aa") };
};

/** Discord has not taken the edit that shows Ann's move to Bob, so his clock waits. */
export const lateEdit: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob } = stage.server();
  const board = await startGame([ann, bob], "clock:10+0", "Aa");
  stage.failChanges(board);
  await ann.type("/kalah move f");
  return { channel, ann, bob, board };
};

/** The board was posted again, and the old one has yet to become a link to it. */
export const movedBoard: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob } = stage.server();
  const old = await startGame([ann, bob], "clock:10+5", "Aa");
  stage.failChanges(old);
  return { channel, ann, bob, old, board: await ann.click(await ann.type("/kalah games"), "1") };
};

/** The bot is not in this server, so only a token can edit the board. */
export const userInstall: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob } = stage.server({ restriction: "user-install" });
  return { channel, ann, bob, board: await startGame([ann, bob], "clock:1d", "Aa") };
};

/** Bob has had his data deleted, and the thread of his game still has his name. */
export const unrenamedThread: Scene = async function* (stage) {
  yield 0;
  const { channel, thread, ann, bob, board, challenge } = await startInThread(stage);
  await resign(bob, await play([ann, bob], board, "Aa"));
  stage.failChanges(challenge);
  await choose(bob, "privacy", "data-delete-sure");
  return { channel, thread };
};

/** Ann's challenge has expired, and Discord has not taken the edit that says so. */
export const expiredChallenge: Scene = async function* (stage) {
  yield 10 * MINUTE;
  const { channel, ann } = stage.server();
  const challenge = await ann.type("/kalah challenge clock:5+3");
  stage.failChanges(challenge);
  return { channel, challenge };
};
