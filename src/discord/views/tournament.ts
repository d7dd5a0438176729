import type { Tournament } from "../../club/tournament-record.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message, pager, type Row } from "../message.js";
import { dotted, escaped, lines, points, small, timestamp } from "../text.js";
import { rankMark } from "./leaderboard.js";
import { named } from "./names.js";
import { termsLine } from "./terms.js";

const A_PAGE = 10;
export const NAME_LENGTH = 50;

function heading({ t }: Look, { name }: Tournament): string {
  return `### 🏆 ${name === null ? t("tournament.unnamed") : escaped(name, NAME_LENGTH)}`;
}

function standingLines(look: Look, { table, state, format }: Tournament, page: number): string[] {
  const shown = table.slice(page * A_PAGE, (page + 1) * A_PAGE);
  if (state === "open") return shown.map(({ name }) => `- ${named(look, name)}`);
  const rows = shown.map(
    ({ rank, name, points: won, tieBreaks, withdrawn }) =>
      `${state === "finished" ? rankMark(rank) : `${rank}\\.`} ${named(look, name)} ${points(won)} (${tieBreaks.map(points).join(" · ")})${withdrawn ? " 🚪" : ""}`,
  );
  return [...rows, small(look.t(`tournament.key.${format}`))];
}

function status(look: Look, tournament: Tournament): string {
  const { t } = look;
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
      .map(({ name }) => named(look, name))
      .join(", ");
    return lines(
      t("tournament.won", { count: winners.length, names: winners.length > 3 ? `${names}…` : names }),
      round < (rounds ?? 0) && t("tournament.early"),
    );
  }
  const running = games.filter(({ endReason }) => endReason === null).length;
  const resting = tournament.byes
    .filter((bye) => bye.round === round)
    .map((bye) => entrants.find(({ playerId }) => playerId === bye.playerId));
  return lines(
    dotted(
      `**${t("tournament.round-of", { round, rounds: rounds ?? round })}**`,
      t("tournament.running", { count: running }),
    ),
    resting.length > 0 &&
      t("tournament.bye", {
        names: resting
          .slice(0, 2)
          .map((entrant) => named(look, entrant?.name ?? null))
          .join(", "),
      }),
  );
}

function controls({ t }: Look, { id, state, table }: Tournament): Row[] {
  const unfinished = state === "open" || state === "running";
  return [
    [
      state === "open" && button(formatId("join", id), t("button.join"), { style: "good" }),
      unfinished && button(formatId("withdraw", id), t("button.withdraw")),
      table.length > A_PAGE && button(formatId("table", id, 0), t("button.standings")),
    ],
    [
      state === "open" && button(formatId("start", id), t("button.start"), { style: "main" }),
      unfinished && button(formatId("call-off", id), t("button.call-off")),
      unfinished && button(formatId("terms", id), t("button.rules")),
    ],
  ];
}

export function tournamentView(look: Look, tournament: Tournament): Message {
  const { t } = look;
  const { format, twice, rated, rounds, state, round } = tournament;
  const terms = dotted(
    t(`choice.format.${format}`),
    state === "open" && rounds !== null && t("tournament.rounds", { count: rounds }),
    twice && t("tournament.twice"),
    t(rated ? "stakes.rated" : "stakes.casual"),
    termsLine(look, tournament),
  );
  const standings = state === "cancelled" && round === 0 ? [] : standingLines(look, tournament, 0);
  return {
    content: lines(heading(look, tournament), small(terms), status(look, tournament), ...standings),
    rows: controls(look, tournament),
  };
}

export function podiumView(look: Look, tournament: Tournament): Message {
  return {
    content: lines(heading(look, tournament), status(look, tournament)),
    rows: [[button(formatId("table", tournament.id, 0), look.t("button.standings"))]],
  };
}

export function standingsView(look: Look, tournament: Tournament, wanted: number, viewerId: string): Message {
  const { t } = look;
  const pages = Math.max(1, Math.ceil(tournament.table.length / A_PAGE));
  const page = Math.min(wanted, pages - 1);
  const own = tournament.state !== "open" && tournament.table.find(({ playerId }) => playerId === viewerId);
  return {
    content: lines(
      heading(look, tournament),
      status(look, tournament),
      ...standingLines(look, tournament, page),
      own && t("ladder.own", { name: named(look, own.name), rank: own.rank, figures: points(own.points) }),
      pages > 1 && small(t("page", { page: page + 1, pages })),
    ),
    rows: [pager(look, { page, pages }, (to) => formatId("table", tournament.id, to))],
  };
}
