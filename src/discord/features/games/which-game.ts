import { endedLately, endedWithinLongestClock } from "../../../club/games/history.js";
import { numbersOf } from "../../../club/games/numbers.js";
import { gamesOpenIn } from "../../../club/games/own-boards.js";
import {
  detailsOn,
  type GameRecord,
  isAnywhere,
  loadGame,
  nameOn,
  opponentSide,
  originOf,
  playerOn,
  runningGames,
  sideOf,
} from "../../../club/games/record.js";
import { TRANSLATORS } from "../../../i18n/translate.js";
import type { Context } from "../../interactions/context.js";
import { computerName } from "../../ui/names.js";
import { looksOf } from "../../ui/text.js";

// Which game a typed move is for. A move cannot be taken back, so in any doubt none is chosen.

export type GameChoice =
  | { readonly kind: "found"; readonly record: GameRecord }
  /** The move was probably meant for this game, which is over. */
  | { readonly kind: "over"; readonly record: GameRecord }
  | { readonly kind: "no-games" | "unclear" | "unknown" };

/** "Computer", "Computer 2" and "Sprout", in every language. */
function computerNames(level: number): string[] {
  return Object.values(TRANSLATORS).flatMap((t) => [
    t("name.computer"),
    `${t("name.computer")} ${level}`,
    computerName({ t }, level),
  ]);
}

/** A name as people type it: without its accents, emoji or leading "@", unless there is nothing else to it. */
function asTyped(name: string): string {
  const looks = looksOf(name).replace(/^@/, "");
  return looks.normalize("NFD").replace(/[\u0300-\u036f\p{Extended_Pictographic}]/gu, "") || looks;
}

/** By name, username or mention, but never by a part of one: "Sam" must not find Samantha. */
export function isAgainst({ person, botId }: Context, record: GameRecord, typed: string): boolean {
  const side = opponentSide(record, person.id);
  const id = playerOn(record, side);
  const names = id === null ? computerNames(record.level ?? 1) : [nameOn(record, side)];
  // A stranger's username and id are not compared, because a match would reveal their account.
  const accounts = isAnywhere(record) ? [] : [detailsOn(record, side)?.username, id, `<@${id ?? botId}>`];
  const wanted = asTyped(typed);
  return wanted !== "" && [...names, ...accounts].some((name) => name && asTyped(name) === wanted);
}

function overIf(ended: readonly GameRecord[]): GameChoice | undefined {
  const [record] = ended.toSorted((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0));
  return record && { kind: "over", record };
}

/** The only running game, unless one that ended `lately` overlapped with it and may be the one that was meant. */
function onlyOne(running: readonly GameRecord[], lately: readonly GameRecord[]): GameChoice {
  const [record, another] = running;
  if (another) return { kind: "unclear" };
  const rivals = lately.filter((other) => (other.endedAt ?? 0) > (record?.startedAt ?? 0));
  return overIf(rivals) ?? (record ? { kind: "found", record } : { kind: "unclear" });
}

async function namedGame(
  context: Context,
  running: GameRecord[],
  lately: GameRecord[],
  typed: string,
): Promise<GameChoice> {
  const { club, person } = context;
  // A number may come with the rest of its line in the list, or of its suggestion.
  const [, digits] = /^#?(\d{1,4})(?:\s*[.·)](?:\s.*)?)?$/u.exec(typed) ?? [];
  const id = digits ? (await numbersOf(club, person.id, running))[Number(digits) - 1] : typed;
  const exact = id && /^[0-9a-f]{12}$/.test(id) ? await loadGame(club.db, id) : null;
  const against = (record: GameRecord): boolean => isAgainst(context, record, typed);
  const named = running.filter(against);
  if (exact && sideOf(exact, person.id)) {
    // An opponent can be called "2".
    if (named.some((record) => record.id !== exact.id)) return { kind: "unclear" };
    return { kind: exact.endedAt === null ? "found" : "over", record: exact };
  }
  if (named.length > 0) return onlyOne(named, lately.filter(against));
  const ended = await endedWithinLongestClock(club, person.id);
  return overIf(ended.filter(against)) ?? { kind: running.length > 0 ? "unknown" : "no-games" };
}

/** The one game in this channel, else the one in this server. In the bot's DM, the only one anywhere. */
async function impliedGame(
  context: Context,
  running: GameRecord[],
  lately: GameRecord[],
): Promise<GameChoice> {
  const { club, person, place, inBotDm } = context;
  // A game is also here while its player has their own board of it here, as after a typed move.
  const open = await gamesOpenIn(club.db, place.channelId, person.id);
  const isHere = (record: GameRecord): boolean =>
    [record, originOf(record, person.id)].some((site) => site?.channelId === place.channelId) ||
    open.includes(record.id);
  if (inBotDm) return onlyOne(running, lately.filter(isHere));
  if (running.some(isHere)) return onlyOne(running.filter(isHere), lately.filter(isHere));

  const isNear = ({ serverId }: GameRecord): boolean => serverId !== null && serverId === place.serverId;
  // A move typed in a thread may be meant for a game that ended there long ago. In a channel, only a recent one counts.
  const ended = place.parentId === null ? lately : await endedWithinLongestClock(club, person.id);
  return overIf(ended.filter(isHere)) ?? onlyOne(running.filter(isNear), lately.filter(isNear));
}

export async function whichGame(context: Context, option: unknown): Promise<GameChoice> {
  const { club, person } = context;
  const [running, lately] = await Promise.all([
    runningGames(club.db, person.id),
    endedLately(club, person.id),
  ]);
  const typed = typeof option === "string" ? option.normalize("NFKC").trim() : "";
  const choice = await (typed
    ? namedGame(context, running, lately, typed)
    : impliedGame(context, running, lately));
  return choice.kind === "unclear" && running.length === 0 ? { kind: "no-games" } : choice;
}
