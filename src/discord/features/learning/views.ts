import type { Position } from "../../../kalah/board.js";
import { type Game, type Move, play, replay, type SowReport } from "../../../kalah/game.js";
import { DEFAULT_RULES, type Rules } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { button, type Message } from "../../ui/message.js";
import { describeEnding, describeMove } from "../../ui/moves.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";

interface Page {
  readonly topic: "sowing" | "extra" | "capture" | "ending" | "avalanche";
  readonly pits: Position["pits"];
  learned(report: SowReport, after: Game): boolean;
}

const BASICS: readonly Page[] = [
  { topic: "sowing", pits: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], learned: () => true },
  { topic: "extra", pits: [2, 6, 1, 3, 5, 4, 3, 4, 5, 1, 4, 3, 4, 3], learned: ({ extraMove }) => extraMove },
  {
    topic: "capture",
    pits: [1, 2, 5, 0, 4, 3, 8, 2, 3, 7, 1, 2, 3, 7],
    learned: ({ capture }) => capture !== null,
  },
  {
    topic: "ending",
    pits: [0, 0, 0, 0, 0, 2, 24, 1, 0, 2, 0, 0, 1, 18],
    learned: (_, { ending }) => ending !== null,
  },
];

/** The page on avalanche, a variant. It comes after the lesson's pages and is not counted among them. */
export const AVALANCHE_PAGE = BASICS.length;
const PAGES: readonly Page[] = [
  ...BASICS,
  {
    topic: "avalanche",
    pits: [1, 2, 0, 2, 0, 2, 16, 2, 0, 3, 0, 1, 2, 17],
    learned: ({ extraMove }) => extraMove,
  },
];

/** One page of the lesson, before the learner's move or after it. */
export function lessonView(render: RenderOptions, requestedPage: number, move: Move | null): Message {
  const { t } = render;
  const index = Math.min(requestedPage, PAGES.length - 1);
  const { topic, pits, learned } = PAGES[index] as Page;
  const rules: Rules = topic === "avalanche" ? { ...DEFAULT_RULES, capture: topic } : DEFAULT_RULES;
  const start = replay({ rules, startPosition: { pits, turn: "south" } });
  const title = `### ${t(`lesson.${topic}.title`)}`;
  // Text mode has no bottom row, and no direction round the board.
  const prefix =
    topic === "sowing" && render.textMode ? "lesson.sowing-in-words" : (`lesson.${topic}` as const);
  const footer = index < BASICS.length && small(t("page", { page: index + 1, pages: BASICS.length }));
  const played = move === null ? null : play(start, move);
  if (!played?.ok) {
    return {
      content: lines(title, t(`${prefix}.task`), boardText(render, start), footer),
      rows: houseButtons(start, { idOf: (house) => formatId("lesson-sow", index, house) }),
    };
  }

  const report = played.value.history[0] as SowReport;
  const passed = learned(report, played.value);
  const last = index >= BASICS.length - 1;
  return {
    content: lines(
      title,
      boardText(render, played.value),
      `**${describeMove(render, report)}**`,
      describeEnding(render, played.value),
      passed ? t(`${prefix}.done`) : t(topic === "avalanche" ? "lesson.avalanche.missed" : "lesson.missed"),
      footer,
    ),
    rows: [
      [
        passed && !last && button(formatId("lesson", index + 1), t("button.next"), { style: "good" }),
        passed &&
          topic === "ending" &&
          button(formatId("practice"), t("button.play-computer"), { style: "good" }),
        passed && last && button(formatId("lobby"), t("button.lobby")),
        button(formatId("lesson", index), t("button.try-again")),
      ],
      [passed && topic === "ending" && button(formatId("lesson", AVALANCHE_PAGE), t("button.avalanche"))],
    ],
  };
}

export function helpView({ t }: RenderOptions): Message {
  return {
    content: lines(
      "### Kalah",
      t("help.intro"),
      t("help.lobby"),
      t("help.play"),
      t("help.club"),
      t("help.you"),
      small(t("help.managers")),
    ),
    rows: [
      [button(formatId("lobby"), t("button.lobby"), { style: "main" })],
      [
        button(formatId("lesson", 0), t("button.learn"), { style: "good" }),
        button(formatId("practice"), t("button.play-computer")),
        button(formatId("puzzle-daily"), t("puzzle.daily")),
      ],
    ],
  };
}
