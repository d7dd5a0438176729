import { and, eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../../src/club/club.js";
import { challenges } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { keptOf } from "../../../support/delivery.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { quietHouse, seek } from "../../../support/seeks.js";
import { seekHelpers } from "./support.js";

const bot = useBot();
const { pingsTo } = seekHelpers(bot);
const closeOffers = () => bot.db.delete(challenges).where(eq(challenges.state, "open"));

describe("arriving", () => {
  it("has two minutes for each side on the shortest clock, and a ping at once", async () => {
    const { one, two } = bot.server();
    const board = await two.click(await one.type("/kalah challenge clock:0.5+0 first:me"), "Accept");
    await bot.settle();
    expect(pingsTo(one)).toHaveLength(1);
    await bot.pass(119 * SECOND);
    await one.click(board, quietHouse(board));
    await bot.pass(119 * SECOND);
    await two.click(board, quietHouse(board));
    expect(await bot.record(board)).toMatchObject({ endedAt: null, deadline: bot.time + 30 * SECOND });
  });

  /** `absent` seeks and never moves. The other waits, and then aborts unless the clock has done so. */
  async function miss({ channel }, absent, waitMs) {
    const other = bot.player("Other", channel);
    await seek(absent);
    const board = await seek(other);
    if ((await bot.record(board)).firstId === other.id) await other.click(board, quietHouse(board));
    await bot.pass(waitMs);
    if (labels(board).includes("Quit game")) await other.click(board, "Quit game");
    await closeOffers();
    return other;
  }

  it("makes somebody who keeps not coming wait, longer each time, and forgets after a day", async () => {
    const table = bot.server();
    const { one } = table;
    await miss(table, one, 5 * MINUTE);
    const patient = await miss(table, one, 2 * MINUTE);
    const until = (ms) => privateTo(one, new RegExp(`left several games.*<t:${(bot.time + ms) / 1000}:R>`));
    expect(await seek(one)).toMatchObject(until(5 * MINUTE));
    expect(await one.type("/kalah challenge")).toMatchObject(until(5 * MINUTE));
    expect((await one.type(`/kalah challenge opponent:${table.two.id}`)).onlyFor).toBeNull();
    expect(labels(await seek(patient, "daily"))).toContain("Cancel");

    await bot.pass(5 * MINUTE);
    await miss(table, one, 5 * MINUTE);
    expect(await seek(one)).toMatchObject(until(10 * MINUTE));
    await bot.pass(DAY);
    await miss(table, one, 5 * MINUTE);
    expect(labels(await seek(one))).toContain("Cancel");
  });

  it("holds nothing against somebody whom the bot could not post for", async () => {
    const table = bot.server({ restriction: "user-install" });
    for (let game = 0; game < 2; game++) await miss(table, table.one, 5 * MINUTE);
    expect(labels(await seek(table.one))).toContain("Cancel");
  });

  it("holds nothing against somebody in another channel whose board could not be drawn", async () => {
    const { one, guildId } = bot.server();
    const channel = bot.world.addChannel("other", guildId);
    for (let game = 0; game < 2; game++) {
      await seek(one);
      await bot.settle();
      const theirs = and(eq(challenges.challengerId, one.id), eq(challenges.state, "open"));
      const [{ id }] = await bot.db.select().from(challenges).where(theirs);
      const [{ token }] = await keptOf(bot, `challenge:${id}`);
      bot.standIn.injectFault = ({ path }) =>
        path.includes(token) ? { refuse: new ApiError(503, 0, "Down") } : undefined;
      const other = bot.player("Other", channel);
      const board = await seek(other);
      if ((await bot.record(board)).firstId === other.id) await other.click(board, quietHouse(board));
      await bot.settle();
      await bot.pass(5 * MINUTE);
      expect((await bot.record(board)).endReason).toBe("idle");
      await closeOffers();
    }
    bot.standIn.injectFault = () => undefined;
    expect(labels(await seek(one))).toContain("Cancel");
  });

  it("holds nothing against somebody whose opponent did not wait", async () => {
    const table = bot.server();
    for (let game = 0; game < 3; game++) await miss(table, table.one, MINUTE);
    expect(labels(await seek(table.one))).toContain("Cancel");
  });
});
