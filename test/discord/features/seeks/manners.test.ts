import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { challenges, players } from "../../../../src/db/schema.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { quietHouse, seek, seekAnywhere } from "../../../support/seeks.js";
import { seekHelpers } from "./support.js";

const bot = useBot();
const { gamesIn, pingsTo, seated } = seekHelpers(bot);
afterEach(() => bot.db.delete(challenges).where(eq(challenges.state, "open")));

const stranger = (name) => bot.player(name, bot.server().channel);
const openOffers = async ({ id }) =>
  (await bot.db.select().from(challenges).where(eq(challenges.challengerId, id))).filter(
    ({ state }) => state === "open",
  );
const renewals = (player) => pingsTo(player).filter(({ content }) => content.includes("another opponent"));

async function abort(player, board) {
  await player.click(board, "Quit game");
  await bot.settle();
}

describe("a rematch of an aborted game", () => {
  it("has the same seats, and a new deal that the aborter cannot have studied", async () => {
    const table = bot.server();
    await seek(table.one);
    const board = await seek(table.two);
    const { one: first, two: second } = await seated(board, table.one, table.two);
    await abort(second, board);
    const offer = await second.click(board, "Rematch");
    expect(offer.content).not.toContain("Same start");
    const again = await first.click(offer, "Accept");
    expect(await bot.record(again)).toMatchObject({ firstId: first.id, deal: "new" });
  });

  it("keeps each player's points in the series", async () => {
    const table = bot.server();
    const { one, two } = table;
    const second = await two.click(await one.click(await bot.win(table), "Rematch"), "Accept");
    await abort(one, second);
    const third = await two.click(await one.click(second, "Rematch"), "Accept");
    expect(await bot.record(third)).toMatchObject({
      firstId: two.id,
      series: { number: 2, first: 0, second: 1 },
    });
  });
});

describe("somebody who keeps aborting", () => {
  it("gets two of the waiting seeks, and each seeker gets theirs back", async () => {
    const waiting = [stranger("Ann"), stranger("Bob"), stranger("Cy")];
    const quitter = stranger("Quitter");
    for (const seeker of waiting.slice(0, 2)) {
      await seekAnywhere(seeker);
      const board = await seekAnywhere(quitter);
      await bot.settle();
      await abort(quitter, board);
      expect(await openOffers(seeker)).toMatchObject([{ seek: true, anywhereRating: 1500 }]);
      expect(renewals(seeker)[0].content).not.toContain("Quitter");
      await seeker.click(renewals(seeker)[0], "Stop looking");
    }
    await seekAnywhere(waiting[2]);
    expect(await seek(quitter)).toMatchObject(privateTo(quitter, /left several games/));
  });

  it("cannot take from the lobby or accept an open challenge, and loses the offers that they had", async () => {
    const { one, two, three: quitter } = bot.server();
    const daily = await seek(quitter, "daily");
    await seek(one);
    for (let game = 0; game < 2; game++) await abort(quitter, await seek(quitter));
    expect(daily.content).toContain("began another game");
    const refused = privateTo(quitter, /left several games/);
    expect(await quitter.click(await quitter.type("/kalah lobby"), "1. Play One")).toMatchObject(refused);
    expect(await quitter.click(await two.type("/kalah challenge"), "Accept")).toMatchObject(refused);
    expect(houses(await bot.game({ one: two, two: quitter }))).toHaveLength(6);
  });

  it("is not blamed for leaving opponents who kept them waiting", async () => {
    const { channel, one } = bot.server();
    for (let game = 0; game < 2; game++) {
      await bot.player("Absent", channel).type("/kalah challenge clock:blitz first:me");
      const board = await one.type("/kalah challenge clock:blitz first:opponent");
      await bot.pass(MINUTE);
      await abort(one, board);
      await bot.db.delete(challenges).where(eq(challenges.state, "open"));
    }
    expect(labels(await seek(one))).toContain("Cancel");
  });
});

describe("somebody who keeps opponents waiting", () => {
  it("gets no fourth until they make a first move", async () => {
    const { channel, one } = bot.server();
    const take = async () =>
      one.click(await bot.player("Other", channel).type("/kalah challenge first:opponent"), "Accept");
    const boards = [await take(), await take(), await take()];
    const refused = privateTo(one, /3 games are waiting for your first move/);
    expect(await take()).toMatchObject(refused);
    expect(await seek(one, "daily")).toMatchObject(refused);
    await one.click(boards[0], quietHouse(boards[0]));
    expect(houses(await take()).length).toBeGreaterThan(0);
  });
});

