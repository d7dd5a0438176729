import { say } from "../../interactions/reply.js";

const soon = () => say("notice.old-button");
export const handlers = { seek: soon, take: soon, practice: soon };
