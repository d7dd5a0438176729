import { MOVES_OF_REAL_GAME } from "../../../club/games/turns.js";
import { WINNING_LEAD } from "../../../club/tournaments/adjudication.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { dealsByRound } from "../../../club/tournaments/rounds.js";
import { formatHas } from "../../../pairing/formats.js";
import { GAMES_AT_ONCE } from "../../../pairing/league.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, small } from "../../ui/text.js";
import { positionPreview, unratedText } from "../terms/start-text.js";
import { termsLine, termsView } from "../terms/views.js";
import { sharedControls, standingsButton } from "./controls.js";
import { quotedDescription } from "./description.js";
import { entryDeadlineLine, statusLines } from "./status.js";
import { hasBegun, markKey, TABLE_PAGE, tableLine } from "./table-lines.js";
import { duration, heading, moment } from "./text.js";

function termsOf(render: RenderOptions, tournament: Tournament): string {
  const { t } = render;
  const { format, twice, rated, rounds, state, weekly } = tournament;
  return joinWithDots(
    t(`choice.format.${format}`),
    state === "open" && rounds !== null && t("tournament.rounds", { count: rounds }),
    twice && t("tournament.twice"),
    rated ? t("stakes.rated") : unratedText(render, tournament),
    termsLine(render, tournament),
    weekly && t("tournament.weekly"),
  );
}

function noShowLine(render: RenderOptions, { noShowMs }: Tournament): string {
  return render.t("tournament.no-show", { limit: duration(render, noShowMs) });
}

/** What somebody should know before they join. */
function smallPrint(render: RenderOptions, tournament: Tournament): string {
  const { state, rounds } = tournament;
  // A Swiss has at most as many rounds as a round robin, so it takes this many players to play all of them.
  const needed = rounds === null ? 0 : rounds + (rounds % 2 === 0 || rounds === 1 ? 1 : 0);
  return lines(
    state === "open" &&
      tournament.entrants.length < needed &&
      needed > 2 &&
      small(render.t("tournament.fewer-rounds", { players: needed })),
    small(`${entryDeadlineLine(render, tournament)} ${noShowLine(render, tournament)}`),
  );
}

/** The tournament's message uses Components V2, because a description and ten names may exceed 2,000 characters. */
export function tournamentView(render: RenderOptions, tournament: Tournament): Message {
  const { t } = render;
  const { state, closed, description, table, startedAt, endedAt, seriesEnd } = tournament;
  const all = state === "cancelled" && !hasBegun(tournament) ? [] : table;
  const top = all.slice(0, TABLE_PAGE);
  return {
    lead: [],
    content: lines(
      heading(render, tournament),
      small(termsOf(render, tournament)),
      state === "open" && positionPreview(render, tournament),
      description !== null && quotedDescription(description),
      statusLines(render, tournament),
      ...top.map((row) => tableLine(render, tournament, row)),
      all.length > top.length && small(t("tournament.more", { number: all.length - top.length })),
      markKey(render, tournament, top),
      state === "running" && startedAt !== null && small(t("tournament.started", moment(startedAt))),
      state === "finished" && endedAt !== null && small(t("tournament.ended", moment(endedAt))),
      seriesEnd !== null && t(`tournament.series-end.${seriesEnd}`),
      state !== "cancelled" && !closed && smallPrint(render, tournament),
    ),
    rows: sharedControls(render, tournament),
  };
}

/** An old copy's last edit. Its link goes stale if the live message moves again, but Standings has the current one. */
export function droppedCopyView(render: RenderOptions, tournament: Tournament): Message {
  return {
    lead: [],
    content: lines(heading(render, tournament), render.t("tournament.moved", { link: linkTo(tournament) })),
    rows: [[standingsButton(render, tournament)]],
  };
}

function dealSentences({ t }: RenderOptions, tournament: Tournament): string[] {
  if (!tournament.deal) return [];
  const drawn = t(dealsByRound(tournament) ? "tournament.deal.rounds" : "tournament.deal.pairings");
  return [tournament.twice ? `${drawn} ${t("tournament.deal.twice")}` : drawn];
}

export function eventRulesView(render: RenderOptions, tournament: Tournament): Message {
  const { t } = render;
  const { format, twice } = tournament;
  const sentences = [
    t(`tournament.course.${format}`, { games: GAMES_AT_ONCE, seeds: WINNING_LEAD }),
    t(`tournament.scoring.${format}`),
    ...(formatHas(format, "unpaidAgreedDraws") ? [t("tournament.agreed-draw")] : []),
    ...(formatHas(format, "timeOut") ? [t("tournament.giving-up", { moves: MOVES_OF_REAL_GAME })] : []),
    ...(twice ? [t("tournament.course.twice")] : []),
    ...dealSentences(render, tournament),
    `${noShowLine(render, tournament)} ${t("tournament.no-show-cost")}`,
    t("tournament.place-rule"),
  ];
  return {
    lead: [lines(`### ${t(`choice.format.${format}`)}`, ...sentences.map((sentence) => `- ${sentence}`))],
    ...termsView(render, tournament),
  };
}
