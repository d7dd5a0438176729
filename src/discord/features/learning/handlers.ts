import { command, type Handlers } from "../../interactions/command.js";
import { inPlace, privately } from "../../interactions/reply.js";
import { helpView, lessonView } from "./views.js";

export const commands = {
  rules: command({}, () => privately((render) => lessonView(render, 0, null))),
  help: command({}, () => privately(helpView)),
};

export const handlers = {
  lesson: (context, page) => inPlace(context, (render) => lessonView(render, page, null)),
  "learn-theme": (context) => inPlace(context, (render) => lessonView(render, 0, null)),
  "lesson-sow": (context, page, move) => inPlace(context, (render) => lessonView(render, page, move)),
} satisfies Partial<Handlers>;
