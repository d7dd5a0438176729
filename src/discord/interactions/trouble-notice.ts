import { type APIInteraction, type REST, Routes } from "discord.js";
import { markTold, type Trouble, troublesOf } from "../../club/servers/troubles.js";
import { reviewTroubles } from "../delivery/troubles.js";
import type { RenderOptionsProvider } from "../ui/render-options.js";
import { toRequest } from "../ui/request.js";
import { type Finding, NOTICE_ROOM, sameTrouble, troubleLines, troubleNoticeView } from "../ui/troubles.js";
import type { Context } from "./context.js";
import { isMove } from "./custom-id.js";

function troublesIn(findings: readonly Finding[]): Trouble[] {
  return findings.map(({ trouble }) => trouble);
}

/** After the reply to a manager, tells them privately of troubles that no manager has been told of yet. */
export async function tellManager(
  { rest, renderOptions }: { rest: REST; renderOptions: RenderOptionsProvider },
  interaction: APIInteraction,
  context: Context,
): Promise<void> {
  const { club, place, person, locale, managesServer } = context;
  // After a move, a notice would push the board up the screen while a clock runs.
  if (!managesServer || place.serverId === null || isMove(interaction)) return;
  const troubles = await troublesOf(club, place.serverId);
  if (troubles.every(({ told }) => told)) return;
  const findings = (await reviewTroubles(context, troubles)).filter(({ cause }) => cause !== "unchecked");
  const known = findings.filter((one) =>
    findings.some((other) => other.trouble.told && sameTrouble(one, other)),
  );
  await markTold(club, troublesIn(known), true);

  const render = await renderOptions.forPlayer(person.id, locale, null);
  const fresh = findings.filter((finding) => !known.includes(finding));
  const { shown } = troubleLines(render.t, fresh, NOTICE_ROOM);
  const claimed = await markTold(club, troublesIn(shown), true);
  if (claimed.length === 0) return;
  try {
    await rest.post(Routes.webhook(interaction.application_id, interaction.token), {
      ...toRequest(troubleNoticeView(render, fresh), { isPrivate: true }),
      auth: false,
    });
  } catch (error) {
    await markTold(club, claimed, false);
    throw error;
  }
}
