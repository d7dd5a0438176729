import { say } from "../../interactions/reply.js";

export const handlers = {
  roles: () => say("notice.old-button"),
  "seek-role": () => say("notice.old-button"),
};
