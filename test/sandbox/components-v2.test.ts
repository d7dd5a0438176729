import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { StandIn } from "../../src/sandbox/stand-in.js";
import { button, container, file, gallery, row, section, text, V2, v2 } from "../support/components.js";
import { openApiProblem } from "../support/openapi.js";
import { labels } from "../support/player.js";
import { hasReference } from "../support/reference.js";

const EPHEMERAL = 64;

let standIn: StandIn;
beforeAll(async () => {
  standIn = await StandIn.start({ now: () => Date.parse("2030-05-01T12:00:00Z"), rateLimited: false });
});
afterAll(() => standIn.close());

/** The JSON of the answer, which is an error if it has a `code`. */
async function call(method, path, json, fileNames = []) {
  const form = new FormData();
  form.set("payload_json", JSON.stringify(json));
  for (const [index, name] of fileNames.entries()) form.set(`files[${index}]`, new Blob(["x"]), name);
  const headers = { authorization: `Bot ${standIn.token}` };
  const response = await fetch(`${standIn.apiUrl}/v10${path}`, { method, headers, body: form });
  return response.status === 204 ? {} : response.json();
}
const newChannel = (traits = {}) => standIn.world.addChannel("test", standIn.world.addGuild(), traits);
const post = (body, files = [], channel = newChannel()) =>
  call("POST", `/channels/${channel.id}/messages`, body, files);
const edit = ({ id, channel_id }, body, files = []) =>
  call("PATCH", `/channels/${channel_id}/messages/${id}`, body, files);
const command = (channel = newChannel()) =>
  standIn.interactions.command(standIn.world.addUser("Tester"), channel, "kalah", "help", []);
const respond = ({ id, token }, type, data, files = []) =>
  call("POST", `/interactions/${id}/${token}/callback`, { type, data }, files);
const refusal = (problem) => ({ code: 50035, message: expect.stringMatching(problem) });

const times = (count, part) => Array(count).fill(part);

const EVERYTHING = v2(
  text("# One"),
  container(section(button("a"), text("Two")), { type: 14, spacing: 2 }, row("b", "c"), text("Three")),
  { type: 1, components: [{ ...button("d"), label: undefined, emoji: { id: "1", name: "pit" } }] },
  gallery("board.gif"),
  file("attachment://moves.txt"),
);
const FILES = ["board.gif", "moves.txt"];

