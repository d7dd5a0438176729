import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { createLog } from "../../src/cli/runtime/log.js";
import { loadGame } from "../../src/club/games/record.js";
import { LISTENERS } from "../../src/club/listeners.js";
import { shards } from "../../src/db/schema.js";
import { prepareBot } from "../../src/discord/bot.js";
import { PATIENT_LIMITS, Painter } from "../../src/discord/ui/picture/painter.js";
import { EnginePool } from "../../src/engine/pool.js";
import { seededRandom } from "../../src/engine/random.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import { borrowDatabase, ownDatabase } from "./databases.js";
import { openApiProblem } from "./openapi.js";
import { controls, houses, Player } from "./player.js";
import { hasReference } from "./reference.js";

export const gameIdOf = (message) => controls(message)[0].custom_id.split(":")[1];

/** The real bot and discord.js client, connected to the stand-in for Discord, with a fake clock. */
class Harness {
  time = Date.parse("2030-05-01T12:00:00Z");
  requests = [];
  logs = [];
  painter = new Painter(PATIENT_LIMITS);

  /** `prepare` may fill the database and the stand-in before the bot sees either. */
  async start({ rateLimited = false, prepare = undefined }) {
    const now = () => this.time;
    this.standIn = await StandIn.start({ now, rateLimited, maxWaitSeconds: 0.25 });
    this.standIn.requestsPerSecond = Number.POSITIVE_INFINITY;
    this.world = this.standIn.world;
    this.standIn.observe = (request, refused) => this.requests.push({ ...request, refused });
    this.database = await (prepare ? ownDatabase((storage) => prepare(this, storage)) : borrowDatabase());
    this.storage = this.database.storage;
    this.db = this.database.db;
    this.club = {
      db: this.db,
      engine: new EnginePool(1),
      listeners: LISTENERS,
      now,
      random: seededRandom(1),
    };
    await this.connect();
  }

  async connect(options = {}) {
    const { token, apiUrl } = this.standIn;
    const log = createLog(
      { token, logLevel: "debug" },
      { write: (line) => this.logs.push(JSON.parse(line)) },
    );
    this.bot = await prepareBot({
      club: this.club,
      log,
      token,
      apiUrl,
      shards: null,
      shardCount: null,
      painter: this.painter,
      ...options,
    });
    // discord.js and the stand-in count 50 requests a second in real time, and a test's hours pass in less than one.
    this.bot.client.rest.options.globalRequestsPerSecond = Number.POSITIVE_INFINITY;
    await this.bot.connect();
  }

  async restart(downMs = 0) {
    await this.bot.stop();
    this.time += downMs;
    await this.connect();
  }

  async stop() {
    await this.bot.stop();
    await Promise.all([
      this.painter.close(),
      this.club.engine.close(),
      this.standIn.close(),
      this.database.close(),
    ]);
  }

  /** Lets the bot do everything that is due. */
  async settle() {
    // A round starts probes without waiting for them, and only the next one acts on their answers.
    for (let pass = 0; pass < 2; pass++) {
      await this.bot.drain();
      while ((await this.bot.scheduler.round()) > 0) await this.bot.scheduler.idle();
    }
  }

  /** Advances the clock with the bot running, so that it does not count as an outage. */
  async pass(ms) {
    await this.settle();
    this.time += ms;
    await this.db.update(shards).set({ aliveAt: this.time });
    await this.settle();
  }

  player(name, channel, traits = {}) {
    return new Player(
      this.standIn,
      this.world.addUser(name, traits),
      channel,
      () => this.bot.drain(),
      () => this.settle(),
    );
  }

  /** A new server with two players, an onlooker and a manager. */
  server({ locale = "en-US", restriction = undefined } = {}) {
    const guildId = this.world.addGuild(locale);
    const channel = this.world.addChannel("games", guildId, { restriction });
    const [one, two, three] = ["One", "Two", "Three"].map((name) => this.player(name, channel));
    return { guildId, channel, one, two, three, manager: this.player("Manager", channel, { manages: true }) };
  }

  /** Starts a game in which `one` moves first, and returns its board. */
  async game({ one, two }, options = "") {
    return two.click(await one.type(`/kalah challenge opponent:${two.id} first:me ${options}`), "Accept");
  }

  record(board) {
    return loadGame(this.db, gameIdOf(board));
  }

  /** Capitals are played by `one`, and lower-case letters by `two`. */
  async play({ one, two }, board, moves) {
    for (const move of moves) await (move < "a" ? one : two).click(board, move);
    return board;
  }

  /** Plays the game to its end, always from the first house offered. */
  async playOut(table, board) {
    while (houses(board).length > 0) await this.play(table, board, houses(board)[0].label[0]);
    return board;
  }

  async resign(player, board) {
    await player.click(await player.more(board, "Resign"), "Resign");
    await this.settle();
    return board;
  }

  /** A short rated game that `one` wins. */
  async win(table, options = "") {
    return this.resign(table.two, await this.play(table, await this.game(table, options), "Aa"));
  }

  /** The public messages of a channel. */
  posted(channel) {
    return this.world.visible(channel.id);
  }

  /** The same without alerts and notices, which have no buttons, or only one that brings a board back. */
  boards(channel) {
    const doesMore = ({ custom_id }) => !custom_id.startsWith("show:");
    return this.posted(channel).filter((message) => controls(message).some(doesMore));
  }

  /** Takes the errors logged so far, which would otherwise fail the test. */
  errors() {
    const errors = this.logs.filter(({ level }) => level === "error");
    this.logs = this.logs.filter((line) => !errors.includes(line));
    return errors;
  }
}

/** Every test also checks that the bot logged no error, and sent nothing that Discord would refuse or a phone show blank. */
export function useBot(options = {}) {
  const harness = new Harness();
  beforeAll(() => harness.start(options));
  afterAll(() => harness.stop());
  afterEach(() => {
    harness.standIn.injectFault = () => undefined;
    const requests = harness.requests.splice(0);
    // Without the reference data, openapi.test.ts reports this check as skipped.
    const invalid = (hasReference ? requests : []).flatMap((request) => {
      const problem = openApiProblem(request);
      return problem ? `${request.method} ${request.path} ${problem}` : [];
    });
    const blank = harness.world.pushes.splice(0).filter(({ text }) => !text);
    expect([...blank, ...harness.errors(), ...harness.standIn.invalidRequests.splice(0), ...invalid]).toEqual(
      [],
    );
  });
  return harness;
}

/** Matches a message that only this player sees. */
export const privateTo = (player, pattern) => ({
  onlyFor: player.id,
  content: expect.stringMatching(pattern),
});
