import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type Club, DAY, HOUR, newId } from "../../../src/club/club.js";
import { changeGame } from "../../../src/club/games/change.js";
import { startGames } from "../../../src/club/games/start.js";
import { withEnding } from "../../../src/club/games/turns.js";
import { LISTENERS } from "../../../src/club/listeners.js";
import { startSeason } from "../../../src/club/moderation/moderation.js";
import { continueVoiding, voidGames } from "../../../src/club/moderation/voiding.js";
import { upsertPlayer } from "../../../src/club/players/players.js";
import { deletePerson } from "../../../src/club/privacy/deletion.js";
import { talliesOf } from "../../../src/club/ratings/rate-game.js";
import { replayRatings } from "../../../src/club/ratings/recompute.js";
import { columnFor } from "../../../src/club/ratings/standings.js";
import { loadServer, upsertServer } from "../../../src/club/servers/servers.js";
import { type Database, rowsOf } from "../../../src/db/database.js";
import { openDatabase } from "../../../src/db/open.js";
import { games, moderationLog, ratingChanges, standings } from "../../../src/db/schema.js";
import { succeed } from "../../../src/kalah/result.js";
import { DEFAULT_RULES } from "../../../src/kalah/rules.js";
import { freshStorage } from "../../support/storage.js";

let time = Date.parse("2030-05-01T12:00:00Z");
let database: Database;
let club: Club;
beforeAll(async () => {
  database = await openDatabase(await freshStorage());
  club = { db: database.db, listeners: LISTENERS, now: () => time };
});
afterAll(() => database.close());

const FULL_GAME = "CDbdAcBafD";

class Killed extends Error {}

/** A club whose process dies just before its `nth` transaction would commit. */
function dyingAt(nth) {
  let count = 0;
  const transaction = (work) =>
    club.db.transaction(async (tx) => {
      const result = await work(tx);
      if (++count === nth) throw new Killed();
      return result;
    });
  return { ...club, db: Object.assign(Object.create(club.db), { transaction }) };
}

const unlessKilled = (error) => {
  if (!(error instanceof Killed)) throw error;
};

/** A server, with a plain record of what its games should come to. */
class Server {
  id = newId();
  place = { serverId: this.id, shardKey: 0, channelId: "1", locale: "en-US", canPost: false };
  moderator = { person: { id: newId(), name: "Manager", nickname: null }, place: this.place };
  playerIds = Array.from({ length: 6 }, newId);
  played = [];
  voided = new Set();
  /** By anonymous id. */
  leftInSeason = new Map();

  constructor(sizes) {
    this.sizes = sizes;
  }

  async play(first, second, outcome = "first", short = false) {
    const [firstId, secondId] = [this.playerIds[first], this.playerIds[second]];
    await upsertServer(club.db, this.place);
    for (const id of [firstId, secondId])
      await upsertPlayer(club.db, { id, name: "P", nickname: null }, null);
    const terms = { rules: DEFAULT_RULES, startPosition: null, clockMs: DAY, incrementMs: null };
    const moves = short ? "Aa" : FULL_GAME;
    const game = { ...this.place, ...terms, firstId, secondId, stakes: "rated", moves, step: moves.length };
    const [id] = await startGames(club, game);
    await changeGame(club, id, (_record, now) => succeed(withEnding("agreement", outcome, now)));
    this.played.push({ id, playerIds: [firstId, secondId], short });
    return id;
  }

  async void(which, through = club) {
    const chosen = this.played.filter(
      ({ id, playerIds }) => id === which.gameId || playerIds.includes(which.playerId),
    );
    for (const { id } of chosen) this.voided.add(id);
    await voidGames(through, this.moderator, which, this.sizes).catch(unlessKilled);
  }

  async leave(index) {
    const id = this.playerIds[index];
    const { season } = await loadServer(club.db, this.id);
    const [change] = await club.db
      .select()
      .from(ratingChanges)
      .where(and(eq(ratingChanges.playerId, id), eq(ratingChanges.pool, "global")));
    await deletePerson(club, id);
    this.playerIds[index] = newId();
    if (!change) return;
    const [renamed] = await club.db.select().from(ratingChanges).where(eq(ratingChanges.id, change.id));
    this.leftInSeason.set(renamed.playerId, season);
  }

