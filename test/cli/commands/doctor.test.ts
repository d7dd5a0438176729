import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { parseChannelId } from "../../../src/cli/commands/doctor/channel-id.js";
import { runDoctor } from "../../../src/cli/commands/doctor.js";
import { readConfig } from "../../../src/cli/runtime/config.js";
import { ART_VERSION, allTiles, tileName } from "../../../src/discord/ui/art/tiles.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import type { Channel } from "../../../src/sandbox/types.js";
import { openApiProblem } from "../../support/openapi.js";
import { hasReference } from "../../support/reference.js";
import { scratchFolder } from "../../support/scratch.js";

const KINDS = [
  "challenge",
  "board",
  "upright board",
  "picture board",
  "picture added in an edit",
  "result",
  "alert",
  "tournament",
  "winner",
  "daily puzzle",
  "leaderboard",
  "lobby",
  "ping",
  "thread",
];
let standIn: StandIn;
let channel: Channel;
let requests = [];

beforeEach(async () => {
  standIn = await StandIn.start({ rateLimited: false });
  channel = standIn.world.addChannel("games", standIn.world.addGuild());
  requests = [];
  standIn.observe = (request) => requests.push(request);
});
afterEach(async () => {
  await standIn.close();
  expect(standIn.invalidRequests).toEqual([]);
});

/** Each line of the report, by the name of its check. */
async function doctor(options = {}) {
  const settings = { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl };
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await runDoctor(readConfig({ ...settings, DATA_DIR: `${scratchFolder()}/data` }, {}), options);
    return Object.fromEntries(log.mock.calls.map(([line]) => [/^\w+ +([^:]+)/.exec(line)[1], line]));
  } finally {
    log.mockRestore();
  }
}
const tried = (options) => doctor({ channel: channel.id, ...options });
const notOk = (report) => KINDS.filter((kind) => !report[kind].startsWith("ok"));
const injecting = (pattern, fault) => {
  standIn.injectFault = ({ method, path }) => (pattern.test(`${method} ${path}`) ? fault : undefined);
};

