import { RateLimitError, Routes } from "discord.js";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createLog } from "../../../src/cli/runtime/log.js";
import { DAY, MINUTE, SECOND } from "../../../src/club/club.js";
import { restFor, Traffic } from "../../../src/discord/gateway/rest.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { kalah } from "../../support/process.js";
import { embeddedStorage, scratchFolder, storageEnv } from "../../support/scratch.js";

let standIn: StandIn;
let time: number;
let sent: string[];
let logs: { msg: string; seconds?: number }[];
let rest: ReturnType<typeof restFor>;
const started = [];

beforeEach(async () => {
  [time, sent, logs] = [Date.now(), [], []];
  standIn = await StandIn.start({ rateLimited: false });
  standIn.observe = ({ path }) => sent.push(path);
  const log = createLog({ token: null, logLevel: "info" }, { write: (line) => logs.push(JSON.parse(line)) });
  const traffic = new Traffic(() => time, log);
  rest = restFor({ ...standIn, apiUrl: standIn.apiUrl, traffic }, { globalRequestsPerSecond: Infinity });
});
afterEach(async () => {
  await Promise.all(started.splice(0).map((running) => running.stop("SIGKILL")));
  await standIn.close();
});

function limit(retryAfter, pattern = /./) {
  const refuse = new ApiError(429, 0, "You are being rate limited.", retryAfter);
  standIn.injectFault = ({ path }) => (pattern.test(path) ? { refuse } : undefined);
}

const newChannel = () => standIn.world.addChannel("games", standIn.world.addGuild());
const post = ({ id }) => rest.post(Routes.channelMessages(id), { body: { content: "x" } });

describe("a 429", () => {
  it("with no Retry-After is backed off from, more each time, until Discord answers again", async () => {
    const channel = newChannel();
    limit(undefined);
    for (let passed = 0; passed < 10 * MINUTE; passed += SECOND) {
      await expect(post(channel)).rejects.toThrow(RateLimitError);
      time += SECOND;
    }
    expect(logs.map(({ seconds }) => seconds)).toEqual([2, 4, 8, 16, 32, 64, 128, 256, 300]);
    expect([sent.length, logs[0].msg]).toEqual([9, expect.stringContaining("no Retry-After")]);
    limit(undefined, /nothing/);
    time += 5 * MINUTE;
    await post(channel);
    limit(undefined);
    await expect(post(channel)).rejects.toMatchObject({ retryAfter: 2 * SECOND });
  });

  it("of a day fails at once, is kept to, and leaves other channels alone", async () => {
    const [limited, other] = [newChannel(), newChannel()];
    limit(86_400, new RegExp(limited.id));
    await expect(post(limited)).rejects.toMatchObject({ retryAfter: DAY });
    await post(other);
    time += DAY - SECOND;
    await expect(post(limited)).rejects.toThrow(RateLimitError);
    expect([sent.length, logs]).toMatchObject([2, [{ seconds: 86_400, level: "warn" }]]);
  });

  it("that is short is waited out, but not for ever", async () => {
    const channel = newChannel();
    limit(0.01);
    await expect(post(channel)).rejects.toThrow(RateLimitError);
    expect(sent).toHaveLength(6);
    time += MINUTE;
    const refusals = [{ refuse: new ApiError(429, 0, "You are being rate limited.", 0.01) }];
    standIn.injectFault = () => refusals.pop();
    await expect(post(newChannel())).resolves.toMatchObject({ content: "x" });
  });
});

it("stops sending with the bot's token long before refusals could bring a ban, but still replies", async () => {
  const channel = Object.assign(newChannel(), { restriction: "no-permission" });
  for (let tries = 0; tries < 600; tries++) await expect(post(channel)).rejects.toThrow();
  expect(sent).toHaveLength(500);
  await rest.get(Routes.gateway(), { auth: false });
  time += 10 * MINUTE;
  await expect(post(newChannel())).resolves.toMatchObject({ content: "x" });
});

describe("under a rate limit of a day", () => {
  function run(command) {
    const settings = { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl };
    started.push(kalah([command], { ...settings, ...storageEnv(embeddedStorage()) }, scratchFolder()));
    return started.at(-1);
  }

  it("doctor says so and ends", async () => {
    limit(86_400);
    const doctor = run("doctor");
    expect([await doctor.exited, doctor.stdout]).toEqual([
      1,
      expect.stringMatching(/token: Discord is rate limiting .* 24 hours/),
    ]);
  });

  it("the bot says that it waits, asks no more, and can be stopped", async () => {
    limit(86_400);
    const bot = run("bot");
    await bot.says(/"seconds":86400.*Starting up waits/);
    expect([await bot.stop(), sent]).toEqual([0, ["/gateway/bot"]]);
  });

  it("the bot serves if only registering its commands has to wait", async () => {
    limit(86_400, /commands$/);
    const bot = run("bot");
    await bot.says(/is ready/);
    await bot.says(/Starting up waits/);
    expect(await bot.stop()).toBe(0);
  });
});
