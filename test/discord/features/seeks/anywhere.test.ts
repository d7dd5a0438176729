import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../../src/club/club.js";
import { serversAreBack, serversAreDown } from "../../../../src/club/games/outages.js";
import { recordJoined } from "../../../../src/club/memberships/memberships.js";
import { loadMessage } from "../../../../src/club/messages/messages.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { challenges, games, ratingChanges } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { exportPerson } from "../../../support/export.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { quietHouse, seek, seekAnywhere } from "../../../support/seeks.js";

const bot = useBot();
// All these tests share one pool.
afterEach(() => bot.db.delete(challenges).where(eq(challenges.state, "open")));

const stranger = (name, traits = {}) => bot.player(name, bot.server().channel, traits);
const seenBy = (player) => bot.world.visible(player.channel.id, player.id);

/** Pairs two people, and returns them in the order in which they move, each with their board. */
async function paired(waiter = stranger("Ann"), comer = stranger("Bob"), speed = "blitz") {
  const sides = [];
  for (const player of [waiter, comer]) sides.push({ player, board: await seekAnywhere(player, speed) });
  await bot.settle();
  const { firstId } = await bot.record(sides[0].board);
  return sides.toSorted(({ player }) => (player.id === firstId ? -1 : 1));
}

async function move({ player, board }) {
  await player.click(board, quietHouse(board));
  await bot.settle();
}

async function finished(...people) {
  const [first, second] = await paired(...people);
  await move(first);
  await move(second);
  await bot.resign(second.player, second.board);
  return [first, second];
}

