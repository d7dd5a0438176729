import { pagesOf, SYLLABUS } from "../../../club/course/lessons.js";
import { nextPage, type Progress } from "../../../club/course/progress.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, menu } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";

/** The ids `lesson:N` count the rules' pages, and then the page on avalanche. */
export const AVALANCHE_PAGE = pagesOf("rules").length;

export function lessonsView({ t, textMode }: RenderOptions, progress: Progress): Message {
  const entries = SYLLABUS.map((lesson) => {
    const solved = progress.filter((page) => page.lesson === lesson).length;
    const pages = pagesOf(lesson).length;
    const title = t(`course.${lesson}`);
    const begun = solved > 0 && solved < pages && t("course.begun", { solved, pages });
    const label = textMode
      ? joinWithDots(title, begun, solved === pages && t("course.done"))
      : joinWithDots(`${solved === pages ? "✅" : "⬜"} ${title}`, begun);
    return { label, value: lesson };
  });
  const isFinished = !nextPage(progress);
  return {
    content: lines(
      `### ${t("course.title")}`,
      ...entries.map(({ label }) => label),
      isFinished && `**${t("course.finished")}**`,
    ),
    rows: [
      menu(formatId("lessons"), t("course.pick"), entries),
      [
        isFinished
          ? button(formatId("practice"), t("button.play-computer"), { style: "good" })
          : button(formatId("learn"), t(progress.length > 0 ? "button.go-on" : "button.first"), {
              style: "good",
            }),
        button(formatId("lobby"), t("button.lobby")),
      ],
      [button(formatId("coach"), t("button.coach"))],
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
      t("help.you"),
      t("help.more"),
      small(t("help.managers")),
    ),
    rows: [
      [button(formatId("lobby"), t("button.lobby"), { style: "main" })],
      [
        button(formatId("learn"), t("button.lobby-learn"), { style: "good" }),
        button(formatId("practice"), t("button.play-computer")),
        button(formatId("puzzle-daily"), t("puzzle.daily")),
      ],
    ],
  };
}
