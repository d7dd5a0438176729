// Somebody suspects a member of their own server of having been their Anywhere opponent. Each test tries to confirm
// that, once when it is so and once when the opponent was a namesake. The two must look exactly the same.
import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { PAIR_CAP } from "../../../../src/club/games/stakes.js";
import { challenges } from "../../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { controls, houses, labels } from "../../../support/player.js";
import { quietHouse, seek, seekAnywhere } from "../../../support/seeks.js";

const bot = useBot();
const closeOffers = () => bot.db.delete(challenges).where(eq(challenges.state, "open"));
afterEach(closeOffers);

/** A message without its ids and times, which differ from run to run. */
const looks = (message) =>
  [message.content, ...labels(message), message.notified.length]
    .join("|")
    .replaceAll(/\d{10,}|\b[0-9a-f]{12}\b/g, "#");

async function scene(isSuspect) {
  const { channel, one: me } = bot.server();
  const suspect = bot.player("Sam", channel);
  const far = bot.server().channel;
  const stranger = isSuspect ? suspect.in(far) : bot.player("Sam", far);
  /** Begins a game against the stranger, and returns both boards. */
  async function meet() {
    await bot.pass(MINUTE);
    const [theirs, mine] = [await seekAnywhere(stranger, "daily"), await seekAnywhere(me, "daily")];
    await bot.settle();
    return { mine, theirs };
  }
  const challenge = (options = "") => me.type(`/kalah challenge opponent:${suspect.id} first:me ${options}`);
  return { me, suspect, stranger, meet, challenge };
}

/** `probe` yields all that the person sees. Returns that, as text. */
async function expectSame(probe) {
  const runs = [];
  for (const isSuspect of [true, false]) {
    const seen = [];
    for await (const each of probe(await scene(isSuspect))) seen.push(each?.content ? looks(each) : each);
    runs.push(seen);
    await closeOffers();
  }
  expect(runs[0]).toEqual(runs[1]);
  return runs[0];
}

const blockStranger = (player, board) => player.send(board, `block-stranger:${gameIdOf(board)}:1`);
const toggleBlock = async (player, { id }) =>
  player.send(await player.type("/kalah preferences"), "pref-block", [id]);

describe("a block of the stranger", () => {
  it("is not changed by blocking or unblocking a suspect, nor the other way round", async () => {
    const seen = await expectSame(async function* ({ me, suspect, meet }) {
      const { mine } = await meet();
      await blockStranger(me, mine);
      yield await me.type(`/kalah profile user:${suspect.id}`);
      yield await toggleBlock(me, suspect);
      yield await toggleBlock(me, suspect);
      await me.send(mine, `block:${suspect.id}:0`);
      yield await toggleBlock(me, suspect);
      await me.send(mine, `block-stranger:${gameIdOf(mine)}:0`);
      yield await me.type("/kalah preferences");
      await blockStranger(me, mine);
      const panel = await me.type("/kalah preferences");
      yield panel;
      yield await me.click(panel, "Unblock strangers");
    });
    expect(seen[1]).toMatch(/Blocked: <@#>.*1 stranger/s);
  });

  it.each(["me", "stranger"])("by %s stops no challenge or seek in a server", async (blocker) => {
    const seen = await expectSame(async function* ({ me, suspect, stranger, meet, challenge }) {
      const { mine, theirs } = await meet();
      await (blocker === "me" ? blockStranger(me, mine) : blockStranger(stranger, theirs));
      yield await challenge();
      yield await me.click(await suspect.type("/kalah challenge first:me preset:classic"), "Accept");
      await seek(suspect, "rapid");
      yield (await seek(me, "rapid")).onlyFor;
    });
    expect(seen).toEqual([expect.stringContaining("challenges"), expect.stringContaining("'s turn"), null]);
  });

  it("stays when the same person is unblocked by name, and a block by name holds anywhere too", async () => {
    const { me, suspect, meet } = await scene(true);
    await blockStranger(me, (await meet()).mine);
    for (let times = 0; times < 2; times++) await toggleBlock(me, suspect);
    expect((await meet()).mine.content).toContain("Looking anywhere");
    await closeOffers();
    await me.click(await toggleBlock(me, suspect), "Unblock strangers");
    expect((await meet()).mine.content).toContain("Looking anywhere");
  });
});

describe("the limit on rated games between two people", () => {
  it("does not count games found anywhere against a suspect, but does against the stranger", async () => {
    const seen = await expectSame(async function* ({ me, suspect, stranger, meet, challenge }) {
      for (let game = 0; game < PAIR_CAP; game++) {
        const { mine, theirs } = await meet();
        const sides = [
          [me, mine],
          [stranger, theirs],
        ];
        for (const [player, board] of houses(mine).length > 0 ? sides : sides.reverse()) {
          await player.click(board, quietHouse(board));
          await bot.settle();
        }
      }
      yield (await bot.record((await meet()).mine)).stakes;
      yield await challenge("games:4");
      const board = await me.click(await suspect.type("/kalah challenge first:me preset:classic"), "Accept");
      yield await me.click(board, "More");
    });
    expect(seen).toEqual(["pair-cap", expect.stringContaining("Rated"), expect.stringContaining("Rated")]);
  });

  it("does not count games with a suspect against the stranger", async () => {
    const seen = await expectSame(async function* ({ suspect, meet, challenge }) {
      for (let game = 0; game < PAIR_CAP; game++) await suspect.click(await challenge("clock:1d"), "Accept");
      yield (await bot.record((await meet()).mine)).stakes;
    });
    expect(seen).toEqual(["rated"]);
  });
});

it("a game with the stranger shows in nothing that can be asked about a suspect", async () => {
  await expectSame(async function* ({ me, suspect, stranger, meet }) {
    const { mine, theirs } = await meet();
    for (const name of [suspect.id, `<@${suspect.id}>`]) {
      yield await me.suggestions(`/kalah move house:a game:${name}`);
      yield await me.type(`/kalah move house:a game:${name}`);
    }
    const manager = bot.player("Manager", me.channel, { manages: true });
    yield await manager.type(`/kalah moderate user:${suspect.id}`);
    yield await me.type("/kalah lobby");

    const { id, firstId } = await bot.record(mine);
    for (const player of firstId === me.id ? [me, stranger] : [stranger, me])
      await player.type("/kalah move house:a game:1");
    await stranger.send(theirs, `resign-sure:${id}`);
    await bot.settle();
    expect(mine.content).toContain("wins");
    for (const asker of [me, me.in(bot.world.directChannel(me.id))])
      for (const command of ["profile", "history"])
        yield await asker.type(`/kalah ${command} user:${suspect.id}`);
    yield await me.type("/kalah leaderboard");
    yield await me.send(mine, `rematch:${id}`);
    expect(JSON.stringify([mine.content, controls(mine)])).not.toMatch(/discord\.com\/channels|\d{17}/);
  });
});
