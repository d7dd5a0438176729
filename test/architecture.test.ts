import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, it } from "vitest";

const SRC = new URL("../src/", import.meta.url);

/** What each folder of src/ may import, as docs/architecture.md explains. */
const MAY_IMPORT = {
  kalah: [],
  rating: [],
  pairing: [],
  i18n: [],
  sandbox: [],
  engine: ["kalah"],
  db: ["kalah", "pairing"],
  club: ["kalah", "rating", "pairing", "engine", "db"],
  discord: ["kalah", "pairing", "i18n", "club"],
  cli: ["kalah", "engine", "db", "club", "discord", "sandbox"],
};
/** The same for the folders of src/discord/. */
const DISCORD_MAY_IMPORT = {
  ui: [],
  gateway: [],
  delivery: ["ui"],
  interactions: ["ui", "gateway", "delivery"],
  features: ["ui", "gateway", "delivery", "interactions"],
  setup: ["ui", "interactions", "features"],
};
/** The features of src/club/, from the ground floor up. Each may import only those before it. */
const CLUB_FLOORS = [
  ["times", "jobs", "messages", "notifications", "limits"],
  ["players", "servers", "games", "ratings"],
  ["puzzles", "study", "computer", "reviews", "course", "challenges", "seeks", "tournaments"],
  ["milestones", "streaks", "daily", "votes", "recap"],
  ["lobby", "programme", "roles", "profiles", "coach", "moderation", "memberships", "privacy"],
];
/** The same for the features of src/discord/features/. */
const DISCORD_FEATURES = [
  ["times", "learning", "terms", "styles", "lobby", "ratings", "games"],
  ["challenges", "seeks", "computer", "history", "study", "puzzles", "tournaments", "organising"],
  ["streaks", "daily", "votes", "recap", "programme"],
  ["coach", "preferences", "settings", "roles", "moderation", "privacy"],
].flat();
const PACKAGE_BELONGS_TO = { "discord.js": ["discord", "cli"], "drizzle-orm": ["db", "club"], pg: ["db"] };

const sources = readdirSync(SRC, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts") && file.includes("/"))
  .map((file) => ({ file, text: readFileSync(new URL(file, SRC), "utf8") }));

const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) => {
    const local = name.startsWith(".");
    const [from, fromFolder] = file.split("/");
    const path = local ? posix.join(posix.dirname(file), name) : name;
    const [to, toFolder] = path.split("/");
    return { file, path, local, from, fromFolder, to, toFolder };
  }),
);

const filesWith = (pattern) =>
  sources
    .filter(({ text }) => pattern.test(text))
    .map(({ file }) => file)
    .sort();

it("imports only downward", () => {
  expect(new Set(imports.map(({ from }) => from))).toEqual(new Set(Object.keys(MAY_IMPORT)));
  expect(
    imports.filter(({ from, to, local }) => local && to !== from && !MAY_IMPORT[from].includes(to)),
  ).toEqual([]);
});

it("keeps Discord and the database to their own folders, and the rules free of dependencies", () => {
  const strays = imports.filter(
    ({ from, to, local }) => !local && (from === "kalah" || PACKAGE_BELONGS_TO[to]?.includes(from) === false),
  );
  expect(strays).toEqual([]);
});

it("imports only downward inside discord/", () => {
  const inside = imports.filter(
    ({ file, from, to }) => from === "discord" && to === from && file !== "discord/bot.ts",
  );
  expect(inside.length).toBeGreaterThan(0);
  expect(
    inside.filter(
      ({ fromFolder, toFolder }) =>
        toFolder !== fromFolder && !DISCORD_MAY_IMPORT[fromFolder].includes(toFolder),
    ),
  ).toEqual([]);
});

it("imports only downward among the club's features, and nothing imports the upper floor", () => {
  const order = CLUB_FLOORS.flat();
  const isFeature = (name) => !name.endsWith(".ts") && !name.endsWith(".js");
  const inside = imports.filter(
    ({ from, to, toFolder }) => from === "club" && to === from && isFeature(toFolder),
  );
  const folders = new Set(sources.flatMap(({ file }) => /^club\/([^/]+)\//.exec(file)?.[1] ?? []));
  expect(folders).toEqual(new Set(order));
  const upward = inside.filter(
    ({ fromFolder, toFolder }) =>
      fromFolder !== toFolder &&
      fromFolder !== "listeners.ts" &&
      (order.indexOf(toFolder) > order.indexOf(fromFolder) || CLUB_FLOORS.at(-1).includes(toFolder)),
  );
  expect(upward.map(({ file, toFolder }) => `${file} imports ${toFolder}`)).toEqual([]);
});

it("imports only downward among the features of discord/", () => {
  const featureOf = (path) => /^discord\/features\/([^/]+)\//.exec(path)?.[1];
  expect(new Set(sources.flatMap(({ file }) => featureOf(file) ?? []))).toEqual(new Set(DISCORD_FEATURES));
  const floorOf = (path) => DISCORD_FEATURES.indexOf(featureOf(path));
  const upward = imports.filter(({ file, path }) => featureOf(file) && floorOf(path) > floorOf(file));
  expect(upward.map(({ file, path }) => `${file} imports ${path}`)).toEqual([]);
});

it("writes a game only through its writer, and stops its clock only through pauses.ts", () => {
  expect(filesWith(/\.(insert|update|delete)\(games\)|(update|into) \$\{games\}/)).toEqual([
    "club/games/writer.ts",
  ]);
  expect(filesWith(/\bclearPauses\(|\{ pausedAt, pauseReason \}/)).toEqual([
    "club/games/pauses.ts",
    "club/games/writer.ts",
  ]);
});

it("posts and edits in channels only through the publisher and the router", () => {
  const senders = filesWith(/\b(channels\.(send|edit)|notifier\.to\w+|tokens\.(edit|followUp))\(/);
  expect(
    senders.filter((file) => file.startsWith("discord/") && !file.startsWith("discord/delivery/")),
  ).toEqual([
    // The ping for a role is for nobody in particular, and is never edited.
    "discord/features/seeks/jobs.ts",
  ]);
});

it("assumes the standard start nowhere outside the rules and the engine's warm-up", () => {
  expect(filesWith(/\b(newGame|evenStart)\(/)).toEqual([
    "engine/analyst.ts",
    "kalah/board.ts",
    "kalah/game.ts",
  ]);
});
