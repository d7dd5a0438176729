import { expect, it } from "vitest";
import { MINUTE } from "../../src/club/club.js";
import { useBot } from "../support/harness.js";
import { loadDiscord, loadDump, releaseFile } from "../support/releases.js";

const VERSION = "0.2.0";
/** What the release left if a league's step just missed its end date. */
const STICK = `update public.tournaments set due_at = null, ends_at = started_at + interval '1 ms'
  where format = 'league' and state = 'running'`;

let scenes: ReturnType<typeof loadDiscord>;
const bot = useBot({
  async prepare(harness, storage) {
    await loadDump(storage, `${releaseFile(VERSION, "database.sql.gz")}; ${STICK}`);
    scenes = loadDiscord(harness, VERSION, MINUTE);
  },
});

it(`finishes a league that release ${VERSION} left never due`, async () => {
  for (let step = 0; step < 2; step++) await bot.pass(MINUTE);
  expect(scenes.league.post.content).toContain("It's over");
});