describe("Anywhere", () => {
  it("says what it shows beforehand, and pairs only those who asked for it", async () => {
    await seek(stranger("Cat"));
    const waiting = await seek(stranger("Ann"));
    expect(waiting.content).toMatch(/shows strangers your name and global rating/);
    expect((await seekAnywhere(stranger("Bob"))).content).toContain("Looking anywhere");
    expect(labels(waiting)).toContain("Look anywhere");
  });

  it("gives each their own board where they asked, the right way up and in their language", async () => {
    const ann = stranger("Ann", { locale: "de" });
    const user = bot.world.addUser("Bob");
    const bob = bot.player("Bob", bot.world.directChannel(user.id), { id: user.id });
    const [first, second] = await paired(ann, bob);
    const boardOf = (player) => (first.player === player ? first : second).board;
    expect(boardOf(ann)).toMatchObject({
      channelId: ann.channel.id,
      ...privateTo(ann, /ist dran/),
    });
    expect(boardOf(bob)).toMatchObject({ channelId: bob.channel.id, ...privateTo(bob, /'s turn/) });
    expect((await bob.click(boardOf(bob), "More")).content).toContain("Anywhere · Rated");
    for (const { player, board } of [first, second]) {
      const other = player === ann ? "Bob" : "Ann";
      expect(board.content.indexOf(other)).toBeLessThan(board.content.indexOf(player.user.name));
    }
    expect(bot.posted(ann.channel)).toMatchObject([
      { notified: [ann.id], content: expect.stringMatching(/Gegner/) },
    ]);
    expect([houses(first.board).length, houses(second.board).length]).toEqual([6, 0]);
    await move(first);
    expect([houses(first.board).length, houses(second.board).length]).toEqual([0, 6]);
  });

  it("counts in the global pool only, from a shuffled start", async () => {
    const table = bot.server();
    await table.manager.send(await table.manager.type("/kalah settings"), "set-rule", ["seeds=6"]);
    expect((await seek(table.two, "rapid")).content).toContain("6\u00a0seeds");
    const [first] = await finished(stranger("Ann"), table.one);
    const changes = await bot.db.select().from(ratingChanges).where(eq(ratingChanges.playerId, table.one.id));
    expect(changes.map(({ pool }) => pool)).toEqual(["global"]);
    expect(first.board.content).toMatch(/wins.*1500\s→/s);
    expect((await first.player.click(first.board, "More")).content).toContain("Shuffled start");
  });

  it("shows a stranger's name and rating, and nothing else of them", async () => {
    const ann = stranger("Sam", { username: "ann_secret", nickname: "Nick" });
    const bob = stranger("Sam", { username: "bob_secret" });
    const [first, second] = await paired(ann, bob, "daily");
    for (const typed of ["ann_secret", `<@${ann.id}>`, ann.id])
      expect((await bob.type(`/kalah move house:a game:${typed}`)).content).toContain(
        "none of your running games",
      );
    const before = seenBy(bob).filter(({ content }) => content.includes("none of your"));
    await bob.type("/kalah games");
    await move(first);
    await bot.pass(3 * MINUTE);
    await move(second);
    await bot.resign(ann, (first.player === ann ? first : second).board);
    await bot.pass(SECOND);
    await bob.click(await bob.click(await bob.type("/kalah history"), "1"), "Block");
    await bob.type("/kalah preferences");
    const seen = seenBy(bob).filter((message) => !before.includes(message));
    const known = JSON.stringify([seen, await exportPerson(bot.club, bob.id)]);
    for (const secret of [ann.id, "ann_secret", "Nick", ann.channel.id, ann.channel.guildId])
      expect(known).not.toContain(secret);
    expect(first.board.content).toMatch(/Sam \\\(1\\\)/);
    expect(JSON.stringify(bot.posted(bob.channel))).not.toContain("Sam");
    const inDm = bob.in(bot.world.directChannel(bob.id));
    expect((await inDm.type(`/kalah history user:${ann.id}`)).content).toContain("no finished games");
  });

  it("has no onlookers, and no board that could be posted", async () => {
    const ann = stranger("Ann");
    const [first] = await paired(ann);
    const [ping] = bot.posted(ann.channel);
    const other = bot.player("Other", ann.channel);
    expect(await other.click(ping, "Open board")).toMatchObject(privateTo(other, /not playing in this game/));
    const opened = await first.player.click(await first.player.type("/kalah games"), "1");
    expect([opened.onlyFor, houses(opened).length]).toEqual([first.player.id, 6]);
  });

  it("cannot be shared as an animation, and forgets where a deleted player asked", async () => {
    const [first, second] = await finished();
    expect(labels(await first.player.more(first.board, "Animation"))).toEqual(["Step through"]);
    await deletePerson(bot.club, second.player.id);
    const [{ origins }] = await bot.db.select().from(games).where(eq(games.firstId, first.player.id));
    expect(origins).toMatchObject({ first: { channelId: first.player.channel.id }, second: null });
  });

  it("offers Block, which keeps the two apart until it is lifted", async () => {
    const [first, second] = await finished();
    expect(labels(await first.player.click(first.board, "More"))).not.toContain("Rematch");
    expect((await first.player.more(first.board, "Block")).content).toMatch(
      /Anywhere won.t pair you with .* again/,
    );
    const waiting = await second.player.click(second.board, "New opponent");
    await first.player.click(first.board, "New opponent");
    await bot.pass(20 * SECOND);
    expect(waiting.content).toContain("Looking anywhere");

    const panel = await first.player.type("/kalah preferences");
    expect(panel.content).toContain("You block 1 stranger");
    await first.player.click(panel, "Unblock strangers");
    await bot.pass(10 * SECOND);
    expect(waiting.content).toContain("Updates until");
  });

  it("can be switched off by a server, also for seeks that are waiting", async () => {
    const { one, two, manager } = bot.server();
    const [widened, narrow] = [await seekAnywhere(one), await seek(two, "rapid")];
    await manager.click(await manager.type("/kalah settings"), "Turn Anywhere off");
    await bot.settle();
    expect([widened.content.includes("nywhere"), labels(widened)[0]]).toEqual([false, "Cancel"]);
    expect(await two.click(narrow, "Look anywhere")).toMatchObject(privateTo(two, /turned Anywhere off/));
    expect((await seekAnywhere(stranger("Bob"))).content).toContain("Looking anywhere");
  });

  it("still pairs a widened seek in its own server, on a shared board", async () => {
    const { one, two } = bot.server();
    await seekAnywhere(one);
    expect((await seek(two)).onlyFor).toBeNull();
    expect((await seekAnywhere(stranger("Bob"))).content).toContain("Looking anywhere");
  });
});

describe("the clock of a game found anywhere", () => {
  const failing = ({ method }) => (method === "PATCH" ? { refuse: new ApiError(503, 0, "Down") } : undefined);

  it("waits while the board of the player on turn cannot be edited", async () => {
    const [first, second] = await paired();
    await move(first);
    await move(second);
    bot.standIn.injectFault = failing;
    await move(first);
    for (let minute = 0; minute < 6; minute++) await bot.pass(MINUTE);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(5 * SECOND);
    const record = await bot.record(second.board);
    expect([record.deadline - bot.time, record.pausedAt]).toEqual([5 * MINUTE, null]);
    expect(houses(second.board).length).toBeGreaterThan(0);
  });

  it("tells the opponent that it is stopped, and then that it runs again", async () => {
    const [first, second] = await paired();
    await move(first);
    await move(second);
    const { token } = await loadMessage(bot.db, second.board.id);
    bot.standIn.injectFault = (request) => (request.path.includes(token) ? failing(request) : undefined);
    await move(first);
    for (let step = 0; step < 2; step++) await bot.pass(5 * SECOND);
    expect(first.board.content).toContain("Clock stopped");
    bot.standIn.injectFault = () => undefined;
    await bot.pass(5 * SECOND);
    for (const { board } of [first, second]) expect(board.content).toContain("under 5 minutes");
  });

  it("waits for the first board of whoever was waiting", async () => {
    const [ann, bob] = [stranger("Ann"), stranger("Bob")];
    await bot.win({ one: bob, two: bot.player("Other", bob.channel) }, "rated:false");
    const waiting = await seekAnywhere(ann);
    bot.standIn.injectFault = failing;
    await seekAnywhere(bob);
    for (let minute = 0; minute < 6; minute++) await bot.pass(MINUTE);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(5 * SECOND);
    expect(await bot.record(waiting)).toMatchObject({ firstId: ann.id, deadline: bot.time + 5 * MINUTE });
  });

  it("runs for somebody who has left, who is alerted and loses on time", async () => {
    const [first, second] = await paired(undefined, undefined, "daily");
    await move(first);
    await move(second);
    await bot.pass(20 * MINUTE);
    await first.player.click(first.board, "Refresh");
    await move(first);
    await bot.pass(2 * MINUTE);
    expect(bot.posted(second.player.channel).at(-1)).toMatchObject({
      notified: [second.player.id],
      content: expect.stringContaining("your move"),
    });
    await bot.pass(DAY);
    await bot.pass(SECOND);
    const over = bot.posted(first.player.channel).at(-1);
    expect((await first.player.click(over, "Open board")).content).toContain("ran out of time");
  });

  it("waits while the server of the player on turn is down", async () => {
    const [first, second] = await paired();
    await move(first);
    await move(second);
    await recordJoined(bot.club, bot.world.bot.id, [first.player.channel.guildId]);
    await serversAreDown(bot.club, [first.player.channel.guildId], bot.time);
    await bot.pass(6 * MINUTE);
    await serversAreBack(bot.club, [first.player.channel.guildId]);
    await bot.pass(SECOND);
    expect(await bot.record(first.board)).toMatchObject({ endedAt: null, pausedAt: null });
  });
});
