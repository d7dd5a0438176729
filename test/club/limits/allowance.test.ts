import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../src/club/club.js";
import { playComputer } from "../../../src/club/computer/computer.js";
import { resign } from "../../../src/club/games/play.js";
import { spend } from "../../../src/club/limits/allowance.js";
import { inTurn } from "../../../src/club/limits/costly.js";
import { departuresOf } from "../../../src/club/players/departures.js";
import { loadPlayer, upsertPlayer } from "../../../src/club/players/players.js";
import { deletePerson } from "../../../src/club/privacy/deletion.js";
import { cancelTournament, createTournament } from "../../../src/club/tournaments/tournaments.js";
import { players } from "../../../src/db/schema.js";
import { gameIdOf, privateTo, useBot } from "../../support/harness.js";

const bot = useBot();
afterEach(() => vi.restoreAllMocks());

const GIF = { name: "game.gif", data: Buffer.from("GIF89a") };

async function member() {
  const { one } = bot.server();
  await upsertPlayer(bot.db, one.person, null);
  return one;
}

const owed = async ({ id }) => ((await loadPlayer(bot.db, id)).searchRepaidAt ?? bot.time) - bot.time;
const owe = ({ id }, ms) =>
  bot.db
    .update(players)
    .set({ searchRepaidAt: bot.time + ms })
    .where(eq(players.id, id));

async function dropGame({ id, place, person }) {
  const request = { first: "me", termsRequest: { rules: {} }, locale: "en-US", shared: false };
  const made = await playComputer(bot.club, place, person, request);
  if (made.ok) await resign(bot.club, { gameId: made.value.id, playerId: id });
  return made;
}

async function dropTournament({ id, place, person }) {
  const request = { name: null, format: "swiss", rounds: null, twice: false, startsAt: null };
  const made = await createTournament(bot.club, place, person, { ...request, termsRequest: { rules: {} } });
  if (made.ok) await cancelTournament(bot.club, made.value.id, { id, managesServerId: null });
  return made;
}

describe("the allowance", () => {
  it("says to the second when it has room again", async () => {
    const one = await member();
    await owe(one, HOUR + 1);
    const { error } = await spend(bot.club, one.id, { ms: SECOND });
    expect(error.code).toBe("allowance");
    const worksAt = async (time) =>
      (await spend({ ...bot.club, now: () => time }, one.id, { ms: SECOND })).ok;
    expect([await worksAt(error.until - SECOND), await worksAt(error.until)]).toEqual([false, true]);
  });

  it("is not overdrawn by charges that arrive together", async () => {
    const one = await member();
    const charges = Array.from({ length: 6 }, () => spend(bot.club, one.id, { ms: 3 * MINUTE }));
    expect((await Promise.all(charges)).filter(({ ok }) => ok)).toHaveLength(2);
  });

  it.each([
    ["practice games", dropGame],
    ["tournaments", dropTournament],
  ])("stops %s that are made and dropped without end, also after a deletion", async (_, drop) => {
    const one = await member();
    await owe(one, 20 * MINUTE - SECOND);
    expect((await drop(one)).ok).toBe(true);
    const refused = await drop(one);
    expect(refused.error.code).toBe("allowance");
    for (let deletions = 0; deletions < 2; deletions++) {
      await deletePerson(bot.club, one.id);
      expect(await drop(one)).toEqual(refused);
    }
    await bot.pass(refused.error.until - bot.time);
    expect((await drop(one)).ok).toBe(true);
  });

  it("is linked to somebody who has deleted their data only until it is repaid", async () => {
    const one = await member();
    await owe(one, 5 * MINUTE);
    await deletePerson(bot.club, one.id);
    const [link] = await departuresOf(bot.db, one.id);
    await bot.pass(5 * MINUTE);
    expect(await departuresOf(bot.db, one.id)).toEqual([]);
    expect(await loadPlayer(bot.db, link.id)).toMatchObject({ searchRepaidAt: null });
  });

  it("charges the exports of somebody who has deleted their data, and stores nothing new of them", async () => {
    const one = await member();
    await owe(one, 20 * MINUTE);
    await deletePerson(bot.club, one.id);
    const privacy = await one.type("/kalah privacy");
    expect((await one.click(privacy, "Export my data")).files).toHaveLength(1);
    expect(await one.click(privacy, "Export my data")).toMatchObject(
      privateTo(one, /asked a lot.*<t:\d+:R>/),
    );
    expect(await loadPlayer(bot.db, one.id)).toBeUndefined();
  });

  it("leaves room for a dozen tournaments at once", async () => {
    const one = await member();
    for (let made = 0; made < 12; made++) expect((await dropTournament(one)).ok).toBe(true);
  });

  it("leaves room for an hour of one-minute games, each with five hints and an animation", async () => {
    const { one } = bot.server();
    vi.spyOn(bot.painter, "wholeGame").mockResolvedValue(GIF);
    vi.spyOn(bot.club.engine, "hint").mockResolvedValue({ move: "C", guess: false });
    const board = await one.type("/kalah play first:me");
    const id = gameIdOf(board);
    const game = await owed(one);
    await one.send(board, `hint-sure:${id}:0`);
    const hint = (await owed(one)) - game;
    await resign(bot.club, { gameId: id, playerId: one.id });
    await one.send(board, `animation:${id}`);
    const animation = (await owed(one)) - game - hint;
    expect(Math.min(game, hint, animation)).toBeGreaterThan(0);
    expect(game + 5 * hint + animation).toBeLessThan(MINUTE);
  });

  it("keeps half of itself from work that play goes on without", async () => {
    const one = await member();
    while ((await spend(bot.club, one.id, { ms: 30 * SECOND, optional: true })).ok);
    for (let made = 0; made < 5; made++) expect((await dropTournament(one)).ok).toBe(true);
  });
});

describe("costly work", () => {
  it("frees its turn when it fails", async () => {
    const { id } = await member();
    const run = (work) => inTurn(bot.club, id, { uses: "database", ms: 1 }, work);
    await expect(run(() => Promise.reject(new Error("Broken")))).rejects.toThrow("Broken");
    expect(await run(async () => 1)).toEqual({ ok: true, value: 1 });
  });

  it("serves another person next however often one taps Animation, and charges no refused tap", async () => {
    const table = bot.server();
    const { one, two } = table;
    const board = await bot.win(table);
    let finish: () => void;
    const drawing = new Promise((resolve) => (finish = () => resolve(GIF)));
    const draw = vi.spyOn(bot.painter, "wholeGame").mockReturnValue(drawing);
    const tap = ({ user }) => bot.standIn.interactions.component(user, board, `animation:${gameIdOf(board)}`);
    const replyTo = ({ originalId }) => bot.world.message(originalId);
    const before = await Promise.all([one, two].map(owed));
    const first = tap(one);
    await expect.poll(() => draw.mock.calls.length).toBe(1);
    const more = Array.from({ length: 5 }, () => tap(one));
    const other = tap(two);
    await Promise.all([...more, other].map(({ answered }) => answered));
    await expect.poll(() => more.every((each) => /still working/.test(replyTo(each).content))).toBe(true);
    expect(draw).toHaveBeenCalledTimes(1);
    finish();
    await bot.settle();
    expect([first, other].map((each) => replyTo(each).files.length)).toEqual([1, 1]);
    expect((await owed(one)) - before[0]).toBe((await owed(two)) - before[1]);
  });
});
