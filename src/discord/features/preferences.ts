import { gzipSync } from "node:zlib";
import {
  ALERT_CHOICES,
  blockedBy,
  type Preferences,
  preferencesOf,
  setBlocked,
  setPreferences,
} from "../../club/preferences.js";
import { deletePerson, exportPerson } from "../../club/privacy.js";
import { LANGUAGES } from "../../i18n/translate.js";
import { inPlace, privately, type Reply, say, sentence } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { formatId } from "../ids.js";
import { preferencesView, privacyView } from "../views/preferences.js";
import { confirmation } from "../views/refusal.js";
import type { Visit } from "../visit.js";

/** Discord takes 10 MiB in a file. */
const COMPRESS_FROM = 8_000_000;

async function panel(visit: Visit, change?: Partial<Preferences>): Promise<Reply> {
  const { club, person } = visit;
  if (change) await setPreferences(club, person, change);
  const [preferences, blocked] = await Promise.all([
    preferencesOf(club, person.id),
    blockedBy(club.db, person.id),
  ]);
  return inPlace(visit, (look) => preferencesView(look, preferences, blocked));
}

export const commands = {
  preferences: command({}, (visit) => panel(visit)),
  privacy: command({}, () => privately(privacyView)),
};

export const handlers = {
  preferences: (visit) => panel(visit),
  "pref-language": (visit) =>
    panel(visit, { language: LANGUAGES.find((language) => language === visit.values[0]) ?? null }),
  "pref-alerts": (visit) =>
    panel(visit, { alerts: ALERT_CHOICES.find((choice) => choice === visit.values[0]) ?? "channel" }),
  "pref-text": (visit, on) => panel(visit, { textMode: on > 0 }),
  "pref-listed": (visit, on) => panel(visit, { listedGlobally: on > 0 }),

  "pref-block": async (visit) => {
    const {
      club,
      person,
      values: [id],
    } = visit;
    if (!id || !/^\d+$/.test(id)) return panel(visit);
    const done = await setBlocked(club, person, id, {
      blocked: !(await blockedBy(club.db, person.id)).includes(id),
    });
    return done.ok ? panel(visit) : done;
  },

  block: async ({ club, person }, id, on) => {
    const done = await setBlocked(club, person, id, { blocked: on > 0 });
    return done.ok ? say(on > 0 ? "notice.blocked" : "notice.unblocked", { person: `<@${id}>` }) : done;
  },

  "data-export": async ({ club, person }) => {
    const json = Buffer.from(JSON.stringify(await exportPerson(club, person.id), null, 1));
    const file =
      json.length < COMPRESS_FROM
        ? { name: "kalah-data.json", data: json }
        : { name: "kalah-data.json.gz", data: gzipSync(json) };
    return privately(({ t }) => ({ content: t("privacy.exported"), files: [file] }));
  },

  "data-delete": (visit) =>
    inPlace(visit, confirmation("confirm.delete", "button.data-delete", formatId("data-delete-sure"))),

  "data-delete-sure": async (visit) => {
    // The choice of language is about to go too, and the last word should still be in it.
    const { language } = await preferencesOf(visit.club, visit.person.id);
    await deletePerson(visit.club, visit.person.id);
    return { ...inPlace(visit, sentence("privacy.deleted")), voice: { language, locale: visit.locale } };
  },
} satisfies Partial<Handlers>;
