import {
  isLevelUnbeaten,
  LEVELS,
  whyNoLevel,
  winnerAgainstComputer,
} from "../../../club/computer/computer.js";
import { speedOf } from "../../../club/games/clock.js";
import { type GameRecord, isAnywhere } from "../../../club/games/record.js";
import { nextGameId } from "../../../club/games/series.js";
import { whyUnrated } from "../../../club/games/terms.js";
import { isAvalanche } from "../../../kalah/rules.js";
import { bothHaveMoved } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { isToClaim } from "./result.js";

export interface Viewer {
  /** The board is private to its viewer. */
  readonly isOwn: boolean;
  readonly onlooker: boolean;
}

/** What a player would do next. */
function sequelButton({ t }: RenderOptions, record: GameRecord, { isOwn, onlooker }: Viewer): Row[number] {
  const { id, tournamentId } = record;
  const main = { style: "main" } as const;
  if (tournamentId) return button(formatId("table", tournamentId, 0), t("button.standings"), main);
  const nextId = nextGameId(record);
  // Where the bot can post, it has already posted the board of the match's next game.
  if (nextId)
    return button(formatId(isOwn || record.canPost ? "own" : "show", nextId), t("button.next-game"), main);
  const speed = isAnywhere(record) && speedOf(record);
  if (speed) return button(formatId("seek-anywhere", speed), t("button.new-opponent"), main);
  return !onlooker && button(formatId("rematch", id), t("button.rematch"), main);
}

/** For a game from a seek that never began. One that was found anywhere has this as its main button. */
function seekButton({ t }: RenderOptions, record: GameRecord): Row[number] {
  const speed = record.origins !== null && !isAnywhere(record) && speedOf(record);
  const action = isAvalanche(record.rules) ? "avalanche-seek" : "seek";
  return speed ? button(formatId(action, speed), t("button.new-opponent")) : false;
}

/** A win leads to the next level, and a second loss in a row to an easier one or the lesson. Null if neither applies. */
function levelSteps(render: RenderOptions, record: GameRecord, review: Row[number]): Row | null {
  const { t } = render;
  const { id, level, afterLoss } = record;
  if (level === null) return null;
  const winner = winnerAgainstComputer(record);
  const rematch = (style: "main" | "plain"): Row[number] =>
    button(formatId("rematch", id), t("button.rematch"), { style });
  if (winner === "computer" && afterLoss) {
    const easier = LEVELS.includes(level - 1) && button(formatId("level", id, level - 1), t("button.easier"));
    return [rematch("main"), easier, button(formatId("learn"), t("button.learn")), review];
  }
  if (winner !== "player" || !LEVELS.includes(level + 1)) return null;
  const next = (style: "main" | "plain"): Row[number] =>
    button(formatId("level", id, level + 1), t("button.next-level"), { style });
  // Under terms that never earn a level, a rematch could not earn it either.
  const isStillToEarn = isLevelUnbeaten(record) && whyNoLevel(record) && !whyUnrated(record);
  return isStillToEarn ? [rematch("main"), next("plain"), review] : [next("main"), review, rematch("plain")];
}

/** What can follow a finished game, the most wanted first. Its board shows the first two, and More the rest. */
export function nextSteps(render: RenderOptions, record: GameRecord, viewer: Viewer): Row {
  const { t } = render;
  const { id, game, format, tournamentId } = record;
  const entered = !viewer.onlooker && tournamentId;
  const wasPlayed = bothHaveMoved(game) || game.ending !== null;
  const review = wasPlayed && button(formatId("review", id), t("button.review"));
  const ofLevels = !viewer.onlooker && levelSteps(render, record, review);
  if (ofLevels) return ofLevels.filter(Boolean);
  return [
    entered && isToClaim(record)
      ? button(formatId("here", entered), t("button.here"), { style: "good" })
      : null,
    sequelButton(render, record, viewer),
    // An arena's next game comes within seconds, and its message is far above.
    entered && formatHas(format, "continuous") ? button(formatId("pause", entered), t("button.pause")) : null,
    review || seekButton(render, record),
  ].filter(Boolean);
}
