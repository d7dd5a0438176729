import {
  type Choice,
  changeProgramme,
  hasGames,
  programmeFor,
  SEASON_LENGTHS,
} from "../../../club/programme/choices.js";
import { PARTS } from "../../../club/programme/slots.js";
import type { Programme } from "../../../club/servers/programme.js";
import { allowsGames, settingsOf } from "../../../club/servers/servers.js";
import { findZones } from "../../../club/times/zone-search.js";
import { isForum, obstacleTo } from "../../delivery/access.js";
import { formatId } from "../../interactions/custom-id.js";
import type { ManagerContext } from "../../interactions/permissions.js";
import {
  hindered,
  inPlace,
  type MessageReply,
  openForm,
  type Reply,
  replyTo,
  say,
} from "../../interactions/reply.js";
import type { PermittedHandlers } from "../permitted.js";
import { type ZoneSearch, zoneFormView } from "../times/zone-views.js";
import { programmeView, programmeZoneView } from "./views.js";

async function showPanel(context: ManagerContext): Promise<Reply> {
  const { club, place, access } = context;
  const programme = await programmeFor(club, context);
  const site = programme.running ? programme : place;
  const obstacle = site.channelId === place.channelId && access ? obstacleTo("post", access) : null;
  const disallowed = hasGames(programme) && !allowsGames(await settingsOf(club.db, place.serverId), site);
  const panel = { programme, hereId: place.channelId, obstacle, disallowed };
  return inPlace(context, (render) => programmeView(render, panel));
}

async function change(context: ManagerContext, choose: (before: Programme) => Choice): Promise<Reply> {
  return replyTo(await changeProgramme(context.club, context, choose), () => showPanel(context));
}

/** Makes a choice that takes the programme to the channel picked in a menu, if the bot can post there. */
async function toPickedChannel(
  context: ManagerContext,
  choose: (before: Programme) => Choice,
): Promise<Reply> {
  const { picked, inspector, place, values } = context;
  const [channelId = ""] = values;
  if (!/^\d{1,20}$/.test(channelId)) return showPanel(context);
  // A menu's value can be any id, so Discord is asked about a channel that did not come with the click.
  const access =
    picked.get(channelId) ??
    (await inspector
      .of(place.serverId)(channelId)
      .catch(() => null));
  if (!access) return say("programme.unchecked");
  const obstacle = obstacleTo("post", access);
  if (obstacle) return hindered("programme.cannot-post", obstacle);
  if (access.kind !== "channel" || isForum(access.type)) return say("programme.forum");
  const parentId = access.channelId === channelId ? null : access.channelId;
  return change(context, (before) => ({ ...choose(before), channelId, parentId }));
}

async function showZones(context: ManagerContext, search?: ZoneSearch): Promise<MessageReply> {
  const { timeZone } = await programmeFor(context.club, context);
  return inPlace(context, (render) => programmeZoneView(render, timeZone, search));
}

async function chooseZone(context: ManagerContext, typed: string): Promise<Reply> {
  const { exact, zones } = findZones(typed, context.club.now());
  if (exact) return change(context, () => ({ timeZone: exact }));
  return { ...(await showZones(context, { typed, zones })), retype: context.form };
}

const ONLY_PUZZLE: Choice = { votes: false, recap: false, arena: false, seasonLength: null };

export const handlers = {
  programme: showPanel,
  "programme-start": (context) => {
    const { channelId, parentId } = context.place;
    const obstacle = context.access && obstacleTo("post", context.access);
    if (obstacle) return hindered("programme.cannot-post", obstacle);
    return change(context, () => ({ running: true, channelId, parentId }));
  },
  "programme-stop": (context) => change(context, () => ({ running: false })),
  "programme-move": (context) => toPickedChannel(context, () => ({})),
  "programme-part": (context, name, on) =>
    change(context, () => (PARTS.some((part) => part === name) ? { [name]: on > 0 } : {})),
  "programme-seasons": (context) =>
    change(context, () => ({
      seasonLength: SEASON_LENGTHS.find((length) => length === context.values[0]) ?? null,
    })),
  "programme-zone": (context) =>
    context.values[0] ? chooseZone(context, context.values[0]) : showZones(context),
  "programme-zone-type": (context) =>
    context.form
      ? chooseZone(context, context.form.zone ?? "")
      : openForm((render) => zoneFormView(render, formatId("programme-zone-type"))),
  // The menu for the daily puzzle's channel, on settings panels that an earlier release has posted.
  "set-puzzle": (context) =>
    context.values.length === 0
      ? change(context, () => ({ puzzle: false }))
      : toPickedChannel(context, ({ running }) => ({
          ...(!running && ONLY_PUZZLE),
          puzzle: true,
          running: true,
        })),
} satisfies Partial<PermittedHandlers>;
