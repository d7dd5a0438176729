import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { checkCommands } from "../../src/sandbox/limits.js";
import { StandIn } from "../../src/sandbox/stand-in.js";

let time = Date.parse("2030-05-01T12:00:00Z");
let standIn: StandIn;
beforeAll(async () => {
  standIn = await StandIn.start({ now: () => time });
});
afterAll(() => standIn.close());

/** Discord's error code, or 0 for success. */
async function call(method, path, body, token = standIn.token) {
  const response = await fetch(`${standIn.apiUrl}/v10${path}`, {
    method,
    body: JSON.stringify(body),
    headers: { authorization: `Bot ${token}` },
  });
  return response.ok ? 0 : (await response.json()).code || response.status;
}
const newChannel = () => standIn.world.addChannel("test", standIn.world.addGuild());
const command = () =>
  standIn.interactions.command(standIn.world.addUser("Tester"), newChannel(), "kalah", "help", []);
const respond = ({ id, token }, type = 4) =>
  call("POST", `/interactions/${id}/${token}/callback`, { type, data: { content: "Hello" } });
const edit = ({ token }) => call("PATCH", `/webhooks/1/${token}/messages/@original`, { content: "Edited" });
const row = (...ids) => ({
  type: 1,
  components: ids.map((id) => ({ type: 2, style: 1, label: "x", custom_id: id })),
});

describe("the stand-in", () => {
  it("refuses a late response, a second response, a wrong type of response and an expired token", async () => {
    const [timely, late] = [command(), command()];
    expect([
      await edit(timely),
      await respond(timely, 7),
      await respond(timely),
      await respond(timely),
      await edit(timely),
    ]).toEqual([10015, 50035, 0, 40060, 0]);
    time += 3001;
    expect(await respond(late)).toBe(10062);
    time += 900_000;
    expect(await edit(timely)).toBe(50027);
  });

  it.each([
    ["2001 characters", { content: "x".repeat(2001) }],
    ["six buttons in a row", { components: [row(..."abcdef")] }],
    ["six rows", { components: [..."abcdef"].map((id) => row(id)) }],
    ["a repeated id", { components: [row("a"), row("a")] }],
    ["a long id", { components: [row("x".repeat(101))] }],
    ["too many emoji to be shown", { content: "🌱".repeat(101) }],
    [
      "too much in embeds",
      { embeds: [{ description: "x".repeat(4000) }, { description: "x".repeat(4000) }] },
    ],
    [
      "users both parsed and listed in allowed_mentions",
      { content: "x", allowed_mentions: { parse: ["users"], users: ["1"] } },
    ],
  ])("refuses a message with %s", async (_name, body) => {
    expect(await call("POST", `/channels/${newChannel().id}/messages`, body)).toBe(50035);
  });

  it("refuses an empty message, a wrong token and a sixth message in five seconds, and pings by default", async () => {
    const channel = newChannel();
    const send = (body, token) => call("POST", `/channels/${channel.id}/messages`, body, token);
    const codes = [await send({}), await send({ content: "x" }, "wrong")];
    for (let count = 0; count < 5; count++) codes.push(await send({ content: "@everyone" }));
    expect(codes).toEqual([50006, 401, 0, 0, 0, 0, 429]);
    expect(standIn.world.visible(channel.id)[0].notified).toEqual(["everyone"]);
  });

  it.each([
    ["without View Channel", { denied: ["ViewChannel"] }, {}, 50001],
    ["without Send Messages", { denied: ["SendMessages"] }, {}, 50013],
    ["in a voice chat without Connect", { kind: "voice", denied: ["Connect"] }, {}, 50001],
    ["with an embed, without Embed Links", { denied: ["EmbedLinks"] }, { embeds: [{ title: "x" }] }, 50013],
    ["with no embed, without Embed Links", { denied: ["EmbedLinks"] }, {}, 0],
    ["in a forum", { kind: "forum" }, {}, 50008],
  ])("answers a message %s as documented", async (_name, traits, body, code) => {
    const { id } = Object.assign(newChannel(), traits);
    expect(await call("POST", `/channels/${id}/messages`, { content: "x", ...body })).toBe(code);
  });

  it("gives a thread its parent's permissions but Send Messages, and an Administrator all", async () => {
    const parent = newChannel();
    const thread = standIn.world.addChannel("thread", parent.guildId, { parentId: parent.id });
    const codes = [];
    const send = async () =>
      codes.push(await call("POST", `/channels/${thread.id}/messages`, { content: "x" }));
    for (const permission of ["SendMessages", "SendMessagesInThreads", "ViewChannel"]) {
      parent.denied = [permission];
      await send();
    }
    standIn.world.guilds.get(parent.guildId).botRole = ["Administrator"];
    await send();
    expect(codes).toEqual([0, 50013, 50001, 0]);
  });

  it("refuses a list of commands that drops the entry point", async () => {
    const launch = { type: 4, name: "launch", description: "Launch", handler: 2 };
    const put = (commands) => call("PUT", "/applications/1/commands", commands);
    expect([await put([launch]), await put([]), await put([launch])]).toEqual([0, 50240, 0]);
  });

  it.each([
    [{ name: "Kalah" }, /valid name/],
    [{ description_localizations: { eo: "Saluton" } }, /not a locale/],
    [
      {
        options: [
          { name: "a", description: "a" },
          { name: "b", description: "b", required: true },
        ],
      },
      /follows an optional/,
    ],
  ])("refuses the command %j", (change, problem) => {
    expect(() => checkCommands([{ name: "kalah", description: "Play", ...change }])).toThrow(problem);
  });
});
