import type { Tournament } from "../../../club/tournaments/record.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager, type Row } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, points, small, timestamp } from "../../ui/text.js";
import { rankMark } from "../ratings/leaderboard-view.js";
import { termsLine } from "../terms/views.js";

const PAGE_SIZE = 10;
export const NAME_LENGTH = 50;

function heading({ t }: RenderOptions, { name }: Tournament): string {
  return `### 🏆 ${name === null ? t("tournament.unnamed") : escaped(name, NAME_LENGTH)}`;
}

function standingLines(render: RenderOptions, { table, state, format }: Tournament, page: number): string[] {
  const shown = table.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  if (state === "open") return shown.map((entrant) => `- ${nameAmong(render, entrant, table)}`);
  const rows = shown.map(
    ({ rank, points: won, tieBreaks, status, ...entrant }) =>
      `${rank === null ? "–" : state === "finished" ? rankMark(rank) : `${rank}\\.`} ${nameAmong(render, entrant, table)} ${points(won)} (${tieBreaks.map(points).join(" · ")})${status !== "playing" ? " 🚪" : ""}`,
  );
  return [
    ...rows,
    small(render.t(format === "swiss" ? "tournament.key.swiss" : "tournament.key.round-robin")),
  ];
}

function status(render: RenderOptions, tournament: Tournament): string {
  const { t } = render;
  const { state, round, rounds, startsAt, entrants, games, table } = tournament;
  if (state === "cancelled")
    return lines(t("tournament.cancelled"), entrants.length < 2 && t("refusal.too-few-entrants"));
  if (state === "open") {
    const start =
      startsAt === null
        ? t("tournament.by-hand")
        : t("tournament.starts", { date: timestamp(startsAt, "f"), time: timestamp(startsAt) });
    return lines(start, t("tournament.entrants", { count: entrants.length }));
  }
  if (state === "finished") {
    const winners = table.filter(({ rank }) => rank === 1);
    const names = winners
      .slice(0, 3)
      .map((winner) => nameAmong(render, winner, table))
      .join(", ");
    return lines(
      t("tournament.won", { count: winners.length, names: winners.length > 3 ? `${names}…` : names }),
      round < (rounds ?? 0) && t("tournament.early"),
    );
  }
  const running = games.filter(({ endReason }) => endReason === null).length;
  const byeEntrants = tournament.byes
    .filter((bye) => bye.round === round)
    .flatMap((bye) => entrants.filter(({ playerId }) => playerId === bye.playerId));
  return lines(
    joinWithDots(
      `**${t("tournament.round-of", { round, rounds: rounds ?? round })}**`,
      t("tournament.running", { count: running }),
    ),
    byeEntrants.length > 0 &&
      t("tournament.bye", {
        names: byeEntrants
          .slice(0, 2)
          .map((entrant) => nameAmong(render, entrant, entrants))
          .join(", "),
      }),
  );
}

function controls({ t }: RenderOptions, { id, state, table }: Tournament): Row[] {
  const unfinished = state === "open" || state === "running";
  return [
    [
      state === "open" && button(formatId("join", id), t("button.join"), { style: "good" }),
      unfinished && button(formatId("withdraw", id), t("button.withdraw")),
      table.length > PAGE_SIZE && button(formatId("table", id, 0), t("button.standings")),
    ],
    [
      state === "open" && button(formatId("start", id), t("button.start"), { style: "main" }),
      unfinished && button(formatId("call-off", id), t("button.call-off")),
      unfinished && button(formatId("terms", id), t("button.rules")),
    ],
  ];
}

export function tournamentView(render: RenderOptions, tournament: Tournament): Message {
  const { t } = render;
  const { format, twice, rated, rounds, state, round } = tournament;
  const terms = joinWithDots(
    t(`choice.format.${format}`),
    state === "open" && rounds !== null && t("tournament.rounds", { count: rounds }),
    twice && t("tournament.twice"),
    t(rated ? "stakes.rated" : "stakes.casual"),
    termsLine(render, tournament),
  );
  const standings = state === "cancelled" && round === 0 ? [] : standingLines(render, tournament, 0);
  return {
    content: lines(heading(render, tournament), small(terms), status(render, tournament), ...standings),
    rows: controls(render, tournament),
  };
}

export function podiumView(render: RenderOptions, tournament: Tournament): Message {
  return {
    content: lines(heading(render, tournament), status(render, tournament)),
    rows: [[button(formatId("table", tournament.id, 0), render.t("button.standings"))]],
  };
}

export function standingsView(
  render: RenderOptions,
  tournament: Tournament,
  requestedPage: number,
  viewerId: string,
): Message {
  const { t } = render;
  const pages = Math.max(1, Math.ceil(tournament.table.length / PAGE_SIZE));
  const page = Math.min(requestedPage, pages - 1);
  const own = tournament.state !== "open" && tournament.table.find(({ playerId }) => playerId === viewerId);
  return {
    content: lines(
      heading(render, tournament),
      status(render, tournament),
      ...standingLines(render, tournament, page),
      own &&
        t("ladder.own", {
          name: nameAmong(render, own, tournament.table),
          rank: own.rank ?? "–",
          figures: points(own.points),
        }),
      pages > 1 && small(t("page", { page: page + 1, pages })),
    ),
    rows: [pager(render, { page, pages }, (to) => formatId("table", tournament.id, to))],
  };
}
