import { DAY } from "../../../club/club.js";
import { playerOn } from "../../../club/games/record.js";
import type { Coming } from "../../../club/lobby/listing.js";
import type { Drama } from "../../../club/recap/drama.js";
import type { Lead } from "../../../club/recap/feats.js";
import type { Change } from "../../../club/recap/games.js";
import type { Recap } from "../../../club/recap/recap.js";
import { otherSide, type Side, seatOf } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Attachment, type Block, button, type Message } from "../../ui/message.js";
import { computerName, nameAmong, SEAT_MARKS } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, lines, linkTo, timestamp } from "../../ui/text.js";
import { scoreOf } from "../games/result.js";

export interface Ahead {
  readonly tournaments: readonly Coming[];
  /** When this week's arena starts, which has no message yet. */
  readonly arenaAt: number | null;
  readonly seasonEndsAt: number | null;
}

const TOURNAMENTS = { shown: 2, nameLength: 30 };
const SEASON_ENDS_SOON = 14 * DAY;
/** The least of each that is worth a sentence. */
const NOTABLE = { serverStreak: 2, chain: 4, capture: 8, leadChanges: 2 };

type NameOf = (id: string) => string;

function namesIn(render: RenderOptions, { credits, winners, climbers, upset, best, streaks }: Recap): NameOf {
  const shown = [
    ...[winners, climbers].flatMap((lead) => lead?.ids ?? []),
    ...[upset?.winner, upset?.loser, ...streaks].map((each) => each?.playerId),
    ...[best?.record.firstId, best?.record.secondId],
  ];
  const people = credits
    .filter(({ id }) => shown.includes(id))
    .map((each) => ({ ...each, playerId: each.id }));
  return (id) => {
    const person = people.find(({ playerId }) => playerId === id);
    return person ? nameAmong(render, person, people) : `**${render.t("recap.unnamed")}**`;
  };
}

function featLines({ t }: RenderOptions, { winners, climbers, upset }: Recap, nameOf: NameOf): string {
  const names = ({ ids }: Lead): string => ids.map(nameOf).join(", ");
  const rated = ({ playerId, before }: Change): string => `${nameOf(playerId)}\u00a0(${Math.round(before)})`;
  return lines(
    winners &&
      `👑 ${t("recap.winner", { count: winners.ids.length, names: names(winners), wins: winners.value })}`,
    climbers && `📈 ${t("recap.climb", { names: names(climbers), points: climbers.value })}`,
    upset && `😮 ${t("recap.upset", { winner: rated(upset.winner), loser: rated(upset.loser) })}`,
  );
}

function togetherLines(render: RenderOptions, recap: Recap, nameOf: NameOf): string {
  const { t } = render;
  const { solvers, serverStreak, streaks, votes } = recap;
  const runs = streaks.map(({ playerId, days }) => `${nameOf(playerId)}\u00a0${days}`);
  const puzzles = [
    t("recap.solvers", { count: solvers }),
    ...(serverStreak >= NOTABLE.serverStreak ? [t("recap.server-streak", { days: serverStreak })] : []),
  ];
  const voted = votes?.beaten.length
    ? t("recap.votes-won", { level: computerName(render, Math.max(...votes.beaten)) })
    : votes && t("recap.voters", { count: votes.voters });
  return lines(
    solvers > 0 && `🧩 ${puzzles.join(" ")}`,
    runs.length > 0 && `🔥 ${t("recap.streaks", { streaks: runs.join(", ") })}`,
    voted && `🗳️ ${voted}`,
  );
}

/** The one thing to watch for. */
function highlightOf({ t }: RenderOptions, { chain, capture, leadChanges }: Drama): string | false {
  if (chain >= NOTABLE.chain) return t("recap.chain", { moves: chain });
  if (capture >= NOTABLE.capture) return t("recap.capture");
  return leadChanges >= NOTABLE.leadChanges && t("recap.lead-changes", { times: leadChanges });
}

function gameBlocks(
  render: RenderOptions,
  { best }: Recap,
  nameOf: NameOf,
  picture: Attachment | null,
): Block[] {
  if (!best) return [];
  const { t } = render;
  const { record, drama } = best;
  const { id, game, moves, outcome, level } = record;
  const named = (side: Side): string => {
    const playerId = playerOn(record, side);
    const name = playerId === null ? `**${computerName(render, level ?? 1)}**` : nameOf(playerId);
    return picture ? `${SEAT_MARKS[seatOf(game, side)]}\u00a0${name}` : name;
  };
  const lead = outcome === "second" ? "second" : "first";
  const result = { one: named(lead), other: named(otherSide(lead)), score: scoreOf(record) };
  const description = t("replay.animation", { moves: [...moves].join(" ") });
  return [
    lines(
      `### 🎬 ${t("recap.game")}`,
      t(outcome === "draw" ? "recap.game-drawn" : "recap.game-won", result),
      highlightOf(render, drama),
    ),
    ...(picture ? [{ picture: { ...picture, description } }] : []),
    {
      row: [
        button(formatId("review", id), t("button.review")),
        button(formatId("replay", id, 0), t("button.step-through")),
      ],
    },
  ];
}

function aheadLines({ t, now }: RenderOptions, { tournaments, arenaAt, seasonEndsAt }: Ahead): string {
  const entries = tournaments.slice(0, TOURNAMENTS.shown).map((tournament) => {
    const { name, startsAt, running } = tournament;
    const title = name === null ? t("tournament.unnamed") : escaped(name, TOURNAMENTS.nameLength);
    // The message is never edited, so it gives dates and no countdowns.
    const when = !running && startsAt !== null ? ` · ${timestamp(startsAt, "f")}` : "";
    return `🏆 ${title}${when} ${linkTo(tournament)}`;
  });
  if (arenaAt !== null) entries.push(`🏆 ${t("programme.arena")} · ${timestamp(arenaAt, "f")}`);
  if (seasonEndsAt !== null && seasonEndsAt > now && seasonEndsAt <= now + SEASON_ENDS_SOON)
    entries.push(`⏳ ${t("recap.season-ends", { when: timestamp(seasonEndsAt, "f") })}`);
  return entries.length > 0 ? lines(`### ${t("recap.coming")}`, ...entries) : "";
}

export function recapView(
  render: RenderOptions,
  recap: Recap,
  ahead: Ahead,
  picture: Attachment | null,
): Message {
  const { t } = render;
  const nameOf = namesIn(render, recap);
  const news = [featLines(render, recap, nameOf), togetherLines(render, recap, nameOf)].filter(Boolean);
  // After a crash, a post is recognised by its buttons' ids. The suffix tells this week's from any other.
  const play = button(`${formatId("lobby")}#${recap.monday}`, t("button.find-a-game"), { style: "main" });
  return {
    lead: [lines(`### 📰 ${t("recap.title")}`, ...news), ...gameBlocks(render, recap, nameOf, picture)],
    content: aheadLines(render, ahead),
    rows: [[play]],
    silent: true,
    withoutPicture: picture ? recapView(render, recap, ahead, null) : undefined,
  };
}