describe("the check of how the app is installed", () => {
  const defaults = (scopes, permissions) => ({ defaultInstall: { scopes, permissions } });

  it.each([
    [{}, /^ok.*brings the bot$/],
    [
      defaults(["applications.commands"], "0"),
      /^MEND.*Default Install Settings.*scope bot, with View Channel/,
    ],
    [
      defaults(["bot"], "3072"),
      /^ok.*ask for Attach Files, Create Public Threads, Send Messages in Threads too/,
    ],
    [defaults(["bot"], "8"), /^ok.*brings the bot$/],
    [{ defaultInstall: null }, /^ok.*invite link/],
    [{ guildInstall: false }, /^MEND.*tick Guild Install/],
    [{ portal: { bot_require_code_grant: true } }, /^MEND.*Code Grant/],
    [{ portal: { custom_install_url: "https://example.com" } }, /^ok.*your own link/],
  ])("reads %j", async (portal, line) => {
    Object.assign(standIn.world, portal);
    expect((await doctor()).install).toMatch(line);
    expect(requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });
});

describe("a channel's id", () => {
  const ID = "123456789012345678";

  it.each([
    ` ${ID}\n`,
    `<#${ID}>`,
    `https://discord.com/channels/99999999999999999/${ID}`,
    `<https://ptb.discord.com/channels/99999999999999999/${ID}/88888888888888888>`,
    `discordapp.com/channels/99999999999999999/${ID}/`,
  ])("is read from %j", (pasted) => {
    expect(parseChannelId(pasted)).toBe(ID);
  });

  it.each([
    "",
    "#games",
    "12",
    `<@${ID}>`,
    `https://discord.com/channels/${ID}`,
    `${ID} ${ID}`,
    "9".repeat(20),
  ])("is not read from %j", async (pasted) => {
    await expect(doctor({ channel: pasted })).rejects.toThrow(/is not a channel's id.*Copy Link/);
  });
});

describe("trying a channel", () => {
  it("posts, edits and deletes every kind with the uploaded emojis, and pings only itself", async () => {
    const { world } = standIn;
    for (const tile of allTiles()) {
      const id = world.newId();
      world.emojis.set(id, { id, name: `k${ART_VERSION}_${tileName(tile)}` });
    }
    const post = vi.spyOn(world, "post");
    const report = await tried();
    const posted = post.mock.results.map(({ value }) => value);
    const edits = requests.filter(({ method, path }) => method === "PATCH" && path.includes("/messages/"));
    expect([notOk(report), world.messages.size, posted.length, edits.length]).toEqual([[], 0, 15, 13]);
    expect(posted.flatMap(({ notified }) => notified)).toEqual([world.bot.id]);
    expect(posted[1].content).toContain(`<:k${ART_VERSION}_`);
    expect([report.thread, [...world.channels.values()].at(-1).restriction]).toEqual([
      expect.stringContaining("archived"),
      "archived",
    ]);
    expect((hasReference ? requests : []).flatMap((request) => openApiProblem(request) ?? [])).toEqual([]);
  });

  it("deletes its thread if it may", async () => {
    standIn.world.guilds.get(channel.guildId).botRole = ["ManageThreads"];
    expect([notOk(await tried()), standIn.world.channels.size]).toEqual([[], 1]);
  });

  it.each([
    ["AttachFiles", ["picture board", "picture added in an edit"], "Attach Files"],
    ["CreatePublicThreads", ["thread"], "Create Public Threads"],
    ["SendMessagesInThreads", ["thread"], "Send Messages in Threads"],
    ["SendMessages", KINDS, "Send Messages"],
  ])("names %s as missing, and leaves no message", async (permission, failing, name) => {
    channel.denied = [permission];
    const report = await tried();
    expect([notOk(report), standIn.world.messages.size]).toEqual([failing, 0]);
    expect(report[failing[0]]).toMatch(new RegExp(`^MEND.*50013.*give the bot ${name} under`));
  });

  it.each([
    ["in-edits", "edit"],
    ["always", "post"],
  ] as const)("says what becomes of boards if Discord refuses pictures %s", async (when, step) => {
    standIn.world.refusesPictures = when;
    const report = await tried();
    expect([notOk(report), standIn.world.messages.size]).toEqual([
      ["picture board", "picture added in an edit"],
      0,
    ]);
    expect(report["picture board"]).toMatch(new RegExp(`refused to ${step} it.*shown as the grid`));
  });

  it("notices a ping that Discord does not count as one", async () => {
    const { world } = standIn;
    const json = world.messageJson.bind(world);
    vi.spyOn(world, "messageJson").mockImplementation((message) => ({ ...json(message), mentions: [] }));
    expect([notOk(await tried()), world.messages.size]).toEqual([["ping"], 0]);
  });

  it("deletes a message whose edit was refused", async () => {
    injecting(/^PATCH.*messages/, { refuse: new ApiError(400, 200_000, "Blocked") });
    expect((await tried()).board).toMatch(/refused to edit it \(200000, Blocked\).*AutoMod/);
    expect(standIn.world.messages.size).toBe(0);
  });

  it("links to a message that it could not delete, and posts no more", async () => {
    injecting(/^DELETE/, { refuse: new ApiError(403, 50013, "Missing Permissions") });
    const report = await tried();
    const [left, ...others] = standIn.world.messages.keys();
    expect([report.challenge, others]).toEqual([expect.stringMatching(`by hand: https.*/${left}$`), []]);
  });

  it.each([
    ["hidden", () => Object.assign(channel, { denied: ["ViewChannel"] }), /View Channel.*scope=bot/],
    ["unknown", () => standIn.world.channels.clear(), /knows no channel/],
    ["a forum", () => Object.assign(channel, { kind: "forum" }), /holds no messages/],
    ["a DM", () => Object.assign(channel, { guildId: null }), /direct message/],
  ])("explains a channel that is %s", async (_name, spoil, line) => {
    spoil();
    expect(await tried()).toMatchObject({
      channel: expect.stringMatching(line),
      messages: expect.stringMatching(/^skip/),
    });
  });

  it("opens no thread in a voice chat", async () => {
    channel.kind = "voice";
    const report = await tried();
    expect([notOk(report), report.thread]).toEqual([["thread"], expect.stringMatching(/^skip/)]);
  });

  it.each([
    ["token", /applications\/@me/],
    ["challenge", /^POST/],
  ])("gives up on the %s when short rate limits never end", async (name, pattern) => {
    const timeLimitMs = 1_234_000;
    const timers = vi.spyOn(globalThis, "setTimeout");
    standIn.injectFault = ({ method, path }) => {
      if (!pattern.test(`${method} ${path}`)) return undefined;
      // The limit on this request runs out now.
      const [expire, , problem] = timers.mock.calls.findLast(([, ms]) => ms === timeLimitMs);
      expire(problem);
      return { refuse: new ApiError(429, 0, "You are being rate limited.", 1) };
    };
    const report = await tried({ timeLimitMs });
    timers.mockRestore();
    expect(report[name]).toMatch(/^MEND.*No answer came within 1234 s/);
    expect(Object.values(report).at(-1)).toMatch(/^skip/);
  });
});