describe("a Components V2 message", () => {
  it("has no content for the bot, and its text and controls in order for a reader", async () => {
    const json = await post(EVERYTHING, FILES);
    const message = standIn.world.message(json.id);
    expect(json).toMatchObject({ content: "", flags: V2 });
    expect(message).toMatchObject({ v2: true, content: "# One\nTwo\nThree" });
    expect(labels(message)).toEqual(["a", "b", "c", undefined]);
  });

  it.each([
    ["40 components", v2(container(...times(39, text("x"))))],
    ["4000 characters", v2(text("x".repeat(2500)), text("x".repeat(1500)))],
    ["more than five rows", v2(...[..."abcdefgh"].map((id) => row(id)))],
    ["1024 characters of alt text", v2(gallery("board.gif", "x".repeat(1024)))],
  ])("may have %s", async (_name, body) => {
    expect(await post(body, FILES)).toMatchObject({ flags: V2 });
  });

  it.each([
    ["content", { ...v2(text("x")), content: "x" }, /no content/],
    ["an embed", { ...v2(text("x")), embeds: [{ title: "x" }] }, /no embeds/],
    ["41 components", v2(container(...times(40, text("x")))), /41 components/],
    ["4001 characters", v2(text("x".repeat(2500)), text("x".repeat(1501))), /not 4001/],
    ["a blank text", v2(text(" "), row("a")), /a text display/],
    ["too many emoji to be shown", v2(text("🌱".repeat(50)), text("🌱".repeat(51))), /101 markup/],
    ["no flag", { components: [text("x")] }, /without the Components V2 flag/],
    ["a picture that is not attached", v2(gallery("other.gif")), /other.gif names no attachment/],
    ["a file from elsewhere", v2(file("https://example.com/moves.txt")), /names no attachment/],
    ["1025 characters of alt text", v2(gallery("board.gif", "x".repeat(1025))), /alt text/],
    ["an empty gallery", v2({ type: 12, items: [] }), /1 to 10 items/],
    ["a repeated custom id", v2(row("a"), container(section(button("a"), text("x")))), /custom_id is rep/],
    ["a repeated id", v2(...times(2, { ...text("x"), id: 7 })), /component's id is repeated/],
    ["a button outside a row", v2(button("a")), /message cannot hold type 2/],
    ["a text in a row", v2({ type: 1, components: [text("x")] }), /row cannot hold type 10/],
    ["a container in a container", v2(container(container(text("x")))), /cannot hold type 17/],
    ["a section without an accessory", v2(section(undefined, text("x"))), /accessory/],
    ["four texts in a section", v2(section(button("a"), ...times(4, text("x")))), /1 to 3/],
    ["a nameless emoji", v2(section({ ...button("a"), emoji: { id: "1" } }, text("x"))), /emoji's name/],
  ])("is refused with %s", async (_name, body, problem) => {
    expect(await post(body, FILES)).toEqual(refusal(problem));
  });

  it("can be made from a legacy message that is emptied, and never turns back", async () => {
    const message = await post({ content: "Old", embeds: [{ title: "Old" }] });
    const body = v2(text("New"));
    expect(await edit(message, { ...body, embeds: [] })).toEqual(refusal(/no content/));
    expect(await edit(message, { ...body, content: null })).toEqual(refusal(/no embeds/));
    expect(await edit(message, { ...body, content: null, embeds: [] })).toMatchObject({ flags: V2 });
    expect(await edit(message, { flags: 0, content: "Old", components: [row("a")] })).toEqual(
      refusal(/no content/),
    );
    expect(await edit(message, { components: [text("Newer")] })).toMatchObject({ flags: V2 });
    expect(standIn.world.message(message.id).content).toBe("Newer");
  });

  it("keeps its attachments through an edit that does not list them", async () => {
    const body = v2(gallery("board.gif"));
    const message = await post(body, ["board.gif"]);
    expect(await edit(message, body)).toMatchObject({ flags: V2 });
    expect(await edit(message, { ...body, attachments: [] })).toEqual(refusal(/names no attachment/));
  });

  it("gets its flag in the edit of a deferred reply, and not before", async () => {
    const exchange = command();
    expect(await respond(exchange, 5, { flags: V2 })).toEqual(refusal(/only the ephemeral flag/));
    await respond(exchange, 5, { flags: EPHEMERAL });
    const edited = await call("PATCH", `/webhooks/1/${exchange.token}/messages/@original`, v2(text("x")));
    expect(edited.flags).toBe(V2 | EPHEMERAL);
  });

  it("can be a follow-up, which is edited by its id", async () => {
    const exchange = command();
    await respond(exchange, 4, { content: "First" });
    const webhook = `/webhooks/1/${exchange.token}`;
    const { id } = await call("POST", webhook, { ...v2(text("Old")), flags: V2 | EPHEMERAL });
    const edited = await call("PATCH", `${webhook}/messages/${id}`, v2(text("New")));
    expect(edited).toMatchObject({ id, flags: V2 | EPHEMERAL, components: [text("New")] });
  });

  it("pings from its text as allowed_mentions says", async () => {
    const body = v2(container(text("<@1> <@2>")));
    const posted = [await post(body), await post({ ...body, allowed_mentions: { users: ["2"] } })];
    expect(posted.map(({ id }) => standIn.world.message(id).notified)).toEqual([["1", "2"], ["2"]]);
  });

  it("needs Attach Files for a picture through the channel, but not in a reply", async () => {
    const channel = newChannel({ denied: ["AttachFiles"] });
    const [body, files] = [v2(gallery("board.gif")), ["board.gif"]];
    const answers = [
      await post(body, files, channel),
      await edit(await post(v2(text("x")), [], channel), body, files),
      await respond(command(channel), 4, body, files),
    ];
    expect(answers.map(({ code }) => code)).toEqual([50013, 50013, undefined]);
  });

  it("comes with a click, as does the clicker's username", async () => {
    const message = standIn.world.message((await post(EVERYTHING, FILES)).id);
    const dispatch = vi.spyOn(standIn.gateway, "dispatch");
    standIn.interactions.component(standIn.world.addUser("Tester", { username: "handle" }), message, "a");
    expect(dispatch.mock.lastCall[2]).toMatchObject({
      message: { flags: V2, content: "" },
      member: { user: { username: "handle", global_name: "Tester" } },
    });
  });

  it.skipIf(!hasReference)("is checked against Discord's OpenAPI file on every route", () => {
    const requests = (body) => {
      const emptied = { ...body, content: null, embeds: [] };
      return [
        { method: "POST", path: "/channels/1/messages", body },
        { method: "POST", path: "/webhooks/1/token", body },
        { method: "POST", path: "/interactions/1/token/callback", body: { type: 4, data: body } },
        { method: "POST", path: "/interactions/1/token/callback", body: { type: 7, data: emptied } },
        { method: "PATCH", path: "/channels/1/messages/2", body: emptied },
        { method: "PATCH", path: "/webhooks/1/token/messages/@original", body: emptied },
        { method: "PATCH", path: "/webhooks/1/token/messages/2", body: emptied },
      ];
    };
    expect(requests(EVERYTHING).map(openApiProblem)).toEqual(times(7, null));
    expect(requests(v2(text(""))).map(openApiProblem)).toEqual(times(7, expect.any(String)));
  });
});
