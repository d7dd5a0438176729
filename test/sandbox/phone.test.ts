import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { FAR_UP, Phone } from "../../src/sandbox/phone.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import type { Channel, User } from "../../src/sandbox/types.js";
import type { World } from "../../src/sandbox/world.js";
import { gallery, row, text, v2 } from "../support/components.js";

const [EPHEMERAL, SILENT] = [64, 4096];

let time = Date.parse("2030-05-01T12:00:00Z");
let standIn: StandIn;
let world: World;
let channel: Channel;
let user: User;
let phone: Phone;
beforeAll(async () => {
  standIn = await StandIn.start({ now: () => time, rateLimited: false });
  world = standIn.world;
});
afterAll(() => standIn.close());
beforeEach(() => {
  world.refusesPictures = "never";
  channel = world.addChannel("games", world.addGuild());
  user = world.addUser("Ann");
  phone = new Phone(world, user.id);
});

const post = (body, files = [], { id } = channel) =>
  world.post(id, { onlyFor: null, askedBy: null }, { body, files });

/** A file with only the header of a PNG. */
function png(width: number, height: number) {
  const bytes = Buffer.alloc(24);
  bytes.write("PNG", 1);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return { name: "a.png", base64: bytes.toString("base64") };
}

describe("a push notification", () => {
  it("has the content of a message that pings, and is blank for Components V2", () => {
    post({ content: `<@${user.id}> Go` });
    post(v2(text(`<@${user.id}> Go`)));
    expect(phone.pushes).toEqual([`<@${user.id}> Go`, ""]);
  });

  it("comes for a DM without a mention", () => {
    for (const body of [{ content: "Go" }, v2(text("Go"))]) post(body, [], world.directChannel(user.id));
    expect(phone.pushes).toEqual(["Go", ""]);
  });

  it("does not come for an edit, a silent message or a mention that is not allowed", () => {
    const content = `<@${user.id}>`;
    world.edit(post({ content: "Wait" }), { body: { content }, files: [] });
    post({ content, flags: SILENT });
    post({ content, allowed_mentions: { parse: [] } });
    expect(phone.pushes).toEqual([]);
  });
});

it("freezes a countdown until its message is edited", () => {
  const body = { content: `Ends <t:${time / 1000 + 300}:R>` };
  const message = post(body);
  time += 256_000;
  expect(phone.read(message)).toBe("Ends in 5 minutes");
  expect(phone.read(world.edit(message, { body, files: [] }))).toBe("Ends in 44 seconds");
});

describe("a reply to a click", () => {
  const reply = (message, flags = EPHEMERAL) =>
    standIn.interactions.answer(
      standIn.interactions.component(user, message, "a").token,
      4,
      { content: "Hi", flags },
      [],
    );

  it("is unseen if it is private and the message is far up", () => {
    const message = post({ components: [row("a")] });
    world.chat(channel.id, FAR_UP - 1);
    world.remove(post({ content: "Deleted" }).id);
    expect(phone.sees(reply(message))).toBe(true);
    world.chat(channel.id, 1);
    expect([phone.sees(reply(message)), phone.sees(reply(message, 0))]).toEqual([false, true]);
  });

  it("is unseen if the message is pinned", () => {
    const message = post({ components: [row("a")] });
    message.pinned = true;
    expect(phone.sees(reply(message))).toBe(false);
  });
});

it("passes on any id from any message, with the channel's last message", () => {
  const dispatch = vi.spyOn(standIn.gateway, "dispatch");
  const [message, last] = [post({ content: "No buttons" }), post({ content: "Last" })];
  standIn.interactions.component(user, message, "made:up");
  expect(dispatch.mock.lastCall[2]).toMatchObject({
    data: { custom_id: "made:up" },
    channel: { last_message_id: last.id },
  });
  dispatch.mockRestore();
});

describe("a picture", () => {
  async function upload(method: string, path: string): Promise<number> {
    const body = new FormData();
    body.set("payload_json", JSON.stringify(v2(gallery("a.png"))));
    body.set("files[0]", new Blob([Buffer.from(png(11, 7).base64, "base64")]), "a.png");
    const headers = { authorization: `Bot ${standIn.token}` };
    return (await fetch(`${standIn.apiUrl}/v10/channels/${channel.id}/${path}`, { method, headers, body }))
      .status;
  }

  it.each([
    ["never", [200, 200]],
    ["in-edits", [200, 400]],
    ["always", [400, 400]],
  ] as const)("can be refused %s, which is no bug in the bot", async (when, statuses) => {
    world.refusesPictures = when;
    const { id } = post(v2(text("Plain")));
    expect([await upload("POST", "messages"), await upload("PATCH", `messages/${id}`)]).toEqual(statuses);
    expect(standIn.invalidRequests).toEqual([]);
  });

  it("counts as a bug in the bot if it is wider than 11:7", () => {
    const posting = (width) => () => post(v2(gallery("a.png")), [png(width, 700)]);
    expect(posting(1100)).not.toThrow();
    expect(posting(1101)).toThrow(/a\.png is wider than 11:7/);
  });
});
