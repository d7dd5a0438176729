import { type Clock, formatClock, spanOf } from "../../../club/games/clock.js";
import { drawDeal } from "../../../club/games/deals.js";
import { chosenPosition, type Start, type Terms, whyUnrated } from "../../../club/games/terms.js";
import type { Key } from "../../../i18n/translate.js";
import { replay } from "../../../kalah/game.js";
import { DEFAULT_RULES, isAvalanche, type RuleKey } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText, showsMarks } from "../../ui/board.js";
import { button, type Message, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, unbroken } from "../../ui/text.js";
import { AVALANCHE_PAGE } from "../learning/views.js";
import { allSentences, basicSentences, specialSentences } from "./rule-text.js";
import { headStartName, headStartSeat, housesName, unusualKeys } from "./start-text.js";

/** A game, a challenge or a tournament. */
type Ruled = Terms & { readonly id: string };

/** A game with more special rules than this is for experts, so its first page leaves out the basics to stay short. */
const MOST_BESIDE_BASICS = 3;

export function ruleName({ t }: RenderOptions, key: RuleKey, value: string | number): string {
  return t(`choice.${key}.${value}` as Key);
}

export function clockName({ t }: RenderOptions, clock: Clock): string {
  if (clock.incrementMs !== null) return formatClock(clock);
  const { unit, count } = spanOf(clock.clockMs);
  return t(`clock.${unit}`, { count });
}

/** The names of the rules that differ from the default ones, but for the seeds. */
export function unusualRules(render: RenderOptions, start: Start): string[] {
  return unusualKeys(start).map((key) => ruleName(render, key, start.rules[key]));
}

function housesLabel(render: RenderOptions, start: Start): string {
  return housesName(render, start) ?? ruleName(render, "seeds", start.rules.seeds);
}

/** The start, and whatever differs from the default rules. `weaker` names who gets the head start. */
export function setupLine(render: RenderOptions, start: Start, weaker?: string): string {
  return joinWithDots(
    housesLabel(render, start),
    headStartName(render, start, weaker),
    ...unusualRules(render, start),
  );
}

/** Keeps each number on one line with the word after it. */
function withWholeFigures(text: string): string {
  return text.replace(/\d \p{L}/gu, unbroken);
}

/** The clock, and only what differs from an ordinary game. Avalanche is ordinarily dealt. */
export function termsLine(render: RenderOptions, terms: Terms, weaker?: string): string {
  const { rules, deal } = terms;
  const isOrdinary =
    rules.seeds === DEFAULT_RULES.seeds && !chosenPosition(terms) && (!deal || isAvalanche(rules));
  return withWholeFigures(
    joinWithDots(
      clockName(render, terms),
      !isOrdinary && housesLabel(render, terms),
      headStartName(render, terms, weaker),
      ...unusualRules(render, terms),
    ),
  );
}

function minutesAndSeconds(clockMs: number, incrementMs: number): { minutes: number; seconds: number } {
  return { minutes: clockMs / 60_000, seconds: incrementMs / 1000 };
}

/** The start, or an example of it while the deal or the seat with the head start is still open. */
function startBoard(render: RenderOptions, start: Start): string {
  const { rules, startPosition, deal, headStart } = start;
  const example = deal && !startPosition ? drawDeal(rules, () => 0) : null;
  const isExample = example !== null || (Boolean(headStart) && !headStartSeat(start));
  const board = boardText(render, replay({ rules, startPosition: example ?? startPosition }));
  const caption = isExample && small(render.t("brief.example"));
  return render.textMode ? lines(caption, board) : lines(board, caption);
}

function lessonButton({ t }: RenderOptions, { rules }: Start): Row[number] {
  return isAvalanche(rules)
    ? button(formatId("lesson", AVALANCHE_PAGE), t("button.avalanche"), { style: "good" })
    : button(formatId("lesson", 0), t("button.learn"), { style: "good" });
}

const bullet = (sentence: string): string => `- ${sentence}`;

/** The first page of Rules: what is special, a board, and the basics. */
export function termsView(render: RenderOptions, terms: Ruled, weaker?: string): Message {
  const { t, textMode } = render;
  const { id, clockMs, incrementMs } = terms;
  const special = specialSentences(render, terms, weaker);
  const basics = special.length > MOST_BESIDE_BASICS ? [] : basicSentences(render, terms);
  const board = startBoard(render, terms);
  const clock =
    incrementMs === null
      ? clockName(render, terms)
      : t("brief.clock", minutesAndSeconds(clockMs, incrementMs));
  return {
    content: lines(
      `### ${t("brief.title")}`,
      ...special,
      !textMode && board,
      ...basics.map(bullet),
      small(withWholeFigures(clock)),
      // The board in words is long, so it is read out last.
      textMode && board,
    ),
    rows: [[lessonButton(render, terms), button(formatId("terms-page", id, 1), t("button.all-rules"))]],
  };
}

export function allTermsView(render: RenderOptions, terms: Ruled, weaker?: string): Message {
  const { t } = render;
  const { id, clockMs, incrementMs } = terms;
  const { start, turn, end } = allSentences(render, terms, weaker);
  const clock =
    incrementMs === null
      ? t("rule.clock.turn", { clock: clockName(render, terms) })
      : t("rule.clock.game", minutesAndSeconds(clockMs, incrementMs));
  const part = (title: Key, sentences: string[]): string =>
    lines(`### ${t(title)}`, ...sentences.map(bullet));
  const unrated = whyUnrated(terms);
  return {
    content: lines(
      part("rule.part.start", start),
      part("rule.part.turn", [...turn, withWholeFigures(clock)]),
      part("rule.part.end", end),
      unrated && small(t(`stakes.why.${unrated}`)),
      showsMarks(render) && small(t("rule.marks", { button: t("button.last-turn") })),
    ),
    rows: [[lessonButton(render, terms), button(formatId("terms-page", id, 0), t("button.previous"))]],
  };
}
