import type { Challenge } from "../../../club/challenges/record.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { roleMention } from "../../ui/role-obstacle.js";
import { lines, small, timestamp } from "../../ui/text.js";
import { namesOf, offerTerms } from "../challenges/views.js";

/** The ping for a server's seek role. It is never edited, so it says only what stays true. */
export function rolePingView(render: RenderOptions, challenge: Challenge, roleId: string): Message {
  const { t } = render;
  const values = { name: namesOf(render, challenge).challenger, time: timestamp(challenge.createdAt) };
  return {
    content: lines(
      `${roleMention(roleId)} ${t("seek.role-ping", values)}`,
      small(offerTerms(render, challenge)),
    ),
    rows: [[button(formatId("take", challenge.id), t("button.accept"), { style: "good" })]],
    rolePing: roleId,
  };
}

export function strangerBlockView(
  { t }: RenderOptions,
  gameId: string,
  name: string,
  blocked: boolean,
): Message {
  const label = t(blocked ? "button.unblock" : "button.block-stranger");
  return {
    content: t(blocked ? "anywhere.blocked" : "anywhere.unblocked", { name }),
    rows: [[button(formatId("block-stranger", gameId, Number(!blocked)), label)]],
  };
}
