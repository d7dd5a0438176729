import type { Challenge } from "../../../club/challenges/record.js";
import type { GameRecord } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/stakes.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { Named } from "../../ui/names.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, linkTo, small, timestamp } from "../../ui/text.js";
import { ownBoardButton } from "../games/notice-views.js";
import { scoreLine } from "../games/series-text.js";
import { positionPreview, unratedText } from "../terms/start-text.js";
import { clockName, setupLine } from "../terms/views.js";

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
  if (!rated) return unratedText(render, challenge);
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
  const setup = setupLine(render, challenge, weakerName(render, challenge));
  return joinWithDots(match, stakesText(render, challenge), clockName(render, challenge), setup);
}

/** Warns that the pair cap may apply to an open offer, since nobody knows yet who will take it. */
export function capNote({ t }: RenderOptions, { rated, opponentId }: Challenge): string | false {
  return rated && opponentId === null && small(t("challenge.cap", { cap: PAIR_CAP }));
}

function openingText({ t }: RenderOptions, { first, opponentId }: Challenge, names: Names): string {
  if (first === "random") return t(opponentId ? "challenge.first-random" : "challenge.first-evened");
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
  const terms = offerTerms(render, challenge);
  if (state !== "open") {
    const rows = state === "accepted" ? [[button(formatId("show", id), t("button.show-here"))]] : [];
    return { content: lines(t(`challenge.${state}`, names), small(terms)), rows };
  }

  const headline = opponentId
    ? t(rematchOf ? "challenge.rematch" : "challenge.direct", { ...names, opponent: `<@${opponentId}>` })
    : t("challenge.open", names);
  return {
    content: lines(
      `⚔️ ${headline}`,
      terms,
      positionPreview(render, challenge),
      dealNote(render, challenge),
      scoreSoFar(render, challenge, names),
      small(
        joinWithDots(
          openingText(render, challenge, names),
          t("challenge.expires", { time: timestamp(dueAt) }),
        ),
      ),
      capNote(render, challenge),
    ),
    rows: [
      [
        button(formatId("accept", id), t("button.accept"), { style: "good" }),
        opponentId !== null && button(formatId("decline", id), t("button.decline")),
        button(formatId("cancel", id), t("button.cancel")),
        button(formatId("terms", id), t("button.rules")),
      ],
    ],
    pings: opponentId && challenge.pingsOpponent ? [opponentId] : [],
  };
}

/** For somebody who is about to take a challenge from a list, which does not show its position. */
export function offeredPositionView(render: RenderOptions, challenge: Challenge): Message {
  const { t } = render;
  const names = namesOf(render, challenge);
  return {
    content: lines(
      `⚔️ ${t("challenge.open", names)}`,
      offerTerms(render, challenge),
      positionPreview(render, challenge),
      small(openingText(render, challenge, names)),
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
