import type { Coming, UnderWay, Waiting } from "../../../club/lobby/listing.js";
import type { ListedPlayer } from "../../../club/players/players.js";
import { DEFAULT_RULES } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { type Block, button, type Row } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import {
  escaped,
  joinWithDots,
  lines,
  linkTo,
  plainLabel,
  ratingText,
  small,
  timestamp,
  unbroken,
} from "../../ui/text.js";
import { inGroups } from "../paging.js";
import { headStartName, housesName } from "../terms/start-text.js";
import { clockName, ruleName, unusualRules } from "../terms/views.js";

// The lobby's three lists. Together they must keep within a message's 40 components and 4,000 characters.

const SHOWN = { waiting: 5, games: 6, tournaments: 3 };
/** Five entries with long names and many unusual terms would leave too little for the other lists. */
const WAITING_CHARACTERS = 1200;
const PER_ROW = 3;
/** The longest name on a button, in a row of one, two and three. */
const NAME_ROOM = [20, 12, 10];
const TOURNAMENT_NAME = 30;

function listText({ t }: RenderOptions, title: string, entries: readonly string[], total: number): string {
  return lines(`**${title}**`, ...entries, total > entries.length && small(t("lobby.more")));
}

function inRows(buttons: Row): Block[] {
  return inGroups(buttons.filter(Boolean), PER_ROW).map((row) => ({ row }));
}

/** The reader of a private lobby gets no button to play themselves. */
export function waitingList(
  render: RenderOptions,
  all: readonly Waiting[],
  viewerId: string | null,
): Block[] {
  const { t } = render;
  if (all.length === 0) return [small(t("lobby.nobody"))];
  const shown = all.slice(0, SHOWN.waiting);
  const players = shown.map(({ player }) => player);
  const entries = shown.map((entry, index) => {
    const { player, rating, established, rated, first, matchLength, rules } = entry;
    const name = nameAmong(render, player, players);
    const terms = joinWithDots(
      unbroken(clockName(render, entry)),
      ...unusualRules(render, entry),
      matchLength !== null && t("lobby.match", { games: matchLength }),
      first !== "random" && t(`lobby.first.${first}`),
      // An offer is never listed as rated, because that depends on who takes it.
      !rated && t("stakes.casual"),
      housesName(render, entry) ??
        (rules.seeds !== DEFAULT_RULES.seeds && ruleName(render, "seeds", rules.seeds)),
      headStartName(render, entry, (entry.headStart ?? 0) > 0 ? name : t("start.taker")),
    );
    const who = `${name}${rating === null ? "" : ` (${ratingText({ score: rating, established })})`}`;
    return `${index + 1}\\. ${joinWithDots(who, terms)}`;
  });
  while (entries.join("").length > WAITING_CHARACTERS) entries.pop();
  const buttons = shown.slice(0, entries.length).map(({ id, player }, index) => {
    const name = plainLabel(
      player.name ?? t("name.deleted"),
      NAME_ROOM[entries.length - 1] ?? Math.min(...NAME_ROOM),
    );
    const label = t("button.lobby-take", { number: index + 1, name });
    return player.playerId !== viewerId && button(formatId("take", id), label, { style: "good" });
  });
  return [listText(render, t("lobby.waiting"), entries, all.length), ...inRows(buttons)];
}

export function gameList(render: RenderOptions, all: readonly UnderWay[]): Block[] {
  const { t } = render;
  if (all.length === 0) return [];
  const shown = all.slice(0, SHOWN.games);
  const players = shown.flatMap(({ first, second }) => [first, second]);
  const name = (player: ListedPlayer): string =>
    player.playerId === null ? t("name.computer") : nameAmong(render, player, players);
  const entries = shown.map((game, index) => {
    const versus = t("name.versus", { first: name(game.first), second: name(game.second) });
    const timed = game.first.playerId !== null && game.second.playerId !== null;
    return `${index + 1}\\. ${joinWithDots(versus, timed && unbroken(clockName(render, game)))}`;
  });
  const buttons = shown.map(({ id }, index) =>
    button(formatId("own", id), t("button.lobby-watch", { number: index + 1 })),
  );
  return [listText(render, t("lobby.games"), entries, all.length), ...inRows(buttons)];
}

/** Each tournament links to its own message, which has its terms and the Join button. */
export function tournamentList(render: RenderOptions, all: readonly Coming[]): string[] {
  const { t } = render;
  if (all.length === 0) return [];
  const entries = all.slice(0, SHOWN.tournaments).map((tournament) => {
    const { name, startsAt, running, entrants } = tournament;
    const title = name === null ? t("tournament.unnamed") : escaped(name, TOURNAMENT_NAME);
    const facts = joinWithDots(
      running ? t("lobby.running") : startsAt !== null && timestamp(startsAt),
      unbroken(clockName(render, tournament)),
      t("lobby.players", { count: entrants }),
    );
    return lines(`🏆 ${title} ${linkTo(tournament)}`, small(facts));
  });
  return [
    listText(
      render,
      t(all.some(({ running }) => running) ? "lobby.tournaments-now" : "lobby.tournaments"),
      entries,
      all.length,
    ),
  ];
}
