// How a moderator's screens tell one game from another: who won, how, after how many moves, and when it began.

import { DateTime } from "luxon";
import { type GameRecord, sideOnTurn } from "../../../club/games/record.js";
import type { LoggedAction } from "../../../club/moderation/lists.js";
import type { Key } from "../../../i18n/translate.js";
import { otherSide } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { menu, type Row } from "../../ui/message.js";
import { boldName, plainName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, timestamp } from "../../ui/text.js";
import { isDecidedByStores, scoreOf } from "../games/result.js";

function whoWon(render: RenderOptions, record: GameRecord, nameOf: typeof playerName): string {
  const { outcome } = record;
  const lead = outcome === "second" ? "second" : "first";
  return render.t(outcome === null ? "name.versus" : outcome === "draw" ? "mod.drew" : "mod.beat", {
    first: nameOf(render, record, lead),
    second: nameOf(render, record, otherSide(lead)),
  });
}

function howItWent({ t }: RenderOptions, record: GameRecord): string {
  const { outcome, endReason, moves } = record;
  return joinWithDots(
    isDecidedByStores(record) ? scoreOf(record) : outcome && t(`history.by.${endReason}` as Key),
    t("mod.moves", { count: moves.length }),
  );
}

export function gameText(render: RenderOptions, record: GameRecord): string {
  return joinWithDots(
    whoWon(render, record, playerName),
    howItWent(render, record),
    timestamp(record.startedAt, "f"),
  );
}

/** Whose turn a running game waits for, and since when. */
export function waitText(render: RenderOptions, record: GameRecord): string | null {
  const side = sideOnTurn(record);
  return (
    side &&
    render.t("mod.waiting", { name: playerName(render, record, side), time: timestamp(record.turnStartedAt) })
  );
}

/** A menu cannot hold Discord's timestamps, so its times are written out in `zone`. */
export function gameMenu(
  render: RenderOptions,
  kind: "running" | "rated",
  records: readonly GameRecord[],
  zone: string,
): Row {
  const { t, language, now } = render;
  const timeOf = (at: number): DateTime => DateTime.fromMillis(at, { zone, locale: language });
  const optionOf = (record: GameRecord, clock: string) => {
    const began = timeOf(record.startedAt);
    const when = began.toFormat(`d MMM${began.year === timeOf(now).year ? "" : " yyyy"} ${clock} ZZZZ`);
    // The time comes first, because a phone cuts a long description short.
    return {
      label: whoWon(render, record, plainName),
      description: joinWithDots(when, howItWent(render, record)),
    };
  };
  const texts = records.map((record) => JSON.stringify(optionOf(record, "HH:mm")));
  const options = records.map((record, index) => {
    const hasTwin = texts.filter((text) => text === texts[index]).length > 1;
    return { ...optionOf(record, hasTwin ? "HH:mm:ss" : "HH:mm"), value: record.id };
  });
  const action = kind === "running" ? "end" : "void";
  return menu(formatId(`mod-${action}`), t(`mod.pick-${action}`), options);
}

/** Somebody who has never played has no name on record, but Discord can show it. */
export function nameOrMention(render: RenderOptions, playerId: string | null, name: string | null): string {
  return name === null && /^\d+$/.test(playerId ?? "") ? `<@${playerId}>` : boldName(render, name);
}

export function logLine(render: RenderOptions, entry: LoggedAction): string {
  const { action, moderatorId, moderatorName, playerId, detail, at, unfinished, game } = entry;
  const text = render.t(
    moderatorId === null ? "programme.log.season" : `mod.log.${unfinished ? "voiding" : action}`,
    {
      moderator: boldName(render, moderatorName),
      player: nameOrMention(render, playerId, entry.playerName),
      detail: detail ?? "",
      game: game ? gameText(render, game) : (detail ?? ""),
    },
  );
  return `- ${timestamp(at, "d")} ${text}`;
}
