import { inPlace, privately } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { helpView, lessonView } from "../views/lesson.js";

export const commands = {
  rules: command({}, () => privately((look) => lessonView(look, 0, null))),
  help: command({}, () => privately(helpView)),
};

export const handlers = {
  lesson: (visit, page) => inPlace(visit, (look) => lessonView(look, page, null)),
  "lesson-sow": (visit, page, move) => inPlace(visit, (look) => lessonView(look, page, move)),
} satisfies Partial<Handlers>;
