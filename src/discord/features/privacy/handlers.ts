import { inTurn } from "../../../club/limits/costly.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { deletePerson } from "../../../club/privacy/deletion.js";
import { EXPORT_COST, exportJson } from "../../../club/privacy/export.js";
import { command, type Handlers } from "../../interactions/command.js";
import { inPlace, privately, replyTo, say } from "../../interactions/reply.js";
import { exportFile } from "./export-file.js";
import { dataDeletedView, dataKeptView, dataStaysView, deleteQuestionView, privacyView } from "./views.js";

export const commands = {
  privacy: command({}, () => privately(privacyView)),
};

export const handlers = {
  // The details are new messages, so that the buttons and the question that led to them stay.
  "data-kept": () => privately(dataKeptView),
  "data-stays": () => privately(dataStaysView),

  "data-export": async ({ club, person, deferPrivately }) => {
    deferPrivately();
    const made = await inTurn(club, person.id, EXPORT_COST, () => exportFile(exportJson(club, person.id)));
    return replyTo(made, (file) =>
      file
        ? privately(({ t }) => ({ content: t("privacy.exported"), files: [file] }))
        : say("privacy.too-large"),
    );
  },

  "data-delete": (context) => inPlace(context, deleteQuestionView),

  "data-delete-sure": async (context) => {
    // Read the language before it is deleted, so that the final reply can still use it.
    const { language } = await preferencesOf(context.club, context.person.id);
    await deletePerson(context.club, context.person.id);
    context.forgetDrafts();
    return {
      ...inPlace(context, dataDeletedView),
      audience: { language, locale: context.locale },
    };
  },
} satisfies Partial<Handlers>;
