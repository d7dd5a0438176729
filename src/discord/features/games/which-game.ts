import { DAY, MINUTE } from "../../../club/club.js";
import { listedNumbers, withNewGames } from "../../../club/games/numbers.js";
import {
  detailsOn,
  type GameRecord,
  gamesEndedSince,
  loadGame,
  opponentSide,
  playerOn,
  runningGames,
  sideOf,
} from "../../../club/games/record.js";
import { LANGUAGES, TRANSLATORS } from "../../../i18n/translate.js";
import type { Context } from "../../interactions/context.js";
import { storedName } from "../../ui/names.js";
import { looksOf } from "../../ui/text.js";

// Which game a typed move is for. A move cannot be taken back, so in any doubt none is chosen.

export type Choice =
  | { readonly kind: "found"; readonly record: GameRecord }
  /** The move was probably meant for this game, which is over. */
  | { readonly kind: "over"; readonly record: GameRecord }
  | { readonly kind: "no-games" | "unclear" | "unknown" };

/** How long somebody may still be typing a move for a game that has ended. */
const JUST_ENDED = 15 * MINUTE;
/** The longest clock, after which a player may come back to a channel without knowing that their game is over. */
const STILL_EXPECTED = 21 * DAY;

const COMPUTER_NAMES = LANGUAGES.map((language) => TRANSLATORS[language]("name.computer"));

/** By name, username or mention, but never by a part of one: "Sam" must not find Samantha. */
function isAgainst(record: GameRecord, playerId: string, typed: string): boolean {
  const side = opponentSide(record, playerId);
  const id = playerOn(record, side);
  const names =
    id === null
      ? COMPUTER_NAMES.flatMap((name) => [name, `${name} ${record.level}`])
      : [storedName(record, side), detailsOn(record, side)?.username, id, `<@${id}>`, `<@!${id}>`];
  const readings = [typed, typed.replace(/^@/, "")].map(looksOf);
  return names.some((name) => name && looksOf(name) !== "" && readings.includes(looksOf(name)));
}

function latestOf(ended: readonly GameRecord[]): GameRecord | undefined {
  return ended.toSorted((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0))[0];
}

/** The only one of `running`, unless one of `ended` ran beside it until a moment ago, and may be the one meant. */
function onlyOne(running: readonly GameRecord[], ended: readonly GameRecord[], now: number): Choice {
  const [record, another] = running;
  if (another) return { kind: "unclear" };
  const rival = latestOf(
    ended.filter(({ endedAt }) => (endedAt ?? 0) > Math.max(record?.startedAt ?? 0, now - JUST_ENDED)),
  );
  if (rival) return { kind: "over", record: rival };
  return record ? { kind: "found", record } : { kind: "unclear" };
}

async function namedGame(
  context: Context,
  running: GameRecord[],
  ended: GameRecord[],
  typed: string,
): Promise<Choice> {
  const { club, person } = context;
  // A number may come with the rest of its line in the list, or of its suggestion.
  const [, digits] = /^#?(\d{1,4})(?:\s*[.·](?:\s.*)?)?$/u.exec(typed) ?? [];
  const id = digits ? withNewGames(await listedNumbers(club, person.id), running)[Number(digits) - 1] : typed;
  const exact = id && /^[0-9a-f]{12}$/.test(id) ? await loadGame(club.db, id) : null;
  const against = (record: GameRecord): boolean => isAgainst(record, person.id, typed);
  const [named, namedEnded] = [running.filter(against), ended.filter(against)];
  if (exact && sideOf(exact, person.id)) {
    // An opponent can be called "2".
    if (named.some((record) => record.id !== exact.id)) return { kind: "unclear" };
    return { kind: exact.endedAt === null ? "found" : "over", record: exact };
  }
  if (named.length > 0) return onlyOne(named, namedEnded, club.now());
  const over = latestOf(namedEnded);
  return over ? { kind: "over", record: over } : { kind: running.length > 0 ? "unknown" : "no-games" };
}

/** The game named, else the one in this channel, else the one in this server, or in the bot's DM the only one. */
export async function whichGame(context: Context, option: unknown): Promise<Choice> {
  const { club, person, place, inBotDm } = context;
  const now = club.now();
  const [running, ended] = await Promise.all([
    runningGames(club.db, person.id),
    gamesEndedSince(club.db, person.id, now - STILL_EXPECTED),
  ]);
  const typed = typeof option === "string" ? option.normalize("NFKC").trim() : "";
  if (typed) return namedGame(context, running, ended, typed);

  const isHere = ({ channelId }: GameRecord): boolean => channelId === place.channelId;
  if (running.some(isHere)) return onlyOne(running.filter(isHere), ended.filter(isHere), now);
  const isNear = ({ serverId }: GameRecord): boolean =>
    inBotDm || (serverId !== null && serverId === place.serverId);
  const choice = onlyOne(running.filter(isNear), ended.filter(isNear), now);
  // In a server, a channel or thread stands for the game that was played in it. The DM is for any game.
  const endedHere = inBotDm ? undefined : latestOf(ended.filter(isHere));
  if (endedHere) return { kind: "over", record: endedHere };
  return running.length === 0 && choice.kind !== "over" ? { kind: "no-games" } : choice;
}
