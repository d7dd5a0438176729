import { loadChallenge } from "../../club/challenge-record.js";
import { type GameRecord, loadGame, runningGames, waitsFor } from "../../club/game-record.js";
import {
  type Act,
  abort,
  acceptDraw,
  makeMove,
  offerDraw,
  resign,
  visit as visitGame,
} from "../../club/play.js";
import { refuse } from "../../club/refusal.js";
import { venueAt } from "../../club/servers.js";
import { loadTournament, unfinishedTournamentsIn } from "../../club/tournament-record.js";
import { LANGUAGES, TRANSLATORS } from "../../i18n/translate.js";
import { legalMoves, type Move, playAll, SWAP } from "../../kalah/game.js";
import { inPlace, privately, type Reply, say, sentence } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { formatId } from "../ids.js";
import { dotted, escaped } from "../text.js";
import { gamesView, opponentSide } from "../views/games.js";
import { describeMove } from "../views/moves.js";
import { plainName } from "../views/names.js";
import { confirmation } from "../views/refusal.js";
import { termsLine, termsView } from "../views/terms.js";
import type { Visit } from "../visit.js";
import { clickedBoard, gameLive, privateBoard, publicBoard } from "./board.js";

const SWAP_WORDS = [
  SWAP,
  "swap",
  ...LANGUAGES.map((language) => TRANSLATORS[language]("button.swap").toLowerCase()),
];

/** A letter in either case, 1 to 6 in sowing order, or the swap. A pasted button label or suggestion works too. */
function readMove(typed: string): Move | null {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  if (SWAP_WORDS.includes(text)) return SWAP;
  const [, house] = /^([a-f1-6])(?:\s*[·:.].*)?$/u.exec(text) ?? [];
  return house ? ("abcdef"[Number(house) - 1] ?? house) : null;
}

/** The game named; else those in this channel; else those in this server. A move is never guessed among several. */
async function gamesMeant({ club, person, place }: Visit, named: unknown): Promise<GameRecord[]> {
  const running = await runningGames(club.db, person.id);
  if (typeof named === "string") return running.filter(({ id }) => id === named.trim());
  const here = running.filter(({ channelId }) => channelId === place.channelId);
  return here.length > 0
    ? here
    : running.filter(({ serverId }) => serverId !== null && serverId === place.serverId);
}

async function listGames(visit: Visit, page: number): Promise<Reply> {
  const { club, person, place } = visit;
  const [records, events] = await Promise.all([
    runningGames(club.db, person.id),
    unfinishedTournamentsIn(club.db, place),
  ]);
  return inPlace(visit, (look) => gamesView(look, { records, events }, person.id, page));
}

export const commands = {
  games: command({}, (visit) => listGames(visit, 0)),

  move: command(
    {
      house: {
        type: "string",
        required: true,
        suggest: async (visit, look, typed, others) => {
          const [record, another] = await gamesMeant(visit, others.game);
          if (!record || another || !waitsFor(record, visit.person.id)) return [];
          const wanted = readMove(typed);
          const moves = legalMoves(record.game).filter((move) => !wanted || move.toLowerCase() === wanted);
          // What a move would do is help, and a rated game is played without it.
          const told = (move: Move) =>
            playAll(record.game, move)
              .history.slice(-1)
              .map((report) => describeMove(look, report));
          const label = (move: Move): string =>
            move === SWAP ? look.t("button.swap") : record.stakes === "rated" ? move : told(move).join("");
          return moves.map((move) => ({ name: label(move), value: move }));
        },
      },
      game: {
        type: "string",
        suggest: async ({ club, person }, look, typed) => {
          const label = (record: GameRecord): string =>
            dotted(
              plainName(look, record, opponentSide(record, person.id)),
              look.t(waitsFor(record, person.id) ? "games.your-turn" : "games.their-turn"),
              look.t("review.move", { number: record.moves.length + 1 }),
              termsLine(look, record),
            );
          const all = (await runningGames(club.db, person.id)).map((record) => ({
            name: label(record).slice(0, 100),
            value: record.id,
          }));
          return all.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
        },
      },
    },
    async (visit, { house, game }) => {
      const move = readMove(house);
      if (!move) return say("notice.bad-house", { typed: escaped(house) });
      const [record, another] = await gamesMeant(visit, game);
      if (!record || another) {
        return say(
          (await runningGames(visit.club.db, visit.person.id)).length > 0
            ? "notice.which-game"
            : "games.none",
        );
      }
      const moved = await makeMove(visit.club, { ...by(visit, record.id), step: record.step }, move);
      return moved.ok ? privateBoard("private", moved.value) : moved;
    },
  ),
};

export function by({ person }: Visit, gameId: string): Act & { playerId: string } {
  return { gameId, playerId: person.id };
}

export const handlers = {
  sow: async (visit, id, step, move) =>
    clickedBoard(visit, await makeMove(visit.club, { ...by(visit, id), step }, move)),
  draw: async (visit, id, step) =>
    clickedBoard(visit, await offerDraw(visit.club, { ...by(visit, id), step })),
  "draw-accept": async (visit, id, step) =>
    clickedBoard(visit, await acceptDraw(visit.club, { ...by(visit, id), step })),
  abort: async (visit, id) => clickedBoard(visit, await abort(visit.club, by(visit, id))),
  refresh: async (visit, id) => clickedBoard(visit, await visitGame(visit.club, by(visit, id))),
  games: listGames,

  resign: async (visit, id) => {
    const seen = await visitGame(visit.club, by(visit, id));
    if (!seen.ok || seen.value.endedAt !== null) return clickedBoard(visit, seen);
    return privately(confirmation("confirm.resign", "button.resign", formatId("resign-sure", id)));
  },

  "resign-sure": async (visit, id) => {
    const seen = await visitGame(visit.club, by(visit, id));
    const resigned = seen.ok && seen.value.endedAt === null ? await resign(visit.club, by(visit, id)) : seen;
    if (!resigned.ok) return resigned;
    const { endReason, outcome } = resigned.value;
    const gaveUp = endReason === "resignation" && outcome === opponentSide(resigned.value, visit.person.id);
    return {
      ...inPlace(visit, sentence(gaveUp ? "notice.resigned" : "refusal.game-over")),
      elsewhere: [gameLive(resigned.value)],
    };
  },

  "never-mind": (visit) => inPlace(visit, sentence("notice.never-mind")),

  terms: async ({ club: { db } }, id) => {
    const terms = (await loadGame(db, id)) ?? (await loadChallenge(db, id)) ?? (await loadTournament(db, id));
    return terms ? privately((look) => termsView(look, terms)) : refuse("no-such-game");
  },

  /** A board is moved only to where the opponent can follow it. From anywhere else it is played privately. */
  show: async (visit, id) => {
    const { club, place, muted } = visit;
    const seen = await visitGame(club, by(visit, id));
    if (!seen.ok) return seen;
    const record = seen.value;
    const together =
      record.serverId === place.serverId &&
      (place.serverId !== null || record.level !== null || record.channelId === place.channelId);
    const welcome = together && !muted && !record.needsThread && (await venueAt(club.db, place)).ok;
    return welcome ? publicBoard("public", record) : privateBoard("private", record);
  },
} satisfies Partial<Handlers>;
