import type { Challenge } from "../../../club/challenges/record.js";
import type { GameRecord } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/stakes.js";
import { formatId } from "../../interactions/custom-id.js";
import { stepButtons } from "../../interactions/next-step.js";
import { button, type Message } from "../../ui/message.js";
import type { Named } from "../../ui/names.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, small, timestamp } from "../../ui/text.js";
import { ownBoardButton } from "../games/notice-views.js";
import { scoreLine } from "../games/series-text.js";
import { positionPreview } from "../terms/start-text.js";
import { termsLine } from "../terms/views.js";

type Names = { challenger: string; opponent: string };

export function namesOf(render: RenderOptions, challenge: Challenge): Names {
  const personIn = (role: keyof Names): Named => ({
    playerId: challenge[`${role}Id`],
    name: challenge[`${role}Name`],
    username: challenge[`${role}Username`],
  });
  const [challenger, opponent] = [personIn("challenger"), personIn("opponent")];
  return {
    challenger: nameAmong(render, challenger, [opponent]),
    opponent: nameAmong(render, opponent, [challenger]),
  };
}

function stakesText(render: RenderOptions, challenge: Challenge): string {
  const { t } = render;
  const { rated, ratedGames } = challenge;
  if (!rated) return t("stakes.casual");
  if (ratedGames === 0) return t("stakes.pair-cap", { cap: PAIR_CAP });
  return ratedGames ? t("stakes.partly", { count: ratedGames, cap: PAIR_CAP }) : t("stakes.rated");
}

export function weakerName(render: RenderOptions, challenge: Challenge): string {
  const names = namesOf(render, challenge);
  if (challenge.headStart > 0) return names.challenger;
  return challenge.opponentId === null ? render.t("start.taker") : names.opponent;
}

export function offerTerms(render: RenderOptions, challenge: Challenge): string {
  const { matchLength } = challenge;
  const match = matchLength ? render.t("match.of", { games: matchLength }) : null;
  const terms = termsLine(render, challenge, weakerName(render, challenge));
  return joinWithDots(match, stakesText(render, challenge), terms);
}

function openingText({ t }: RenderOptions, { first, opponentId }: Challenge, names: Names): string | null {
  // In an open challenge the first move goes to whoever has had it less often, which is not random.
  if (first === "random") return opponentId && t("challenge.first-random");
  if (first === "me") return t("challenge.first", { name: names.challenger });
  return opponentId ? t("challenge.first", { name: names.opponent }) : t("challenge.first-taker");
}

function dealNote({ t }: RenderOptions, { deal, startPosition }: Challenge): string | null {
  return deal && startPosition ? small(t("start.same-deal")) : null;
}

function scoreSoFar({ t }: RenderOptions, { series, first }: Challenge, names: Names): string | null {
  if (!series) return null;
  const [mine, theirs] = first === "me" ? [series.first, series.second] : [series.second, series.first];
  return t("series.score", { score: scoreLine([names.challenger, mine], [names.opponent, theirs]) });
}

export function challengeView(render: RenderOptions, challenge: Challenge): Message {
  const { t } = render;
  const { id, state, opponentId, rematchOf, dueAt } = challenge;
  const names = namesOf(render, challenge);
  if (state !== "open") {
    const next =
      state === "accepted"
        ? [button(formatId("show", id), t("button.show-here"))]
        : stepButtons(render, ["lobby"]);
    return { content: t(`challenge.${state}`, names), rows: [next] };
  }

  const opening = openingText(render, challenge, names);
  const headline = opponentId
    ? t(rematchOf ? "challenge.rematch" : "challenge.direct", { ...names, opponent: `<@${opponentId}>` })
    : t("challenge.open", names);
  return {
    content: lines(
      `⚔️ ${headline}`,
      offerTerms(render, challenge),
      positionPreview(render, challenge),
      dealNote(render, challenge),
      scoreSoFar(render, challenge, names),
      opening && small(opening),
      small(t("challenge.expires", { time: timestamp(dueAt) })),
    ),
    rows: [
      [
        button(formatId("accept", id), t("button.accept"), { style: "good" }),
        opponentId !== null && button(formatId("decline", id), t("button.decline")),
        button(formatId("terms", id), t("button.rules")),
        button(formatId("cancel", id), t("button.cancel")),
      ],
    ],
    pings: opponentId && challenge.pingsOpponent ? [opponentId] : [],
  };
}

/** For somebody who is about to take a challenge from a list, which does not show its position. */
export function offeredPositionView(render: RenderOptions, challenge: Challenge): Message {
  const { t } = render;
  const names = namesOf(render, challenge);
  const opening = openingText(render, challenge, names);
  return {
    content: lines(
      `⚔️ ${t("challenge.open", names)}`,
      offerTerms(render, challenge),
      positionPreview(render, challenge),
      opening && small(opening),
    ),
    rows: [
      [
        button(formatId("take-sure", challenge.id), t("button.accept"), { style: "good" }),
        button(formatId("terms", challenge.id), t("button.rules")),
      ],
    ],
  };
}

/** What a seek or an open challenge becomes when its game has a board of its own. */
export function pairedView(render: RenderOptions, challenge: Challenge, game: GameRecord): Message {
  const content = render.t("challenge.paired", { ...namesOf(render, challenge), link: linkTo(game) });
  return { content, rows: [[ownBoardButton(render, game.id)]] };
}
