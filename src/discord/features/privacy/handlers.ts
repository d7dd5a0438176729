import { gzipSync } from "node:zlib";
import { preferencesOf } from "../../../club/players/preferences.js";
import { deletePerson } from "../../../club/privacy/deletion.js";
import { exportPerson } from "../../../club/privacy/export.js";
import { command, type Handlers } from "../../interactions/command.js";
import { formatId } from "../../interactions/custom-id.js";
import { confirmation, inPlace, privately } from "../../interactions/reply.js";
import { privacyView } from "../preferences/views.js";

/** Discord's upload limit is 10 MiB. */
const COMPRESS_FROM = 8_000_000;

export const commands = {
  privacy: command({}, () => privately(privacyView)),
};

export const handlers = {
  "data-export": async ({ club, person }) => {
    const json = Buffer.from(JSON.stringify(await exportPerson(club, person.id), null, 1));
    const file =
      json.length < COMPRESS_FROM
        ? { name: "kalah-data.json", data: json }
        : { name: "kalah-data.json.gz", data: gzipSync(json) };
    return privately(({ t }) => ({ content: t("privacy.exported"), files: [file] }));
  },

  "data-delete": (context) =>
    inPlace(context, confirmation("confirm.delete", "button.data-delete", formatId("data-delete-sure")).view),

  "data-delete-sure": async (context) => {
    // Read the language before it is deleted, so that the final reply can still use it.
    const { language } = await preferencesOf(context.club, context.person.id);
    await deletePerson(context.club, context.person.id);
    return {
      ...inPlace(context, ({ t }) => ({ content: `${t("privacy.deleted")} ${t("privacy.backups")}` })),
      audience: { language, locale: context.locale },
    };
  },
} satisfies Partial<Handlers>;
