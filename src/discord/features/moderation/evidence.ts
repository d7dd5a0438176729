import { type Evidence, evidenceOn, USUAL_IN_TEN } from "../../../club/moderation/evidence.js";
import type { ClubResult } from "../../../club/refusal.js";
import type { ManagerContext } from "../../interactions/permissions.js";
import type { Reply } from "../../interactions/reply.js";
import type { Message, View } from "../../ui/message.js";
import { refusalView } from "../../ui/refusal.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";

export function evidenceView(render: RenderOptions, playerId: string, result: ClubResult<Evidence>): Message {
  const { t } = render;
  const player = `<@${playerId}>`;
  if (!result.ok)
    return { content: lines(t("evidence.unchecked", { player }), refusalView(render, result.error).content) };
  const { games, hard, found, reading } = result.value;
  const values = { player, found, hard, count: games };
  if (games === 0) return { content: t("evidence.no-games", values) };
  if (reading === "too-few") return { content: t("evidence.too-few", values) };
  return {
    content: lines(
      t("evidence.found", values),
      t(`evidence.${reading}`),
      small(t("evidence.baseline", { usual: USUAL_IN_TEN })),
    ),
  };
}

/** Has the evidence on a player follow their moderation panel, which does not wait for it. */
export function withEvidence(context: ManagerContext, playerId: string | undefined, panel: Reply): Reply {
  if (!playerId || panel.kind !== "message") return panel;
  const afterword = async (): Promise<View> => {
    const result = await evidenceOn(context.club, context, playerId);
    return (render) => evidenceView(render, playerId, result);
  };
  return { ...panel, afterword };
}
