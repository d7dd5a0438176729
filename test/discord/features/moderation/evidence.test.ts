import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { DAY, MINUTE, newId } from "../../../../src/club/club.js";
import { upsertPlayer } from "../../../../src/club/players/players.js";
import { upsertServer } from "../../../../src/club/servers/servers.js";
import { bars, games, moderationLog, players } from "../../../../src/db/schema.js";
import { FEWEST_MOVES } from "../../../../src/engine/evidence.js";
import { formatMoves } from "../../../../src/kalah/notation.js";
import { gamesAtLevel } from "../../../support/copiers.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

const bot = useBot();
afterEach(() => vi.restoreAllMocks());

/** Stores finished rated games of `one` against `two`. */
async function store({ guildId, one, two }, played) {
  await upsertServer(bot.db, one.place);
  for (const { person } of [one, two]) await upsertPlayer(bot.db, person, guildId);
  for (const { game, side } of played) {
    const [moves, at] = [formatMoves(game), bot.time++];
    const [first, second] = side === "first" ? [one, two] : [two, one];
    await bot.db.insert(games).values({
      ...{ id: newId(), serverId: guildId, shardKey: 0, locale: "en-US", stakes: "rated" },
      ...{ firstId: first.id, secondId: second.id, rules: game.rules, startPosition: game.startPosition },
      ...{ moves, step: moves.length, clockMs: MINUTE, incrementMs: 0, firstMs: 0, secondMs: 0 },
      ...{ startedAt: at, turnStartedAt: at, endedAt: at, endReason: "board", outcome: side },
    });
  }
}

const about = ({ channel, manager }, player) =>
  bot.world
    .visible(channel.id, manager.id)
    .filter(({ content }) => content.includes(player.id) && !content.includes("Moderation"));

/** The message that follows the panel, if any does. */
async function ask(table, player) {
  const before = about(table, player).length;
  await table.manager.type(`/kalah moderate user:${player.id}`);
  return about(table, player)[before];
}

describe("the evidence of an engine", () => {
  it("singles out a copier's last ten games and not their opponent, privately, and does nothing more", async () => {
    const table = bot.server();
    await store(table, [...gamesAtLevel(1, 3), ...gamesAtLevel(6, 10)]);
    await bot.win(table);
    expect(await ask(table, table.one)).toMatchObject(
      privateTo(
        table.manager,
        /found \*\*\d+ of \d+\*\* hard moves in 10 .*\n.*Far more than usual.*not proof/,
      ),
    );
    expect((await ask(table, table.two)).content).toMatch(/No clear sign.*\n.*4 in 10.*not people/);
    expect([await bot.db.$count(bars), await bot.db.$count(moderationLog)]).toEqual([0, 0]);
  });

  it("looks only at finished rated games of this server, and only for a manager", async () => {
    const table = bot.server();
    const searches = vi.spyOn(bot.club.engine, "hardMoves");
    await bot.playOut(table, await bot.game(table, "rated:false"));
    const running = await bot.game(table);
    for (let moves = 0; moves < FEWEST_MOVES; moves++)
      await bot.play(table, running, houses(running)[0].label[0]);
    expect((await ask(table, table.one)).content).toContain("no rated game here");

    await bot.resign(table.two, running);
    await table.two.type(`/kalah moderate user:${table.one.id}`);
    expect((await ask(bot.server(), table.one)).content).toContain("no rated game here");
    expect(searches).not.toHaveBeenCalled();
    expect((await ask(table, table.one)).content).toMatch(/Too few hard moves to tell: \d in 1 rated game/);
  });

  it("does not hold up the panel, and says so if the search fails", async () => {
    const table = bot.server();
    await store(table, gamesAtLevel(3, 1));
    const shown = () => bot.world.visible(table.channel.id, table.manager.id).map(({ content }) => content);
    let duringSearch = [];
    vi.spyOn(bot.club.engine, "hardMoves").mockImplementation(async () => {
      duringSearch = shown();
      throw new Error("The worker died.");
    });
    await ask(table, table.one);
    expect(duringSearch).toEqual([expect.stringContaining("Moderation")]);
    expect(shown()[1]).toMatch(/went wrong/);
    expect(bot.errors()).toHaveLength(1);
  });

  it("is charged to the manager's allowance", async () => {
    const table = bot.server();
    await store(table, gamesAtLevel(3, 1));
    await ask(table, table.one);
    const isManager = eq(players.id, table.manager.id);
    const [{ searchRepaidAt }] = await bot.db.select().from(players).where(isManager);
    expect(searchRepaidAt).toBeGreaterThan(bot.time);
    await bot.db
      .update(players)
      .set({ searchRepaidAt: bot.time + DAY })
      .where(isManager);
    expect((await ask(table, table.one)).content).toMatch(/could not check.*\n.*<t:\d+:R>/);
  });
});