  /** Returns how many steps were left. */
  async finish() {
    let steps = 0;
    for (; (await loadServer(club.db, this.id))?.recomputeAt; steps++)
      await continueVoiding(club, this.id, this.sizes);
    return steps;
  }

  /** As the first release stored them. */
  forgetSnapshots() {
    const blank = Object.fromEntries(
      ["deviation", "volatility", "won", "drawn", "lost", "streak", "bestStreak"].map((key) => [key, null]),
    );
    return club.db.update(ratingChanges).set(blank).where(eq(ratingChanges.pool, this.id));
  }

  async expectReplay() {
    const { db } = club;
    const changes = await db
      .select()
      .from(ratingChanges)
      .where(eq(ratingChanges.pool, this.id))
      .orderBy(ratingChanges.id);
    const kept = this.played.map(({ id }) => id).filter((id) => !this.voided.has(id));
    expect(changes.map(({ gameId }) => gameId).sort()).toEqual([...kept, ...kept].sort());
    expect(await db.$count(games, and(eq(games.serverId, this.id), eq(games.stakes, "voided")))).toBe(
      this.voided.size,
    );
    const log = await db.select().from(moderationLog).where(eq(moderationLog.serverId, this.id));
    const counts = log.map(({ action, detail }) => ({ void: 1, "void-all": Number(detail) })[action] ?? 0);
    expect(counts.reduce((sum, count) => sum + count, 0)).toBe(this.voided.size);

    const present = ({ playerId }) => !playerId.startsWith("deleted-");
    const expected = {};
    for (const period of new Set(changes.map((change) => change.period))) {
      const onLadder = changes.filter((change) => change.period === period);
      const replayed = replayRatings(onLadder);
      const inOrder = replayed.changes.toSorted((a, b) => a.id - b.id);
      expect(onLadder).toEqual(
        this.voided.size > 0 ? inOrder : inOrder.map(({ after }) => expect.objectContaining({ after })),
      );
      // Whoever leaves keeps their standings of the seasons that had finished by then.
      const stays = (standing) =>
        present(standing) || Number(period.split("-")[1]) < this.leftInSeason.get(standing.playerId);
      for (const { ageAt: _ageAt, ...standing } of [...replayed.standings.values()].filter(stays))
        expected[`${standing.playerId} ${period}`] = { ...standing, listed: true };
    }
    const isShort = ({ gameId }) => this.played.find(({ id }) => id === gameId).short;
    for (const standing of Object.values(expected)) {
      const own = changes.filter(
        ({ playerId, period }) => playerId === standing.playerId && period === standing.period,
      );
      standing.shortGames = own.filter(isShort).length;
      standing.established = own.length - standing.shortGames >= 5;
    }
    for (const { playerId, result, at } of changes.filter((change) => present(change) && !isShort(change))) {
      for (const { period } of talliesOf(this.id, at)) {
        expected[`${playerId} ${period}`] ??= { score: 0, won: 0, drawn: 0, lost: 0 };
        expected[`${playerId} ${period}`].score += result;
        expected[`${playerId} ${period}`][columnFor(result)] += 1;
        expected[`${playerId} ${period}`].established = expected[`${playerId} ${period}`].score > 0;
      }
    }
    const stored = await db.select().from(standings).where(eq(standings.pool, this.id));
    const byKey = Object.fromEntries(stored.map((row) => [`${row.playerId} ${row.period}`, row]));
    expect(Object.keys(byKey).sort()).toEqual(Object.keys(expected).sort());
    expect(byKey).toMatchObject(expected);
  }
}

