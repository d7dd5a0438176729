import { sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

const bot = useBot();
const failing = (pattern, status, code = 0) => {
  bot.standIn.injectFault = ({ method, path }) =>
    pattern.test(`${method} ${path}`) ? { refuse: new ApiError(status, code, "No") } : undefined;
};
const mendDiscord = () => {
  bot.standIn.injectFault = () => undefined;
};
const warningsIn = ({ content }) => content.match(/^⚠️.*/gm) ?? [];
const inPanel = async (manager) => warningsIn(await manager.type("/kalah settings"));

/** The warnings that anybody is sent because of `act`. They must be for this player alone. */
async function told(player, act = () => player.type("/kalah help")) {
  const before = new Set(bot.world.messages.values());
  await act();
  const notices = [...bot.world.messages.values()].filter(
    (each) => !before.has(each) && each.content.includes("⚠️"),
  );
  for (const notice of notices) expect(notice).toMatchObject({ onlyFor: player.id, notified: [] });
  return notices.flatMap(warningsIn);
}

/** A server in which a turn alert has just been refused. */
async function refusedAlert(spoil = ({ channel }) => Object.assign(channel, { denied: ["SendMessages"] })) {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table), "Aa");
  spoil(table);
  await bot.pass(2 * MINUTE);
  return { ...table, board, boss: table.manager.in(bot.world.addChannel("staff", table.guildId)) };
}

describe("a manager", () => {
  it("sees a warning about a pick nearer to the menus than an older trouble", async () => {
    const { boss, channel } = await refusedAlert();
    const panel = await boss.click(await boss.type("/kalah settings"), "Allow games only in…", [channel.id]);
    expect(warningsIn(panel)).toEqual([
      expect.stringContaining("turn alert"),
      expect.stringContaining("Saved, but"),
    ]);
  });

  it("is told once what failed, where and how to mend it, and sees it in the settings until then", async () => {
    const { one, boss, channel } = await refusedAlert();
    const line = expect.stringMatching(
      `turn alert in <#${channel.id}>.*\\*\\*Send Messages\\*\\*.*Edit Channel`,
    );
    expect([await told(one), await told(bot.server().manager)]).toEqual([[], []]);
    expect([await told(boss), await told(boss), await inPanel(boss)]).toEqual([[line], [], [line]]);
    expect(bot.requests.filter(({ path }) => path.startsWith("/users"))).toEqual([]);
    channel.denied = [];
    expect(await inPanel(boss)).toEqual([]);
  });

  it("is not told of what was mended before they came, nor again of what the settings showed", async () => {
    const [mended, shown] = [await refusedAlert(), await refusedAlert()];
    mended.channel.denied = [];
    expect(await told(mended.boss)).toEqual([]);
    expect(await told(shown.boss, () => shown.boss.type("/kalah settings"))).toHaveLength(1);
    expect(await told(shown.boss)).toEqual([]);
  });

  it("is told again only if it has worked in between", async () => {
    const table = await refusedAlert();
    const { boss, board, channel } = table;
    const alertAfter = async (moves, denied) => {
      channel.denied = [];
      await bot.play(table, board, moves);
      channel.denied = denied;
      await bot.pass(2 * MINUTE);
    };
    await told(boss);
    await alertAfter("F", ["SendMessages"]);
    expect(await told(boss)).toEqual([]);
    await alertAfter("b", []);
    await alertAfter("A", ["SendMessages"]);
    expect(await told(boss)).toHaveLength(1);
  });

  it("is the only one told when two come at once", async () => {
    const { boss, channel } = await refusedAlert();
    const other = bot.player("Other", channel, { manages: true });
    await Promise.all([boss, other].map((each) => each.type("/kalah help")));
    const theirs = [...bot.world.messages.values()].filter(({ onlyFor }) =>
      [boss.id, other.id].includes(onlyFor),
    );
    expect(theirs.flatMap(warningsIn)).toHaveLength(1);
  });

  it.each([
    ["the check", /^GET \/channels/],
    ["the notice", /^POST \/webhooks/],
  ])("is told next time if %s fails", async (_name, pattern) => {
    const { boss } = await refusedAlert();
    failing(pattern, 500);
    expect(await told(boss)).toEqual([]);
    mendDiscord();
    expect(await told(boss)).toHaveLength(1);
  });

  it("is not interrupted in a move, and no player's move looks for troubles", async () => {
    const table = await refusedAlert();
    const { one, board } = table;
    const failedLookups = () =>
      bot.logs.splice(0).filter(({ msg }) => msg.includes("manager could not be told"));
    failedLookups();
    await bot.db.execute(sql`alter table troubles rename to hidden`);
    one.user.manages = true;
    await one.click(board, "F");
    await table.two.type("/kalah move b");
    const afterMoves = [...bot.errors(), ...failedLookups()];
    await one.type("/kalah help");
    await bot.db.execute(sql`alter table hidden rename to troubles`);
    expect([afterMoves, failedLookups().length, (await bot.record(board)).moves]).toEqual([[], 1, "AaFb"]);
  });

  it("hears no more of it a week after it last happened", async () => {
    const { boss } = await refusedAlert();
    await bot.pass(2 * DAY);
    await bot.pass(8 * DAY);
    expect(await inPanel(boss)).toEqual([]);
  });
});

