import { setUnnamed } from "../../../club/daily/post.js";
import { blockedBy, setBlocked, strangersBlockedBy, unblockStrangers } from "../../../club/players/blocks.js";
import {
  ALERT_CHOICES,
  type Preferences,
  preferencesOf,
  setPreferences,
} from "../../../club/players/preferences.js";
import { styleNamed } from "../../../club/players/styles.js";
import { replanReminder } from "../../../club/streaks/reminders.js";
import { findZones } from "../../../club/times/zone-search.js";
import { LANGUAGES } from "../../../i18n/translate.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { formatId } from "../../interactions/custom-id.js";
import { inPlace, type MessageReply, openForm, type Reply, replyTo, say } from "../../interactions/reply.js";
import { styleView } from "../styles/views.js";
import * as times from "../times/handlers.js";
import { type ZoneSearch, zoneFormView, zoneView } from "../times/zone-views.js";
import { preferencesView } from "./views.js";

async function showPanel(context: Context, change?: Partial<Preferences>): Promise<Reply> {
  const { club, person } = context;
  if (change) await setPreferences(club, person, change);
  if (change?.timeZone !== undefined) await replanReminder(club, person.id);
  const [preferences, blocked, strangers] = await Promise.all([
    preferencesOf(club, person.id),
    blockedBy(club.db, person.id),
    strangersBlockedBy(club.db, person.id),
  ]);
  return inPlace(context, (render) => preferencesView(render, preferences, blocked, strangers, club.now()));
}

async function showZones(context: Context, search?: ZoneSearch): Promise<MessageReply> {
  const { club, person } = context;
  const { timeZone } = await preferencesOf(club, person.id);
  return inPlace(context, (render) => zoneView(render, timeZone, club.now(), search));
}

/** Sets the zone if the text names exactly one, and otherwise offers those that it may mean. */
async function chooseZone(context: Context, typed: string): Promise<Reply> {
  const { exact, zones } = findZones(typed, context.club.now());
  if (exact) return showPanel(context, { timeZone: exact });
  return { ...(await showZones(context, { typed, zones })), retype: context.form };
}

export const commands = {
  preferences: command({}, (context) => showPanel(context)),
};

export const handlers = {
  preferences: (context) => showPanel(context),
  "pref-language": (context) =>
    showPanel(context, { language: LANGUAGES.find((language) => language === context.values[0]) ?? null }),
  "pref-alerts": (context) =>
    showPanel(context, { alerts: ALERT_CHOICES.find((choice) => choice === context.values[0]) ?? "channel" }),
  "pref-text": (context, on) => showPanel(context, { textMode: on > 0 }),
  "pref-confirm": (context, on) => showPanel(context, { confirmMoves: on > 0 }),
  "pref-preview": (context, name) =>
    inPlace(context, (render) => styleView(render, "own", styleNamed(name) ?? render.style)),
  "pref-style": (context, name) => showPanel(context, { boardStyle: styleNamed(name) }),
  "pref-listed": (context, on) => showPanel(context, { listedGlobally: on > 0 }),
  "pref-unnamed": async (context, on) => {
    await setUnnamed(context.club, context.person, on > 0);
    return showPanel(context);
  },

  "pref-zone": (context) => (context.values[0] ? chooseZone(context, context.values[0]) : showZones(context)),
  "pref-zone-type": (context) =>
    context.form
      ? chooseZone(context, context.form.zone ?? "")
      : openForm((render) => zoneFormView(render, formatId("pref-zone-type"))),
  "pref-zone-clear": (context) => showPanel(context, { timeZone: null }),
  ...times.handlers,

  "pref-block": async (context) => {
    const { club, person } = context;
    const [id] = context.values;
    if (!id || !/^\d+$/.test(id)) return showPanel(context);
    const blocked = !(await blockedBy(club.db, person.id)).includes(id);
    const result = await setBlocked(club, person, id, { blocked });
    return replyTo(result, () => showPanel(context));
  },

  "unblock-strangers": async (context) => {
    await unblockStrangers(context.club, context.person.id);
    return showPanel(context);
  },

  block: async ({ club, person }, id, on) => {
    const result = await setBlocked(club, person, id, { blocked: on > 0 });
    return replyTo(result, () => say(on > 0 ? "notice.blocked" : "notice.unblocked", { person: `<@${id}>` }));
  },
} satisfies Partial<Handlers>;
