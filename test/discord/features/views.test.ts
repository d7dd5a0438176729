import { describe, expect, it, vi } from "vitest";
import { BOARD_STYLES } from "../../../src/club/players/styles.js";
import { ART_VERSION, allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { toModal } from "../../../src/discord/ui/form.js";
import { toRequest } from "../../../src/discord/ui/request.js";
import { LANGUAGES, TRANSLATORS } from "../../../src/i18n/translate.js";
import { checkModal } from "../../../src/sandbox/forms.js";
import { checkMessage } from "../../../src/sandbox/limits.js";
import { PICTURE, SNOWFLAKE } from "./longest/samples.js";

const modules = import.meta.glob("../../../src/discord/{features,ui}/**/*.ts", { eager: true });
/** Every export with "View" in its name, so that the test can tell which it has not rendered. */
const views = Object.fromEntries(
  Object.values(modules)
    .flatMap(Object.entries)
    .filter(([name]) => name.includes("View"))
    .map(([name, view]) => [name, vi.fn(view)]),
);

const TILES = new Map(
  allTiles()
    .map(tileName)
    .map((name) => [name, `<:k${ART_VERSION}_${name}:${SNOWFLAKE}>`]),
);
const painter = { board: async () => PICTURE };

/** Each file of `longest/` draws some views at their longest. */
async function* longestMessages(render) {
  for (const { longest } of Object.values(import.meta.glob("./longest/*-views.ts", { eager: true })))
    yield* longest(views, render);
}

describe.each(LANGUAGES)("in %s, every view", (language) => {
  it.each([
    ...BOARD_STYLES.map((style) => [`drawn as ${style}`, TILES, false, style]),
    ["in Unicode", null, false, "grid"],
    ["upright in Unicode", null, false, "upright"],
    ["in sentences", null, true, "grid"],
  ])("keeps within Discord's limits with the board %s", async (_name, tiles, textMode, style) => {
    vi.clearAllMocks();
    for await (const message of longestMessages({
      t: TRANSLATORS[language],
      tiles,
      textMode,
      style,
      painter,
      now: 2e12 - 1e5,
    })) {
      const { body, files } = message.inputs ? { body: toModal(message) } : toRequest(message);
      const check = () => (message.inputs ? checkModal(body) : checkMessage(body, files.length));
      expect(check, message.content ?? message.title).not.toThrow();
      expect(JSON.stringify(body)).not.toMatch(/undefined|NaN|\{\{/);
    }
    expect(Object.keys(views).filter((name) => views[name].mock.calls.length === 0)).toEqual([]);
  });
});
