import { SECOND } from "../../src/club/club.js";
import { MOVES_OF_REAL_GAME } from "../../src/club/games/turns.js";
import { CATALOGS } from "../../src/i18n/translate.js";
import { controls, houses } from "./player.js";

const POSTS_AT_ONCE = 5;
const WINDOW_MS = 5 * SECOND;

/**
 * discord.js waits for a full channel in real time, which the injected clock does not follow. This moves that clock
 * on instead, so that the wait shows in what a test measures.
 */
export function countRateLimitWaits(bot) {
  const windows = new Map();
  bot.standIn.injectFault = ({ method, path }) => {
    if (method !== "POST" || !/^\/channels\/\d+\/messages$/.test(path)) return;
    const last = windows.get(path);
    if (last?.sent === POSTS_AT_ONCE) bot.time = Math.max(bot.time, last.endsAt);
    if (last && bot.time < last.endsAt) last.sent += 1;
    else windows.set(path, { endsAt: bot.time + WINDOW_MS, sent: 1 });
  };
}

/** A tournament's options, with the classic start unless they name a preset, so that a test can play moves that it knows. */
export function classicUnlessNamed(options) {
  return options.includes("preset:") ? options : `preset:classic ${options}`;
}

/** Plays on until an arena would take a resignation for a real loss. */
export async function playPastOpening(bot, table) {
  const { board } = table;
  for (let made = (await bot.record(board)).moves.length; made < MOVES_OF_REAL_GAME; made++)
    await bot.play(table, board, houses(board)[0].label[0]);
}

export function refusedRequests(bot) {
  return bot.requests.flatMap(({ method, path, refused }) =>
    refused ? `${method} ${path}: ${refused.message}` : [],
  );
}

const ROW = /^(\d+\\\.|🥇|🥈|🥉|–) \*\*(.+?)\*\* (\d*)(½?)/gmu;
const NEXT = CATALOGS.en["button.next"];
const MEDALS = ["🥇", "🥈", "🥉"];

/** Every page of a tournament's standings, as somebody who is not an entrant reads them. */
export async function readTable(onlooker, post) {
  const page = await onlooker.click(post, "Standings");
  const rows = [];
  for (;;) {
    for (const [, place, name, whole, half] of page.content.matchAll(ROW)) {
      const rank = MEDALS.indexOf(place) + 1 || Number.parseInt(place, 10) || null;
      rows.push({ name, rank, points: Number(whole) + (half ? 0.5 : 0) });
    }
    if (!controls(page).some(({ label, disabled }) => label === NEXT && !disabled)) return rows;
    await onlooker.click(page, NEXT);
  }
}
