// What players of slow games are told. Ann is on turn unless a scene says otherwise.
import { HOUR, MINUTE } from "../../../src/club/club.js";
import { choose, resign, startDuel, startGame } from "../actions.js";
import type { Scene } from "../stage.js";

export const plannedAlert: Scene = async function* (stage) {
  yield 0;
  const { channel, ann, bob } = stage.server();
  return { channel, ann, bob, board: await startGame([ann, bob], "clock:1d", "Aa") };
};

export const unsentDirectAlert: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { channel, ann, bob } = stage.server();
  await choose(ann, "preferences", "pref-alerts", "dm");
  stage.failPosts(stage.world.directChannel(ann.id));
  return { channel, ann, bob, board: await startGame([ann, bob], "clock:1d", "Aa") };
};

export const postedAlert: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { channel, ann, bob } = stage.server();
  const board = await startGame([ann, bob], "clock:1d", "Aa");
  yield 0;
  return { channel, ann, bob, board, alert: await stage.posted(channel, /your move/) };
};

/** The warning that Ann's time is running out has replaced her first alert, in her DMs. */
export const postedWarning: Scene = async function* (stage) {
  yield 2 * HOUR;
  const { channel, ann, bob } = stage.server();
  await choose(ann, "preferences", "pref-alerts", "dm");
  const board = await startGame([ann, bob], "clock:140m", "Aa");
  yield 0;
  return {
    channel,
    ann,
    bob,
    board,
    alert: await stage.posted(stage.world.directChannel(ann.id), /runs out/),
  };
};

/** Ann has moved, and Discord has not deleted her alert yet. */
export const staleAlert: Scene = async function* (stage) {
  yield 5 * MINUTE;
  const { channel, ann, bob } = stage.server();
  const board = await startGame([ann, bob], "clock:1d", "Aa");
  yield 0;
  const alert = await stage.posted(channel, /your move/);
  stage.failChanges(alert);
  await ann.click(board, "F");
  return { channel, ann, bob, board, alert };
};

/** Bob does something that Ann has yet to be told of. She has had the alert for her turn. */
function unsentNotice(button: string): Scene {
  return async function* (stage) {
    yield 5 * MINUTE;
    const { channel, ann, bob } = stage.server();
    const board = await startGame([ann, bob], "clock:1d rated:false", "Aa");
    yield 0;
    await stage.posted(channel, /your move/);
    stage.failPosts(channel);
    await (button === "Resign" ? resign(bob, board) : bob.more(board, button));
    return { channel, ann, bob, board };
  };
}

export const unsentDraw = unsentNotice("Offer draw");
export const unsentTakeback = unsentNotice("Take back");
export const unsentEnd = unsentNotice("Resign");

/** The first player has had the day's reminder. */
export const league: Scene = async function* (stage) {
  yield 2 * HOUR;
  const duel = await startDuel(stage, "format:league");
  yield 0;
  return {
    ...duel,
    reminder: await stage.posted(duel.channel, new RegExp(`<@${duel.first.id}>.*league`, "is")),
  };
};

export const plannedReminder: Scene = async function* (stage) {
  yield 10 * MINUTE;
  return startDuel(stage, "format:league");
};

export const unsentReminder: Scene = async function* (stage) {
  yield 2 * HOUR;
  const duel = await startDuel(stage, "format:league");
  stage.failPosts(duel.channel);
  return duel;
};

/** The first player missed a board, and has yet to be told that they are sitting out. */
export const unsentAbsence: Scene = async function* (stage) {
  yield 36 * HOUR;
  const duel = await startDuel(stage, "format:league clock:1d twice:true");
  stage.failPosts(duel.channel);
  return duel;
};