describe("the cause that is named", () => {
  const guildOf = ({ guildId }) => bot.world.guilds.get(guildId);

  it.each([
    [
      "a hidden channel",
      ({ channel }) => Object.assign(channel, { denied: ["ViewChannel"] }),
      /\*\*View Channel\*\*/,
    ],
    ["a deleted channel", ({ channel }) => bot.world.channels.delete(channel.id), /deleted.*kalah games/],
    ["a locked thread", ({ channel }) => Object.assign(channel, { restriction: "locked" }), /unlock/],
    [
      "a timeout",
      (table) => Object.assign(guildOf(table), { botTimedOutUntil: bot.time + DAY }),
      /timed out/,
    ],
    ["a missing bot user", (table) => Object.assign(guildOf(table), { withoutBot: true }), /scope=bot/],
    [
      "AutoMod",
      ({ channel }) => failing(new RegExp(`^POST /channels/${channel.id}`), 400, 200_000),
      /200000.*AutoMod/,
    ],
  ])("is %s", async (_name, spoil, cause) => {
    expect(await told((await refusedAlert(spoil)).boss)).toEqual([expect.stringMatching(cause)]);
  });

  it("is Attach Files for a picture, whose board is then drawn in emoji", async () => {
    const table = bot.server();
    await table.manager.send(await table.manager.type("/kalah settings"), "set-style:picture");
    const board = await bot.play(table, await bot.game(table, "clock:30+0"), "Aa");
    table.channel.denied = ["AttachFiles"];
    await bot.pass(20 * MINUTE);
    await bot.resign(table.two, board);
    expect(board).toMatchObject({ files: [], content: expect.stringMatching(/🟦.*resigned/s) });
    expect(await told(table.manager)).toEqual([expect.stringMatching(/picture.*\*\*Attach Files\*\*/)]);
  });
});

describe("what stops working", () => {
  it("is a tournament's board", async () => {
    const { one, two, manager, channel } = bot.server();
    const tournament = await one.type("/kalah tournament");
    for (const player of [one, two]) await player.click(tournament, "Join");
    await one.click(tournament, "Start");
    channel.denied = ["SendMessages"];
    await bot.settle();
    expect(await told(manager)).toEqual([expect.stringMatching(/post or update a board.*Send Messages/)]);
  });

  it.each([
    ["CreatePublicThreads", "Create Public Threads"],
    ["SendMessagesInThreads", "Send Messages in Threads"],
  ])("is threads without %s, and the game stays in the channel", async (permission, name) => {
    const table = bot.server();
    const { manager, channel } = table;
    const panel = await manager.click(await manager.type("/kalah settings"), "Give each game a thread");
    channel.denied = [permission];
    expect(houses(await bot.game(table))).toHaveLength(6);
    expect(await told(manager)).toEqual([expect.stringMatching(`threads of their own.*\\*\\*${name}\\*\\*`)]);
    expect(warningsIn(await manager.click(panel, "Play in the channel"))).toEqual([]);
    expect(warningsIn(await manager.click(panel, "Give each game a thread"))).toHaveLength(1);
  });

  it("is threads, if the server has too many", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    failing(/threads$/, 400, 160_006);
    await bot.game(table);
    await bot.pass(6000);
    expect(await told(table.manager)).toEqual([expect.stringMatching(/threads of their own.*160006/)]);
    mendDiscord();
    await bot.game(table);
    await bot.pass(6000);
    expect(await inPanel(table.manager)).toEqual([]);
  });

  it("is one trouble for all the threads of a channel", async () => {
    const table = bot.server();
    await table.manager.click(await table.manager.type("/kalah settings"), "Give each game a thread");
    const start = () => bot.game(table).then(() => bot.pass(6000));
    await start();
    await start();
    table.channel.denied = ["SendMessagesInThreads"];
    await bot.pass(HOUR);
    expect(await told(table.manager)).toEqual([expect.stringMatching(`alert in <#${table.channel.id}>`)]);
    expect(await told(table.manager)).toEqual([]);
  });

  it("is every game, once all the allowed channels are deleted", async () => {
    const { one, manager, guildId } = bot.server();
    const ids = ["a", "b"].map((name) => bot.world.addChannel(name, guildId).id);
    const panel = await manager.click(await manager.type("/kalah settings"), "Allow games only in…", ids);
    const lines = [];
    for (const id of ids) {
      bot.world.channels.delete(id);
      await one.type("/kalah challenge");
      lines.push(await told(manager));
    }
    expect(lines).toEqual([[], [expect.stringContaining("Nobody can play")]]);
    expect(await inPanel(manager)).toEqual(lines[1]);
    expect(warningsIn(await manager.click(panel, "Allow games only in…", []))).toEqual([]);
  });
});
