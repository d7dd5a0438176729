import { MOVES_OF_REAL_GAME } from "../../../club/games/turns.js";
import { takesNewcomers } from "../../../club/tournaments/entries.js";
import type { Tournament } from "../../../club/tournaments/record.js";
import { dealsByRound } from "../../../club/tournaments/rounds.js";
import { FORMATS, formatHas } from "../../../pairing/formats.js";
import { GAMES_AT_ONCE } from "../../../pairing/league.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";
import { leagueRuleText } from "../games/event-end-text.js";
import { tieBreakKey } from "./standings-view.js";
import { hasMaxEntrants } from "./status.js";
import { duration, moment } from "./text.js";

/** Until when a newcomer can join. */
function entryDeadlineLine({ t, now }: RenderOptions, tournament: Tournament): string {
  const { state, format, rounds } = tournament;
  if (!takesNewcomers(tournament, now)) return t("tournament.entry.closed");
  if (hasMaxEntrants(tournament)) return t("refusal.tournament-full", { limit: FORMATS[format].maxEntrants });
  if (state === "open")
    return t(rounds === 1 ? "tournament.entry.round-robin" : `tournament.entry.${format}`);
  const deadline = FORMATS[format].entryDeadline(tournament);
  if (!deadline) return t("tournament.entry.closed");
  return "at" in deadline
    ? t("tournament.entry.until", moment(deadline.at))
    : t("tournament.entry.until-round", deadline);
}

function dealSentence({ t }: RenderOptions, tournament: Tournament): string {
  const drawn = t(dealsByRound(tournament) ? "tournament.deal.rounds" : "tournament.deal.pairings");
  return tournament.twice ? `${drawn} ${t("tournament.deal.twice")}` : drawn;
}

function listView(
  { t }: RenderOptions,
  { id, format }: Tournament,
  sentences: readonly (string | false)[],
  turn: Row[number],
): Message {
  return {
    lead: [],
    content: lines(`### ${t(`choice.format.${format}`)}`, ...sentences.map((each) => each && `- ${each}`)),
    rows: [[button(formatId("terms", id), t("button.game-rules")), turn]],
  };
}

/** What somebody needs in order to take part. */
export function eventRulesView(render: RenderOptions, tournament: Tournament): Message {
  const { t } = render;
  const { id, format, twice, noShowMs } = tournament;
  const sentences = [
    t(`tournament.course.${format}`, { games: GAMES_AT_ONCE }),
    twice && t("tournament.course.twice"),
    t(formatHas(format, "isOnStreak") ? "tournament.scoring.streaks" : "tournament.scoring"),
    t("tournament.no-show", { limit: duration(render, noShowMs) }),
    entryDeadlineLine(render, tournament),
  ];
  const details = button(formatId("event-details", id, 1), t("button.event-details"));
  return listView(render, tournament, sentences, details);
}

export function eventDetailsView(render: RenderOptions, tournament: Tournament): Message {
  const { t } = render;
  const { id, format, deal } = tournament;
  const sentences = [
    t("tournament.no-show-cost"),
    t(`tournament.unplayed.${format}`),
    formatHas(format, "unpaidAgreedDraws") && t("tournament.agreed-draw"),
    formatHas(format, "cooldown") && t("tournament.giving-up", { moves: MOVES_OF_REAL_GAME }),
    formatHas(format, "adjudicates") && leagueRuleText(render),
    Boolean(deal) && dealSentence(render, tournament),
    tieBreakKey(render, tournament),
    t("tournament.place-rule"),
  ];
  const back = button(formatId("event-details", id, 0), t("button.previous"));
  return listView(render, tournament, sentences, back);
}
