import type { Tournament } from "../../../club/tournaments/record.js";
import { MAX_IDLE_WEEKS } from "../../../club/tournaments/weekly.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, small } from "../../ui/text.js";
import { positionPreview } from "../terms/start-text.js";
import { termsLine } from "../terms/views.js";
import { sharedControls, standingsButton } from "./controls.js";
import { quotedDescription } from "./description.js";
import { statusLines, tieLines } from "./status.js";
import { hasBegun, markKey, TABLE_PAGE, tableLine } from "./table-lines.js";
import { heading, moment } from "./text.js";

function termsOf(render: RenderOptions, tournament: Tournament): string {
  const { t } = render;
  const { format, twice, rated, rounds, state, weekly } = tournament;
  return joinWithDots(
    t(`choice.format.${format}`),
    state === "open" && rounds !== null && t("tournament.rounds", { count: rounds }),
    twice && t("tournament.twice"),
    t(rated ? "stakes.rated" : "stakes.casual"),
    termsLine(render, tournament),
    weekly && t("tournament.weekly"),
  );
}

/** A warning, while too few have joined for the number of rounds that the organiser chose. */
function fewerRoundsLine({ t }: RenderOptions, { state, rounds, entrants }: Tournament): string | false {
  // A Swiss has at most as many rounds as a round robin, so it takes this many players to play all of them.
  const needed = rounds === null ? 0 : rounds + (rounds % 2 === 0 || rounds === 1 ? 1 : 0);
  const applies = state === "open" && entrants.length < needed && needed > 2;
  return applies && small(t("tournament.fewer-rounds", { players: needed }));
}

/** The tournament's message uses Components V2, because a description and ten names may exceed 2,000 characters. */
export function tournamentView(render: RenderOptions, tournament: Tournament): Message {
  const { t } = render;
  const { state, description, table, endedAt, seriesEnd } = tournament;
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
      ...tieLines(render, tournament),
      state === "finished" && endedAt !== null && small(t("tournament.ended", moment(endedAt))),
      seriesEnd !== null && t(`tournament.series-end.${seriesEnd}`, { weeks: MAX_IDLE_WEEKS }),
      fewerRoundsLine(render, tournament),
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
