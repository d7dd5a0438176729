import { facing, HOUSES, type Pit, type Position, SEATS, STORE, seedsIn } from "../../../kalah/board.js";
import { type Game, type Move, play, replay, type SowReport } from "../../../kalah/game.js";
import { DEFAULT_RULES, type Rules } from "../../../kalah/rules.js";
import { formatId } from "../../interactions/custom-id.js";
import { boardText } from "../../ui/board.js";
import { houseButtons } from "../../ui/house-buttons.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { describeMove } from "../../ui/moves.js";
import { houseName, SEAT_MARKS, seatName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, unbroken } from "../../ui/text.js";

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

/** The house that the page on captures asks for. It faces D. */
const PREY = facing(HOUSES.south[3] as Pit);

function footer(render: RenderOptions, index: number): string {
  const { t, textMode } = render;
  const you = t("lesson.you", { seat: seatName(render, "south") });
  return small(
    joinWithDots(
      textMode ? you : `${SEAT_MARKS.south} ${you}`,
      index < BASICS.length && t("page", { page: index + 1, pages: BASICS.length }),
    ),
  );
}

/** Where a page leads once it is solved. */
function nextRows({ t }: RenderOptions, index: number): Row[] {
  const lobby = button(formatId("lobby"), t("button.lobby"));
  if (index === AVALANCHE_PAGE)
    return [[button(formatId("avalanche-practice"), t("button.play-computer"), { style: "good" }), lobby]];
  if (index === BASICS.length - 1)
    return [
      [button(formatId("practice"), t("button.play-computer"), { style: "good" })],
      [button(formatId("lesson", AVALANCHE_PAGE), t("button.avalanche")), lobby],
    ];
  return [
    [
      button(formatId("lesson", index + 1), t("button.next"), { style: "good" }),
      // Any house solves the first page, so there are others to see.
      index === 0 && button(formatId("lesson", index), t("button.try-again")),
    ],
  ];
}

/** One page of the lesson, before the learner's move or after it. */
export function lessonView(render: RenderOptions, requestedPage: number, move: Move | null): Message {
  const { t, textMode } = render;
  const index = Math.min(requestedPage, PAGES.length - 1);
  const { topic, pits, learned } = PAGES[index] as Page;
  const rules: Rules = topic === "avalanche" ? { ...DEFAULT_RULES, capture: topic } : DEFAULT_RULES;
  const start = replay({ rules, startPosition: { pits, turn: "south" } });
  // Text mode has no bottom row, and no direction round the board.
  const prefix = topic === "sowing" && textMode ? "lesson.sowing-in-words" : (`lesson.${topic}` as const);
  const page = (text: string, game: Game): string =>
    lines(`### ${t(`lesson.${topic}.title`)}`, text, boardText(render, game), footer(render, index));
  const played = move === null ? null : play(start, move);
  if (!played?.ok) {
    return {
      content: page(t(`${prefix}.task`, { house: houseName(render, PREY) }), start),
      rows: houseButtons(start, { idOf: (house) => formatId("lesson-sow", index, house) }),
    };
  }

  const after = played.value;
  const report = after.history[0] as SowReport;
  if (!learned(report, after)) {
    const hint = t(topic === "avalanche" ? "lesson.avalanche.missed" : "lesson.missed");
    return {
      content: page(lines(hint, small(describeMove(render, report))), after),
      rows: [[button(formatId("lesson", index), t("button.try-again"), { style: "main" })]],
    };
  }
  const score = unbroken(SEATS.map((seat) => seedsIn(after.position.pits, STORE[seat])).join("–"));
  return {
    content: page(lines(textMode && describeMove(render, report), t(`${prefix}.done`, { score })), after),
    rows: nextRows(render, index),
  };
}

export function helpView({ t }: RenderOptions): Message {
  return {
    content: lines(
      "### Kalah",
      t("help.intro"),
      t("help.lobby"),
      t("help.play"),
      t("help.you"),
      t("help.more"),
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
