// Tournaments, their messages, and what their entrants are told. The manager organises, and does not play.
import assert from "node:assert/strict";
import { HOUR, MINUTE } from "../../../src/club/club.js";
import type { Message } from "../../../src/sandbox/types.js";
import { controls, type Player } from "../../../test/support/player.js";
import { choose, openTournament, play, resign, startDuel } from "../actions.js";
import type { Scene, Server, Stage } from "../stage.js";

async function edit(manager: Player, post: Message, typed: Record<string, string>): Promise<void> {
  await manager.submit(await manager.openForm(await manager.click(post, "Manage"), "Edit"), typed);
}

/** Sends the id of a button in the organiser's panel. `ID` stands for the tournament's. */
async function manage(manager: Player, post: Message, customId: string): Promise<void> {
  const id = controls(post)[0]?.custom_id?.split(":")[1];
  assert(id, "The post has no button with the tournament's id.");
  await manager.send(await manager.click(post, "Manage"), customId.replace("ID", id));
}

export const arena: Scene = async function* (stage) {
  yield 0;
  const duel = await startDuel(stage, "format:arena length:2h clock:10+0");
  await play([duel.first, duel.second], duel.board, "Aa");
  return duel;
};

/** Four posts of one tournament. The oldest has yet to say that it is dropped, and the next to show that Bob joined. */
export const copies: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob, cat, manager } = stage.server();
  const repost = async (): Promise<Message> => manager.click(await manager.type("/kalah games"), "🏆 Cup");
  const dropped = await openTournament(manager, [ann], "clock:5+3");
  const [behind, copy] = [await repost(), await repost()];
  await stage.quiet();
  for (const message of [dropped, behind]) stage.failChanges(message);
  const post = await repost();
  await bob.click(post, "Join");
  await stage.until("the copy to follow", () => copy.content === post.content);
  return { channel, cat, dropped, behind, copy, post };
};

export const postedPodium: Scene = async function* (stage) {
  yield 10 * MINUTE;
  const duel = await startDuel(stage, "rounds:1 clock:5+3");
  await resign(duel.second, await play([duel.first, duel.second], duel.board, "Aa"));
  yield 0;
  const podium = await stage.until("the podium", () =>
    stage.world.visible(duel.channel.id).find(({ id, content }) => id !== duel.post.id && /🥇/.test(content)),
  );
  return { ...duel, podium };
};

export const unsentPodium: Scene = async function* (stage) {
  yield 0;
  const duel = await startDuel(stage, "rounds:1 clock:5+3");
  stage.failPosts(duel.channel);
  await resign(duel.second, await play([duel.first, duel.second], duel.board, "Aa"));
  return duel;
};

/** The first player never came. The second has a point without a move, and has yet to be asked if they are there. */
export const unsentRollCall: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const duel = await startDuel(stage, "rounds:1 clock:5+3");
  stage.failPosts(duel.channel);
  return duel;
};

/** Ann and Bob have joined, and Discord takes no notice of what `cause` then does. */
function unsentNotice(
  options: string,
  cause: (server: Server, post: Message, stage: Stage) => Promise<unknown>,
  before: number = 0,
): Scene {
  return async function* (stage) {
    yield before;
    const server = stage.server();
    const { channel, ann, bob, manager } = server;
    const post = await openTournament(manager, [ann, bob], options);
    stage.failPosts(channel);
    await cause(server, post, stage);
    return { channel, ann, bob, manager, post };
  };
}

/** Bob wants his notices by DM. */
export const unsentChanges = unsentNotice("format:arena start:5h", async ({ bob, manager }, post, stage) => {
  await choose(bob, "preferences", "pref-alerts", "dm");
  stage.failPosts(stage.world.directChannel(bob.id));
  await edit(manager, post, { name: "Shield", start: "in 6 hours", clock: "5+0", length: "2h" });
});

/** A league's entrants are reminded a day before its start. */
export const unsentStartReminder = unsentNotice("format:league start:25h", async () => {}, 2 * HOUR);

/** Its first board is unposted too. */
export const unsentEarlyStart = unsentNotice("start:5h rounds:1 clock:1d", ({ manager }, post) =>
  manage(manager, post, "start-sure:ID"),
);

export const unsentRemovals = unsentNotice("start:5h", async ({ ann, bob, manager }, post) => {
  await manage(manager, post, `remove-sure:ID:${ann.id}`);
  await choose(manager, "moderate", `mod-bar:${bob.id}:1`);
});

/** The post of next week's tournament is unsent too. */
export const unsentCancellation = unsentNotice("start:5h", async ({ manager }, post) => {
  await manage(manager, post, "weekly:ID:1");
  await manage(manager, post, "call-off-sure:ID");
});

/** The server no longer allows games in the channel when the start comes, which ends the weekly series. */
export const unsentSeriesEnd = unsentNotice(
  "start:4m",
  async ({ guildId, manager }, post, { world }) => {
    await manage(manager, post, "weekly:ID:1");
    await choose(manager, "settings", "set-channels", world.addChannel("other", guildId).id);
  },
  5 * MINUTE,
);

/** The channel is closed to the bot, so the start is held. The notice of that is to go by DM, and Ann's is unsent. */
export const unsentHold: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { channel, ann, bob, manager } = stage.server();
  for (const player of [ann, bob]) await choose(player, "preferences", "pref-alerts", "dm");
  const post = await openTournament(manager, [ann, bob], "start:2m");
  channel.denied = ["SendMessages"];
  stage.failPosts(stage.world.directChannel(ann.id));
  yield 0;
  await stage.posted(stage.world.directChannel(bob.id), /didn't start/);
  return { channel, ann, bob, manager, post };
};

/** The channel refused a notice that is not worth a DM, and has been opened to the bot again since. */
export const refusedNotice: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { channel, ann, bob, manager } = stage.server();
  const post = await openTournament(manager, [ann, bob], "start:5h clock:5+3");
  channel.denied = ["SendMessages"];
  await edit(manager, post, { clock: "3+2" });
  await stage.quiet();
  stage.failPosts(channel);
  channel.denied = [];
  return { channel, ann, bob, manager, post };
};
