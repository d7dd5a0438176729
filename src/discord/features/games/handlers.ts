import { loadChallenge } from "../../../club/challenges/record.js";
import {
  abort,
  acceptDraw,
  currentGame,
  makeMove,
  offerDraw,
  type PlayerAction,
  resign,
} from "../../../club/games/play.js";
import { type GameRecord, loadGame, runningGames, waitsFor } from "../../../club/games/record.js";
import { refuse } from "../../../club/refusal.js";
import { settingsForPlay } from "../../../club/servers/servers.js";
import { loadTournament, unfinishedTournamentsIn } from "../../../club/tournaments/record.js";
import { LANGUAGES, TRANSLATORS } from "../../../i18n/translate.js";
import { legalMoves, type Move, playAll, SWAP } from "../../../kalah/game.js";
import { command, type Handlers } from "../../interactions/command.js";
import { confirmation } from "../../interactions/confirmation.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, privately, type Reply, say, sentence } from "../../interactions/reply.js";
import { describeMove } from "../../ui/moves.js";
import { plainName } from "../../ui/names.js";
import { dotted, escaped } from "../../ui/text.js";
import { termsLine, termsView } from "../terms/views.js";
import { gamesView, opponentSide } from "./list-view.js";
import { clickedBoard, liveGame, privateBoard, publicBoard } from "./replies.js";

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
async function gamesMeant({ club, person, place }: Context, named: unknown): Promise<GameRecord[]> {
  const running = await runningGames(club.db, person.id);
  if (typeof named === "string") return running.filter(({ id }) => id === named.trim());
  const here = running.filter(({ channelId }) => channelId === place.channelId);
  return here.length > 0
    ? here
    : running.filter(({ serverId }) => serverId !== null && serverId === place.serverId);
}

async function listGames(context: Context, page: number): Promise<Reply> {
  const { club, person, place } = context;
  const [records, tournaments] = await Promise.all([
    runningGames(club.db, person.id),
    unfinishedTournamentsIn(club.db, place),
  ]);
  return inPlace(context, (render) => gamesView(render, { records, tournaments }, person.id, page));
}

export const commands = {
  games: command({}, (context) => listGames(context, 0)),

  move: command(
    {
      house: {
        type: "string",
        required: true,
        suggest: async (context, render, typed, others) => {
          const [record, another] = await gamesMeant(context, others.game);
          if (!record || another || !waitsFor(record, context.person.id)) return [];
          const wanted = readMove(typed);
          const moves = legalMoves(record.game).filter((move) => !wanted || move.toLowerCase() === wanted);
          // What a move would do is help, and a rated game is played without it.
          const told = (move: Move) =>
            playAll(record.game, move)
              .history.slice(-1)
              .map((report) => describeMove(render, report));
          const label = (move: Move): string =>
            move === SWAP ? render.t("button.swap") : record.stakes === "rated" ? move : told(move).join("");
          return moves.map((move) => ({ name: label(move), value: move }));
        },
      },
      game: {
        type: "string",
        suggest: async ({ club, person }, render, typed) => {
          const label = (record: GameRecord): string =>
            dotted(
              plainName(render, record, opponentSide(record, person.id)),
              render.t(waitsFor(record, person.id) ? "games.your-turn" : "games.their-turn"),
              render.t("review.move", { number: record.moves.length + 1 }),
              termsLine(render, record),
            );
          const all = (await runningGames(club.db, person.id)).map((record) => ({
            name: label(record).slice(0, 100),
            value: record.id,
          }));
          return all.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase()));
        },
      },
    },
    async (context, { house, game }) => {
      const move = readMove(house);
      if (!move) return say("notice.bad-house", { typed: escaped(house) });
      const [record, another] = await gamesMeant(context, game);
      if (!record || another) {
        return say(
          (await runningGames(context.club.db, context.person.id)).length > 0
            ? "notice.which-game"
            : "games.none",
        );
      }
      const moved = await makeMove(
        context.club,
        { ...actionOf(context, record.id), step: record.step },
        move,
      );
      return moved.ok ? privateBoard("private", moved.value) : moved;
    },
  ),
};

export function actionOf({ person }: Context, gameId: string): PlayerAction & { playerId: string } {
  return { gameId, playerId: person.id };
}

export const handlers = {
  sow: async (context, id, step, move) =>
    clickedBoard(context, await makeMove(context.club, { ...actionOf(context, id), step }, move)),
  draw: async (context, id, step) =>
    clickedBoard(context, await offerDraw(context.club, { ...actionOf(context, id), step })),
  "draw-accept": async (context, id, step) =>
    clickedBoard(context, await acceptDraw(context.club, { ...actionOf(context, id), step })),
  abort: async (context, id) => clickedBoard(context, await abort(context.club, actionOf(context, id))),
  refresh: async (context, id) =>
    clickedBoard(context, await currentGame(context.club, actionOf(context, id))),
  games: listGames,

  resign: async (context, id) => {
    const seen = await currentGame(context.club, actionOf(context, id));
    if (!seen.ok || seen.value.endedAt !== null) return clickedBoard(context, seen);
    return privately(confirmation("confirm.resign", "button.resign", formatId("resign-sure", id)));
  },

  "resign-sure": async (context, id) => {
    const seen = await currentGame(context.club, actionOf(context, id));
    const resigned =
      seen.ok && seen.value.endedAt === null ? await resign(context.club, actionOf(context, id)) : seen;
    if (!resigned.ok) return resigned;
    const { endReason, outcome } = resigned.value;
    const gaveUp = endReason === "resignation" && outcome === opponentSide(resigned.value, context.person.id);
    return {
      ...inPlace(context, sentence(gaveUp ? "notice.resigned" : "refusal.game-over")),
      elsewhere: [liveGame(resigned.value)],
    };
  },

  "never-mind": (context) => inPlace(context, sentence("notice.never-mind")),

  terms: async ({ club: { db } }, id) => {
    const terms = (await loadGame(db, id)) ?? (await loadChallenge(db, id)) ?? (await loadTournament(db, id));
    return terms ? privately((render) => termsView(render, terms)) : refuse("no-such-game");
  },

  /** A board is moved only to where the opponent can follow it. From anywhere else it is played privately. */
  show: async (context, id) => {
    const { club, place, repliesHidden } = context;
    const seen = await currentGame(club, actionOf(context, id));
    if (!seen.ok) return seen;
    const record = seen.value;
    const together =
      record.serverId === place.serverId &&
      (place.serverId !== null || record.level !== null || record.channelId === place.channelId);
    const welcome =
      together && !repliesHidden && !record.needsThread && (await settingsForPlay(club.db, place)).ok;
    return welcome ? publicBoard("public", record) : privateBoard("private", record);
  },
} satisfies Partial<Handlers>;