const player = fc.nat(5);
const game = fc.record({
  first: player,
  apart: fc.integer({ min: 1, max: 5 }),
  outcome: fc.constantFrom("first", "second", "draw"),
  short: fc.nat(3).map((draw) => draw === 0),
});
const event = fc.oneof(
  { weight: 3, arbitrary: fc.record({ play: game }) },
  { weight: 3, arbitrary: fc.record({ voidGame: fc.nat(), killed: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ voidPlayer: player, killed: fc.boolean() }) },
  { weight: 3, arbitrary: fc.record({ step: fc.constant(true), killed: fc.boolean() }) },
  fc.record({ leave: player }),
  fc.record({ season: fc.constant(true) }),
);

describe("voiding", () => {
  it("ends in the ratings of a replay, whatever happens between its steps", {
    timeout: 180_000,
  }, async () => {
    const history = fc.array(game, { minLength: 8, maxLength: 16 });
    const events = fc.array(event, { minLength: 6, maxLength: 14 });
    const size = fc.integer({ min: 1, max: 3 });
    const run = async (earlier, fromRelease, later, voided, recomputed) => {
      const server = new Server({ voided, recomputed });
      const play = ({ first, apart, outcome, short }) =>
        server.play(first, (first + apart) % 6, outcome, short);
      for (const each of earlier) {
        time += DAY;
        await play(each);
      }
      if (fromRelease) await server.forgetSnapshots();
      for (const each of later) {
        time += 7 * HOUR;
        const afterFirstStep = each.killed ? dyingAt(2) : club;
        if (each.play) await play(each.play);
        if ("voidGame" in each)
          await server.void(
            { gameId: server.played[each.voidGame % server.played.length].id },
            afterFirstStep,
          );
        if ("voidPlayer" in each)
          await server.void({ playerId: server.playerIds[each.voidPlayer] }, afterFirstStep);
        if (each.step && (await loadServer(club.db, server.id)).recomputeAt)
          await continueVoiding(each.killed ? dyingAt(1) : club, server.id, server.sizes).catch(unlessKilled);
        if (each.season)
          await startSeason(club, server.moderator, (await loadServer(club.db, server.id)).season);
        if ("leave" in each) await server.leave(each.leave);
      }
      await server.finish();
      await server.expectReplay();
    };
    await fc.assert(fc.asyncProperty(history, fc.boolean(), events, size, size, run), {
      seed: Number(process.env.SEED ?? 10),
      numRuns: Number(process.env.RUNS ?? 15),
      endOnFailure: true,
    });
  });

  it("ends in them too when games end, steps run and a player leaves all at once", async () => {
    const server = new Server({ voided: 2, recomputed: 2 });
    for (let index = 0; index < 24; index++) await server.play(index % 6, (index + 1 + (index % 4)) % 6);
    await server.void({ playerId: server.playerIds[0] });
    const keepPlaying = async (first, second) => {
      for (let index = 0; index < 5; index++) await server.play(first, second);
    };
    await Promise.all([
      server.finish(),
      server.finish(),
      keepPlaying(1, 2),
      keepPlaying(3, 4),
      server.void({ gameId: server.played[1].id }),
      deletePerson(club, server.playerIds[0]),
    ]);
    await server.finish();
    await server.expectReplay();
  });

  it("neither rewrites nor steps through the games that it does not affect", async () => {
    const server = new Server({ voided: 2, recomputed: 2 });
    const unaffected = [await server.play(0, 1), await server.play(0, 2)];
    const voided = await server.play(0, 1);
    for (let index = 0; index < 12; index++) unaffected.push(await server.play(2, 3));
    await server.play(1, 4);
    // The last game that a player keeps is gone through again, to restore their standing.
    unaffected.splice(1, 1);
    const versions = () =>
      rowsOf(
        club.db,
        sql`select id, xmin::text from ${ratingChanges} where ${inArray(ratingChanges.gameId, unaffected)} order by id`,
      );
    const before = await versions();
    await server.void({ gameId: voided });
    expect(await server.finish()).toBe(1);
    expect(await versions()).toEqual(before);
    expect(
      await club.db.$count(
        ratingChanges,
        and(eq(ratingChanges.pool, server.id), isNull(ratingChanges.deviation)),
      ),
    ).toBe(0);
    await server.expectReplay();
  });
});
