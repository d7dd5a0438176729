import { type Tally, votersIn } from "../../../club/votes/pace.js";
import { isExtraMove, levelFrom, pastForcedMoves, type VoteGame } from "../../../club/votes/record.js";
import type { VoteBoard } from "../../../club/votes/showing.js";
import type { Ballot } from "../../../club/votes/voting.js";
import { type Seat, STORE, seedsIn } from "../../../kalah/board.js";
import { winnerOf } from "../../../kalah/ending.js";
import { type Game, playAll } from "../../../kalah/game.js";
import { formatMove } from "../../../kalah/notation.js";
import { turnsOf } from "../../../kalah/turns.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Figure, withNews } from "../../ui/figure.js";
import { button, type Message } from "../../ui/message.js";
import { describeTurn, listMoves, summariseTurn } from "../../ui/moves.js";
import { computerName, nameAmong, SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, timestamp, unbroken } from "../../ui/text.js";

const BAR_LENGTH = 6;
const MEDALS = ["🥇", "🥈", "🥉"];

function nameOf(render: RenderOptions, level: number, seat: Seat): string {
  return `**${seat === "south" ? render.t("name.server") : computerName(render, level)}**`;
}

/** `game` is the vote game as it stands, or as it would after a voter's plan. A tap on a house adds to that plan. */
function figureOf(
  render: RenderOptions,
  { id, level, moves, isOn }: VoteGame,
  game: Game,
  caption: string,
): Figure {
  const plan = game.history.slice(moves.length).map(formatMove).join("");
  const seatLine = (seat: Seat): string => {
    const name = joinWithDots(
      nameOf(render, level, seat),
      seat === "north" && render.t("votes.level", { level }),
    );
    return render.textMode ? joinWithDots(name, seatName(render, seat)) : `${SEAT_MARKS[seat]} ${name}`;
  };
  return {
    ...{ game, bottom: "south", seatLine, caption, animated: false },
    houses: {
      idOf: (move) => formatId("vote", id, moves.length, plan + move),
      idleId: formatId("vote-show", id),
      seat: "south",
      locked: !isOn || game.position.turn !== "south",
    },
    withoutButtons: game.position.turn === null,
  };
}

/** What the server and the computer last played. */
function lastTurns(render: RenderOptions, { game, level }: VoteGame): string[] {
  return turnsOf(game.history)
    .slice(-2)
    .map(({ seat, reports }) => {
      const name = nameOf(render, level, seat);
      return render.textMode
        ? render.t("turn.played", { name, houses: describeTurn(render, reports) })
        : summariseTurn(render, seat, reports, name);
    });
}

function resultLine(
  render: RenderOptions,
  { game: { position }, level }: Pick<VoteGame, "game" | "level">,
): string {
  const [most, fewest] = [STORE.south, STORE.north]
    .map((store) => seedsIn(position.pits, store))
    .sort((a, b) => b - a);
  const key = ({ south: "won", north: "lost", draw: "drawn" } as const)[winnerOf(position) ?? "draw"];
  return render.t(`votes.${key}`, {
    name: computerName(render, level),
    score: unbroken(`${most}–${fewest}`),
  });
}

function countLine({ t, now }: RenderOptions, { dueAt }: VoteGame, tally: Tally): string {
  if (tally.length === 0) return t("votes.waiting");
  // A countdown can freeze on a phone, so the time of day is given too.
  const when =
    dueAt !== null &&
    dueAt > now &&
    t("votes.played-at", { wait: timestamp(dueAt), time: timestamp(dueAt, "t") });
  return joinWithDots(t("votes.count", { count: votersIn(tally) }), when);
}

function callOf(render: RenderOptions, { isOn, game, level }: VoteGame): string {
  const { t } = render;
  if (!isOn) return `⏸️ ${t("refusal.votes-off")}`;
  if (game.position.turn === "north") return t("game.thinking", { name: nameOf(render, level, "north") });
  return `🗳️ ${t(isExtraMove(game) ? "votes.call-extra" : "votes.call")}`;
}

function endText(render: RenderOptions, { vote, finders }: VoteBoard): string {
  const { t } = render;
  const next = levelFrom(vote);
  const hasWon = winnerOf(vote.game.position) === "south";
  const people = finders.map((finder) => ({ ...finder, playerId: finder.id }));
  const places = people.map((person) => {
    const medal = MEDALS[people.findIndex(({ found }) => found === person.found)];
    return `${medal} ${nameAmong(render, person, people)} ${person.found}×`;
  });
  return lines(
    `### ${hasWon ? "🎉 " : ""}${resultLine(render, vote)}`,
    hasWon &&
      (next > vote.level
        ? t("votes.level-up", { name: computerName(render, next) })
        : `👑 ${t("result.top-level")}`),
    places.length > 0 && t("votes.finders"),
    ...places,
  );
}

/** The public board, or somebody's private look at it, which may begin with a `notice`. */
export function voteBoardView(render: RenderOptions, board: VoteBoard, notice?: string): Promise<Message> {
  const { t } = render;
  const { vote, tally, previous } = board;
  const { id, game, isOn, endedAt } = vote;
  const inWords = !render.textMode && button(formatId("vote-words", id), t("button.vote-words"));
  const news = [notice, ...lastTurns(render, vote)];
  if (endedAt !== null) {
    const review = button(formatId("review", id), t("button.review"));
    const next = isOn && button(formatId("vote-next", id), t("button.next-game"), { style: "good" });
    const content = lines(...news, endText(render, board));
    return withNews(render, figureOf(render, vote, game, ""), { content, rows: [[next, review]] });
  }
  const call = callOf(render, vote);
  const content = lines(
    previous && t("votes.previous", { result: resultLine(render, previous) }),
    ...news,
    render.textMode && call,
    isOn && game.position.turn === "south" && countLine(render, vote, tally),
  );
  const last = previous && button(formatId("vote-show", previous.id), t("button.vote-previous"));
  return withNews(render, figureOf(render, vote, game, call), { content, rows: [[last, inWords]] });
}

/** The private answer to a vote. If the vote earns an extra move, its board lets the voter choose that one too. */
export function ballotView(
  render: RenderOptions,
  { vote, moves, tally }: Ballot,
): Message | Promise<Message> {
  const { t, textMode } = render;
  const most = tally[0]?.count ?? 1;
  const bars = tally.map(({ move, count }) =>
    textMode
      ? `${move}: ${t("votes.count", { count })}`
      : `\`${move}\` ${(move === moves[0] ? "🟩" : "🟦").repeat(Math.ceil((count / most) * BAR_LENGTH))} ${count}`,
  );
  const voted = `✅ ${t("votes.voted", { moves: listMoves(render, moves) })}`;
  const count = lines(...bars, countLine(render, vote, tally));
  const after = pastForcedMoves(playAll(vote.game, moves));
  if (after.position.turn !== "south") return { content: lines(voted, count, t("votes.change")) };
  const question = `🔁 ${t("votes.plan")}`;
  const content = lines(voted, count, textMode && question);
  return withNews(render, figureOf(render, vote, after, question), { content });
}
