import assert from "node:assert/strict";
import { HOUR, MINUTE } from "../../../src/club/club.js";
import { houses } from "../../../test/support/player.js";
import { seek } from "../../../test/support/seeks.js";
import {
  boardsIn,
  choose,
  openTournament,
  pairAt,
  play,
  resign,
  startGame,
  win,
  winAtLength,
} from "../actions.js";
import type { Scene } from "../stage.js";

/** Zoe has something in every part of her export. She is the champion of a season whose podium is unsent. */
export const veteran: Scene = async function* (stage) {
  yield 2 * HOUR;
  const { world } = stage;
  const { guildId, channel, ann, bob, cat, manager } = stage.server();
  stage.standIn.gateway.addBot(guildId);
  const zoe = stage.player("Zoe", channel, { nickname: "Zoe the Great", manages: true });
  await win([zoe, ann]);
  await choose(zoe, "privacy", "data-delete-sure");

  yield 10 * MINUTE;
  // A champion needs ten games, and two people get only five rated ones in a day.
  for (const other of [bob, cat]) for (let game = 0; game < 5; game++) await winAtLength([zoe, other]);
  Object.assign(world.guild(guildId), { ownerId: manager.id, botRole: ["ManageRoles"] });
  await choose(manager, "settings", "role-set:champion:0", world.addRole(guildId, "Champion").id);
  const news = world.addChannel("news", guildId);
  stage.failPosts(news);
  await choose(zoe.in(news), "moderate", "mod-season-sure:1");

  // In a new server all are rated alike, so the last to join gets the bye.
  const away = stage.server();
  const zoeAway = zoe.in(away.channel);
  const cup = await openTournament(zoeAway, [away.ann, away.bob, zoe], "rounds:1 clock:5+3");
  await zoe.click(cup, "Start");
  const [board] = await boardsIn(stage, away.channel, 1);
  const pair = pairAt(board, [away.ann, away.bob]);
  await resign(pair[1], await play(pair, board, "Aa"));

  yield 5 * MINUTE;
  const won = await win([zoeAway, away.cat]);
  await stage.until("the result", () => houses(won).length === 0);
  await zoe.click(won, "Review");
  const puzzle = await zoe.type("/kalah puzzle");
  const [house] = houses(puzzle);
  assert(house?.custom_id, "The puzzle has no house to play.");
  await zoe.send(puzzle, house.custom_id);
  await zoe.send(puzzle, `block:${cat.id}:1`);
  await choose(stage.server().manager, "moderate", `mod-bar:${zoe.id}:1`);

  yield 0;
  await stage.until("the champion's role", () => world.rolesOf(guildId, zoe.id).length > 0);
  await choose(away.manager, "settings", "set-threads:1");
  const challenge = await startGame([zoeAway, away.ann], "clock:10+5");
  const thread = await stage.until("a thread", () => world.channels.get(challenge.id));
  const [running] = await boardsIn(stage, thread, 1);
  await zoe.more(await play([zoe, away.ann], running, "Aa"), "My board");
  await seek(zoeAway, "daily");
  const shield = await openTournament(manager.in(news), [zoe], "start:5h");
  await manager.submit(await manager.openForm(await manager.click(shield, "Manage"), "Edit"), {
    name: "Shield",
  });
  return { channel, news, away: away.channel, thread, zoe };
};

export const dailyPuzzle: Scene = async function* (stage) {
  yield 10 * MINUTE;
  const { channel, manager } = stage.server();
  await choose(manager, "settings", "set-puzzle", channel.id);
  return { channel };
};
