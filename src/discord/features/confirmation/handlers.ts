import type { Handlers } from "../../interactions/command.js";
import { inPlace, sentence } from "../../interactions/reply.js";

export const handlers = {
  "never-mind": (context) => inPlace(context, sentence("notice.never-mind")),
} satisfies Partial<Handlers>;
