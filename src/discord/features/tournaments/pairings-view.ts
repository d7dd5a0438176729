import type { GameWithBoard } from "../../../club/tournaments/boards.js";
import { entrantOf } from "../../../club/tournaments/entries.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { type Rest, restsIn, restsNow } from "../../../club/tournaments/rests.js";
import { isRunning } from "../../../pairing/progress.js";
import { isUnpaidDraw, type Result } from "../../../pairing/results.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, points, unbroken } from "../../ui/text.js";
import { inGroups, pageLine, pageOf } from "../paging.js";
import { pairingsButton, standingsButton } from "./controls.js";
import { restLine } from "./status.js";
import { hasBegun } from "./table-lines.js";
import { entrantName, heading } from "./text.js";

const PAGE_SIZE = 10;
const NAMES_A_LINE = 3;

type Entry = GameWithBoard | Rest;

function playersOf(entry: Entry): readonly string[] {
  return "why" in entry ? entry.playerIds : [entry.firstId, entry.secondId];
}

function inLines(rests: readonly Rest[]): Rest[] {
  return rests.flatMap(({ why, playerIds }) =>
    inGroups(playerIds, NAMES_A_LINE).map((some) => ({ why, playerIds: some })),
  );
}

/** A game's points are taken from the table, so that they reflect a removal or a streak as the table does. */
function gameLine(render: RenderOptions, tournament: Tournament, game: GameWithBoard): string {
  const { t } = render;
  const resultFor = (playerId: string): Result | undefined =>
    tournament.table
      .find((row) => row.playerId === playerId)
      ?.results.find((result) => result.game?.id === game.id);
  const [one, other] = [resultFor(game.firstId), resultFor(game.secondId)];
  const kind = one?.kind ?? "none";
  const first = entrantName(render, tournament, game.firstId);
  const second = entrantName(render, tournament, game.secondId);
  const score = unbroken(`${points(one?.points ?? 0)}–${points(other?.points ?? 0)}`);
  const scored = kind !== "running" && kind !== "none";
  return `- ${joinWithDots(
    scored ? `${first} ${score} ${second}` : t("name.versus", { first, second }),
    !scored && t(`tournament.result.${kind}`),
    (kind === "walkover" || kind === "forfeit") && t("tournament.result.walkover"),
    one && isUnpaidDraw(one) && t("tournament.result.agreed"),
    game.messageId !== null && linkTo(game),
  )}`;
}

function listView(
  render: RenderOptions,
  tournament: Tournament,
  list: { title: string; entries: readonly Entry[]; page: number; idOf(page: number): string },
  rows: readonly Row[],
): Message {
  const { t } = render;
  const paged = pageOf(list.entries, list.page, PAGE_SIZE);
  const line = (entry: Entry): string =>
    "why" in entry ? `- ${restLine(render, tournament, entry)}` : gameLine(render, tournament, entry);
  const refresh = tournament.state === "running" && button(list.idOf(paged.page), t("button.refresh"));
  return {
    lead: [],
    content: lines(
      heading(render, tournament),
      `**${list.title}**`,
      ...paged.shown.map(line),
      paged.shown.length === 0 && t("tournament.no-games"),
      pageLine(render, paged),
    ),
    rows: [[...pager(render, paged, list.idOf), refresh], ...rows],
  };
}

/** One round, or where there are none, everything from now backwards. Round 0 stands for the latest. */
export function pairingsView(
  render: RenderOptions,
  tournament: Tournament,
  { round: asked, page }: { round: number; page: number },
  viewerId: string,
): Message {
  const { t } = render;
  const { id, games, rounds, round: latest } = tournament;
  const inRounds = rounds !== null && hasBegun(tournament);
  const round = Math.min(asked || latest, latest);
  const present: Entry[] = inRounds
    ? [...games.filter((game) => game.round === round), ...inLines(restsIn(tournament, round))]
    : [...games.filter(isRunning), ...inLines(restsNow(tournament, render.now))];
  const isOwn = (entry: Entry): number => Number(playersOf(entry).includes(viewerId));
  const past = inRounds ? [] : games.filter((game) => !isRunning(game)).reverse();
  const toRound = (to: number): Row[number] =>
    inRounds &&
    to >= 1 &&
    to <= latest &&
    button(formatId("pairings-of", id, to, 0), t("button.round", { round: to }));
  const list = {
    title: inRounds ? t("tournament.round-of", { round, rounds }) : t("button.pairings"),
    entries: [...present.sort((a, b) => isOwn(b) - isOwn(a)), ...past],
    page,
    idOf: (to: number): string => formatId("pairings-of", id, asked, to),
  };
  return listView(render, tournament, list, [
    [toRound(round - 1), toRound(round + 1)],
    [
      standingsButton(render, tournament, "standings"),
      entrantOf(tournament, viewerId)
        ? button(formatId("pairings-own", id, 0), t("button.running-games"))
        : null,
    ],
  ]);
}

export function ownGamesView(
  render: RenderOptions,
  tournament: Tournament,
  page: number,
  viewerId: string,
): Message {
  const own = tournament.games.filter((game) => playersOf(game).includes(viewerId)).reverse();
  const list = {
    title: render.t("button.running-games"),
    entries: own.sort((a, b) => Number(isRunning(b)) - Number(isRunning(a))),
    page,
    idOf: (to: number): string => formatId("pairings-own", tournament.id, to),
  };
  return listView(render, tournament, list, [
    [standingsButton(render, tournament, "standings"), pairingsButton(render, tournament, "pairings-of")],
  ]);
}
