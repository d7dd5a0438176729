import { describe, expect, it } from "vitest";
import { LEVELS, selfPlayPoints } from "../../../scripts/level-games.js";
import { newId } from "../../../src/club/club.js";
import { isTooShort, MOVES_OF_REAL_GAME } from "../../../src/club/games/turns.js";
import { GLOBAL_RATINGS, seasonPeriod } from "../../../src/club/ladders.js";
import { startSeason } from "../../../src/club/moderation/moderation.js";
import { voidGames } from "../../../src/club/moderation/voiding.js";
import { deletePerson } from "../../../src/club/privacy/deletion.js";
import { allowanceFor } from "../../../src/club/ratings/first-move.js";
import { needsAllowance, selfPlayOf } from "../../../src/club/ratings/self-play.js";
import { settingsOf } from "../../../src/club/servers/servers.js";
import { games, players } from "../../../src/db/schema.js";
import { evenStart } from "../../../src/kalah/board.js";
import { allRuleSets, DEFAULT_RULES } from "../../../src/kalah/rules.js";
import { edgeAgainst, estimateAllowance } from "../../../src/rating/first-move.js";
import { NEW_RATING } from "../../../src/rating/glicko.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();
const STRANGERS = ["1", "2"];
const FIRST_GUESS = estimateAllowance(
  selfPlayOf(DEFAULT_RULES),
  { games: [], ratings: new Map() },
  STRANGERS,
);

function allowanceIn(serverId, { pair = STRANGERS, ...terms } = {}) {
  const ladder = serverId ? { pool: serverId, period: seasonPeriod(1) } : GLOBAL_RATINGS;
  return allowanceFor(bot.db, { serverId, rules: DEFAULT_RULES, deal: null, ...terms }, ladder, pair);
}

const everyPair = (ids: string[]) =>
  ids.flatMap((one) => ids.filter((id) => id !== one).map((id) => [one, id]));
const newIds = (count: number) => Array.from({ length: count }, () => bot.world.newId());

/** Stores a finished game for each pair, which the first player has won unless `fields` say otherwise. */
async function addGames(serverId, fields = {}, pairs = everyPair(newIds(5))) {
  const people = [...new Set(pairs.flat())].map((id) => ({ id, name: id }));
  await bot.db.insert(players).values(people).onConflictDoNothing();
  const at = bot.time;
  const common = {
    ...{ serverId, shardKey: 0, locale: "en-US", rules: DEFAULT_RULES, stakes: "rated" },
    ...{ clockMs: 60_000, firstMs: 0, secondMs: 0, startedAt: at, turnStartedAt: at, endedAt: at },
    ...{ moves: "A".repeat(MOVES_OF_REAL_GAME), step: 99, endReason: "resignation", outcome: "first" },
  };
  const rows = pairs.map(([firstId, secondId]) => ({ ...common, id: newId(), firstId, secondId, ...fields }));
  await bot.db.insert(games).values(rows);
  return rows;
}

describe("the table of self-play", () => {
  it("has every level for exactly the rules that need an allowance", () => {
    for (const rules of allRuleSets())
      expect(selfPlayOf(rules)?.length, JSON.stringify(rules)).toBe(
        needsAllowance(rules) ? LEVELS.length : undefined,
      );
  });

  it("is what the levels play today, or else needs `npm run first-moves`", () => {
    const rules = { ...DEFAULT_RULES, seeds: 3 } as const;
    expect(LEVELS.map((level) => selfPlayPoints(rules, level))).toEqual(selfPlayOf(rules));
  });
});

