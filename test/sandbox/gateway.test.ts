import { once } from "node:events";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { WebSocket } from "ws";
import { StandIn } from "../../src/sandbox/stand-in.js";

let standIn: StandIn;
beforeEach(async () => {
  standIn = await StandIn.start();
});
afterEach(() => {
  vi.restoreAllMocks();
  return standIn.close();
});

/** What the gateway sends in answer to an identify, up to the acknowledgement of a heartbeat sent after it. */
async function identify(shard, intents = 0) {
  const socket = new WebSocket(standIn.apiUrl.replace("http", "ws"));
  const frames = [];
  const acknowledged = new Promise((resolve) => {
    socket.on("message", (data) => {
      const { op, t } = JSON.parse(data);
      if (op === 11) resolve();
      else if (op !== 10) frames.push(t ?? op);
    });
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ op: 2, d: { token: standIn.token, intents, shard } }));
  socket.send(JSON.stringify({ op: 1 }));
  await acknowledged;
  return frames;
}

it("answers a bucket's second identify in 5 seconds with Invalid Session, when asked to", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  Object.assign(standIn.gateway, { maxConcurrency: 2, limitsIdentifies: true });
  expect([await identify([0, 4]), await identify([1, 4]), await identify([2, 4])]).toEqual([
    ["READY"],
    ["READY"],
    [9],
  ]);
  clock.mockReturnValue(5000);
  expect(await identify([2, 4])).toEqual(["READY"]);
});

it("reports a deleted thread or channel, but neither a deleted message nor a deleted channel's threads", async () => {
  const { world, gateway } = standIn;
  const guildId = world.addGuild();
  const channel = world.addChannel("games", guildId);
  const [thread, other] = ["a", "b"].map((name) => world.addChannel(name, guildId, { parentId: channel.id }));
  const [message] = [channel, thread, other].map(({ id }) =>
    world.post(id, { onlyFor: null, askedBy: null }, null),
  );
  const frames = await identify([0, 1], 1);
  world.remove(message.id);
  gateway.deleteChannel(thread.id);
  gateway.deleteChannel(channel.id);
  await vi.waitFor(() =>
    expect(frames).toEqual(["READY", "GUILD_CREATE", "THREAD_DELETE", "CHANNEL_DELETE"]),
  );
  expect([world.channels.size, world.messages.size]).toEqual([0, 0]);
});

it("describes the available servers only to a bot with the Guilds intent", async () => {
  standIn.world.addGuild();
  standIn.gateway.beginOutage(standIn.world.addGuild());
  expect([await identify([0, 1]), await identify([0, 1], 1)]).toEqual([["READY"], ["READY", "GUILD_CREATE"]]);
});
