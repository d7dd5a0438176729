// Seeks, the games that they lead to, and posted lobbies.
import assert from "node:assert/strict";
import { MINUTE } from "../../../src/club/club.js";
import type { Message } from "../../../src/sandbox/types.js";
import { houses, type Player } from "../../../test/support/player.js";
import { seek, seekAnywhere } from "../../../test/support/seeks.js";
import { choose } from "../actions.js";
import type { Scene, Stage } from "../stage.js";

async function postLobby(stage: Stage, manager: Player): Promise<Message> {
  await choose(manager, "lobby", "lobby-post");
  return stage.posted(manager.channel, /Mancala lobby/);
}

/** The lobby lists Ann's seek, for which the server's role has yet to be pinged. */
export const waitingSeek: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { guildId, channel, ann, bob, cat, manager } = stage.server();
  const role = stage.world.addRole(guildId, "Players", { mentionable: true });
  stage.world.setRole(guildId, cat.id, role.id, true);
  Object.assign(stage.world.guild(guildId), { ownerId: manager.id, botRole: ["ManageRoles"] });
  await choose(manager, "settings", "role-set:seek:0", role.id);
  const lobby = await postLobby(stage, manager);
  yield 0;
  const waiting = await seek(ann, "rapid");
  await stage.posted(channel, /Mancala lobby.*Ann/s);
  return { channel, ann, bob, cat, lobby, waiting };
};

/** A lobby is wanted in another channel, and Discord has not taken it yet. */
export const unpostedLobby: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { guildId, channel, manager } = stage.server();
  const old = await postLobby(stage, manager);
  yield 0;
  const other = stage.world.addChannel("other", guildId);
  stage.failPosts(other);
  await choose(manager.in(other), "lobby", "lobby-post");
  return { channel, other, old };
};

/** The lobby has moved, and the old one has yet to say so. */
export const movedLobby: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { guildId, channel, ann, manager } = stage.server();
  const old = await postLobby(stage, manager);
  yield 0;
  const other = stage.world.addChannel("other", guildId);
  stage.failChanges(old);
  return { channel, other, ann, old, lobby: await postLobby(stage, manager.in(other)) };
};

/** Discord refused the lobby's last edit, and the channel has been opened to the bot again since. */
export const refusedLobby: Scene = async function* (stage) {
  yield 10 * MINUTE;
  const { channel, ann, manager } = stage.server();
  const lobby = await postLobby(stage, manager);
  yield 5 * MINUTE;
  channel.restriction = "no-permission";
  await seek(ann, "daily");
  yield 0;
  channel.restriction = undefined;
  return { channel, lobby };
};

export const anywhere: Scene = async function* (stage) {
  yield 0;
  const [here, there] = [stage.server(), stage.server()];
  const sides: { player: Player; board: Message }[] = [];
  for (const player of [here.ann, there.bob])
    sides.push({ player, board: await seekAnywhere(player, "rapid") });
  await stage.posted(here.channel, /found you an opponent/);
  const first = await stage.until("a first turn", () => sides.find(({ board }) => houses(board).length > 0));
  const second = sides.find((side) => side !== first);
  assert(second);
  await first.player.click(first.board, "A");
  await stage.until("the second turn", () => houses(second.board).length > 0);
  await second.player.click(second.board, "a");
  await stage.until("the third turn", () => houses(first.board).length > 0);
  return {
    ...{ here: here.channel, there: there.channel },
    ...{ first: first.player, firsts: first.board, second: second.player, seconds: second.board },
  };
};

/** Bob has taken Ann's seek from another channel, and she has yet to be told. */
export const unsentFound: Scene = async function* (stage) {
  yield 0;
  const { guildId, channel, ann, bob } = stage.server();
  const other = stage.world.addChannel("other", guildId);
  await seek(ann, "daily");
  stage.failPosts(channel);
  await seek(bob.in(other), "daily");
  return { channel, other, ann, bob };
};

/** Bob has offered a rematch in another channel, and Ann has yet to be told. */
export const unsentRematch: Scene = async function* (stage) {
  yield 0;
  const { guildId, channel, ann, bob } = stage.server();
  const other = stage.world.addChannel("other", guildId);
  await seek(ann, "blitz");
  const board = await seek(bob.in(other), "blitz");
  await stage.posted(channel, /has begun/);
  await bob.click(board, "Quit game");
  stage.failPosts(channel);
  await bob.click(board, "Rematch");
  return { channel, other, ann, bob };
};