describe("the allowance of a game", () => {
  it("follows its own server's games on both ladders, and leaves earlier results as they were", async () => {
    const [experts, beginners] = [bot.server(), bot.server()];
    const early = await bot.win({ one: experts.three, two: experts.manager });
    const before = (await bot.record(early)).ratingChanges;
    await addGames(experts.guildId);
    await addGames(beginners.guildId, { outcome: "draw" });

    const edgesIn = async (table) => {
      const edge = edgeAgainst(NEW_RATING, await allowanceIn(table.guildId));
      const { ratingChanges } = await bot.record(await bot.win(table));
      for (const change of ratingChanges) expect(change.edge).toBeCloseTo(change.result === 1 ? edge : -edge);
      expect(new Set(ratingChanges.map(({ pool }) => pool))).toEqual(new Set([table.guildId, "global"]));
    };
    await edgesIn(experts);
    await edgesIn(beginners);
    expect(await allowanceIn(experts.guildId)).toBeGreaterThan(FIRST_GUESS + 150);
    expect(await allowanceIn(beginners.guildId)).toBeLessThan(FIRST_GUESS - 100);
    expect((await bot.record(early)).ratingChanges).toEqual(before);
  });

  it("follows the games outside servers for another such game", async () => {
    await addGames(null, { outcome: "second" });
    expect(await allowanceIn(null)).toBeLessThan(0);
    expect(await allowanceIn(bot.server().guildId)).toBe(FIRST_GUESS);
  });

  it("is higher for two players who are rated higher in that server, whatever they do elsewhere", async () => {
    const { guildId, one, two, three, manager } = bot.server();
    await bot.win({ one, two });
    await bot.win({ one: three, two: manager });
    expect(await allowanceIn(guildId, { pair: [one.id, three.id] })).toBeGreaterThan(FIRST_GUESS + 20);
    expect(await allowanceIn(guildId, { pair: [two.id, manager.id] })).toBeLessThan(FIRST_GUESS - 20);

    const { channel } = bot.server();
    const [visitor, guest] = [two, manager].map((player) => player.in(channel));
    const { ratingChanges } = await bot.record(await bot.win({ one: visitor, two: guest }));
    const there = ratingChanges.find(({ pool, result }) => pool !== "global" && result === 1);
    expect(there.edge).toBeCloseTo(edgeAgainst(NEW_RATING, FIRST_GUESS));
  });

  it("is nothing after a deal or under the pie rule", async () => {
    const { guildId } = bot.server();
    const pie = { ...DEFAULT_RULES, opening: "pie" };
    await addGames(guildId);
    await addGames(guildId, { rules: pie });
    expect([await allowanceIn(guildId, { deal: "new" }), await allowanceIn(guildId, { rules: pie })]).toEqual(
      [0, 0],
    );
  });

  it.each([
    ["casual games", { stakes: "casual" }],
    ["other rules", { rules: { ...DEFAULT_RULES, leftovers: "uncounted" } }],
    ["deals", { deal: "new", startPosition: evenStart(4) }],
  ])("ignores %s", async (_, fields) => {
    const { guildId } = bot.server();
    await addGames(guildId, fields);
    expect(await allowanceIn(guildId)).toBe(FIRST_GUESS);
  });

  it("counts games that were played out with those that were not", async () => {
    const { guildId } = bot.server();
    await addGames(guildId, { rules: { ...DEFAULT_RULES, finish: "play-out" } });
    expect(await allowanceIn(guildId)).toBeGreaterThan(FIRST_GUESS);
  });

  it("ignores exactly the games that are too short", async () => {
    for (const endReason of ["board", "resignation", "time"] as const) {
      for (const moves of ["A".repeat(MOVES_OF_REAL_GAME - 1), "A".repeat(MOVES_OF_REAL_GAME)]) {
        const { guildId } = bot.server();
        await addGames(guildId, { endReason, moves });
        expect((await allowanceIn(guildId)) === FIRST_GUESS).toBe(isTooShort({ endReason, moves }));
      }
    }
  });

  it("ignores every game of its own two players, against whomever", async () => {
    const { guildId } = bot.server();
    const [thrower, honest, ...others] = newIds(6);
    const thrown = everyPair([thrower, ...others]).filter((pair) => pair.includes(thrower));
    await addGames(guildId, { outcome: "second" }, thrown);
    expect(await allowanceIn(guildId, { pair: [honest, thrower] })).toBe(FIRST_GUESS);
    expect(await allowanceIn(guildId)).toBeLessThan(FIRST_GUESS);
  });

  it("outlasts a new season and a deletion, and forgets voided games", async () => {
    const { guildId, manager } = bot.server();
    const moderator = { person: manager.person, place: manager.place };
    const ids = newIds(4);
    await addGames(guildId, {}, everyPair(ids));
    const learned = await allowanceIn(guildId);
    expect(learned).toBeGreaterThan(FIRST_GUESS);
    await startSeason(bot.club, moderator, 1);
    expect((await settingsOf(bot.db, guildId)).season).toBe(2);
    await deletePerson(bot.club, ids[0]);
    expect(await allowanceIn(guildId)).toBeCloseTo(learned);
    for (const playerId of ids) await voidGames(bot.club, moderator, { playerId });
    expect(await allowanceIn(guildId)).toBe(FIRST_GUESS);
  });
});