describe("a seek that is given back", () => {
  it("is paired again, and only its author can stop it", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    await seek(one);
    await abort(two, await seek(two));
    expect(renewals(one)).toHaveLength(1);
    expect(await two.click(renewals(one)[0], "Stop looking")).toMatchObject(
      privateTo(two, /Only the challenger/),
    );
    const { firstId, secondId } = await bot.record(await seek(three));
    expect([firstId, secondId].sort()).toEqual([one.id, three.id].sort());
    expect(await openOffers(two)).toEqual([]);
  });

  it("is one tap away for somebody who had taken their opponent from the lobby", async () => {
    const { one, two } = bot.server();
    await seek(one);
    const board = await two.click(await two.type("/kalah lobby"), "1. Play One");
    await abort(one, board);
    expect(await two.click(board, "New opponent")).toMatchObject(privateTo(two, /Looking for an opponent/));
  });

  it("has a whole day again after a daily opponent never came", async () => {
    const table = bot.server();
    await seek(table.one, "daily");
    const board = await seek(table.two, "daily");
    const { two: second } = await seated(board, table.one, table.two);
    await bot.pass(DAY);
    expect(await openOffers(second)).toMatchObject([{ dueAt: bot.time + DAY }]);
  });

  it("is posted again if it was an open challenge", async () => {
    const { channel, one, two, three } = bot.server();
    await abort(two, await two.click(await one.type("/kalah challenge seeds:5"), "Accept"));
    const again = bot.posted(channel).findLast((message) => labels(message).includes("Accept"));
    expect(again.content).toMatch(/One.*Who's in.*5\sseeds/s);
    expect(houses(await three.click(again, "Accept"))).toHaveLength(6);
  });

  it("is not given to somebody who could not be told, nor after a challenge by name", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    await seek(three);
    await bot.db.update(players).set({ alerts: "none" }).where(eq(players.id, three.id));
    await abort(two, await seek(two));
    await abort(two, await bot.game(table));
    expect([await openOffers(one), await openOffers(three)]).toEqual([[], []]);
  });
});

describe("an offer that cannot be played", () => {
  it("starts no second fast game, for either player", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    const toOne = await three.type(`/kalah challenge opponent:${one.id} clock:blitz`);
    const fromOne = await one.type(`/kalah challenge opponent:${three.id} clock:blitz`);
    const open = await three.type("/kalah challenge clock:rapid");
    const board = await bot.game(table, "clock:blitz");
    for (const offer of [toOne, open])
      expect(await one.click(offer, "Accept")).toMatchObject(privateTo(one, /You are in a fast game/));
    expect(await three.click(fromOne, "Accept")).toMatchObject(privateTo(three, /another fast game/));
    expect(await gamesIn(table)).toHaveLength(1);
    await abort(two, board);
    expect(houses(await one.click(toOne, "Accept"))).toHaveLength(6);
  });

  it("is left out of the lobby for both sides of a block, and while its author is in a fast game", async () => {
    const table = bot.server();
    const { one, two, three, manager } = table;
    const offered = async (player) =>
      labels(await player.type("/kalah lobby")).filter((each) => /Play/.test(each));
    await one.send(await one.type("/kalah preferences"), "pref-block", [two.id]);
    await seek(one, "daily");
    await seek(two, "rapid");
    expect([await offered(one), await offered(two)]).toEqual([[], []]);
    expect(await offered(three)).toHaveLength(2);

    await bot.game({ one: three, two: manager }, "clock:blitz");
    await three.type("/kalah challenge clock:bullet");
    expect(await offered(one)).toEqual([]);
  });

  it("is cancelled when games move out of its channel, and says so", async () => {
    const { channel, guildId, one, two, three, manager } = bot.server();
    const games = bot.world.addChannel("games", guildId);
    const [challenge, sought] = [await one.type("/kalah challenge"), await seek(two)];
    const allowed = await three.in(games).type("/kalah challenge seeds:5");
    await manager.send(await manager.type("/kalah settings"), "set-channels", [games.id]);
    await bot.settle();
    for (const message of [challenge, sought])
      expect([message.content, labels(message)]).toEqual([
        expect.stringContaining("games moved out"),
        ["Open the lobby"],
      ]);
    expect(labels(allowed)).toContain("Accept");
    expect(bot.boards(channel)).toEqual([challenge]);
  });
});

describe("a barred player", () => {
  const bar = async (manager, { id }) =>
    manager.click(await manager.type(`/kalah moderate user:${id}`), "Bar from rated play");

  it("is told why their seek has gone, and rated challenges to them go too", async () => {
    const { one, two, manager } = bot.server();
    const sought = await seek(one, "daily");
    const rated = await two.type(`/kalah challenge opponent:${one.id}`);
    const casual = await two.type(`/kalah challenge opponent:${one.id} rated:false`);
    await bar(manager, one);
    await bot.settle();
    expect([sought.content, labels(sought)[0]]).toEqual([
      expect.stringContaining("barred you"),
      "Play the computer",
    ]);
    expect([rated.content, labels(rated)]).toEqual([
      expect.stringContaining("no longer be rated"),
      ["Open the lobby"],
    ]);
    expect(labels(casual)).toContain("Accept");
  });

  it("is offered only games that they can accept", async () => {
    const table = bot.server();
    const { one, two, three, manager } = table;
    const finished = await bot.win(table);
    await seek(three, "daily");
    await bar(manager, two);
    expect((await two.type("/kalah lobby")).content).toContain("Nobody is waiting");
    expect(await one.type(`/kalah challenge opponent:${two.id} rated:true`)).toMatchObject(
      privateTo(one, /cannot play rated games here/),
    );
    for (const offer of [
      await one.type(`/kalah challenge opponent:${two.id}`),
      await one.click(finished, "Rematch"),
    ]) {
      expect(offer.content).toContain("Unrated");
      expect((await bot.record(await two.click(offer, "Accept"))).stakes).toBe("casual");
    }
  });
});
