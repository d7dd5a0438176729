import { afterEach, describe, expect, it, vi } from "vitest";
import { Monitor } from "../../../src/cli/runtime/monitor.js";
import { MINUTE, SECOND } from "../../../src/club/club.js";
import { freePort } from "../../support/cluster.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();
let monitor: Monitor;
afterEach(() => monitor.close());

async function listen(ports) {
  monitor = new Monitor(bot.club);
  monitor.bot = bot.bot;
  await monitor.listen({ httpPort: null, httpHost: "127.0.0.1", healthPort: null, ...ports });
}

it("counts games, players and servers, at most once a minute and only after the bot has used the database", async () => {
  const httpPort = Number(await freePort());
  await listen({ httpPort });
  const counts = async () =>
    (await (await fetch(`http://127.0.0.1:${httpPort}/metrics`)).text()).match(
      /^kalah_(games|players|servers).*/gm,
    );
  expect(await counts()).toBeNull();

  const table = bot.server();
  const board = await bot.game(table);
  await bot.settle();
  const running = [
    'kalah_games{state="running"} 1',
    'kalah_games{state="ended"} 0',
    "kalah_players 2",
    "kalah_servers 1",
  ];
  expect(await counts()).toEqual(running);
  await table.one.click(board, "Quit game");
  await bot.pass(SECOND);
  expect(await counts()).toEqual(running);
  await bot.pass(MINUTE);
  expect((await counts()).slice(0, 2)).toEqual([
    'kalah_games{state="running"} 0',
    'kalah_games{state="ended"} 1',
  ]);

  const select = vi.spyOn(bot.db, "select");
  bot.time += 10 * MINUTE;
  await Promise.all([counts(), fetch(`http://127.0.0.1:${httpPort}/healthz`)]);
  expect(select).not.toHaveBeenCalled();
  select.mockRestore();
});

// 127.0.0.2 stands for an address that is reached from outside. Only Linux has it by default.
describe.skipIf(process.platform !== "linux")("PORT", () => {
  const statuses = (host, port) =>
    Promise.all(
      ["/healthz?from=panel", "/", "/metrics"].map((path) =>
        fetch(`http://${host}:${port}${path}`).then(
          ({ status }) => status,
          () => "closed",
        ),
      ),
    );

  it("serves the health check on every address, and leaves the metrics to HTTP_PORT", async () => {
    await bot.settle();
    const [healthPort, httpPort] = [Number(await freePort()), Number(await freePort())];
    await listen({ healthPort, httpPort });
    for (const host of ["127.0.0.1", "127.0.0.2"])
      expect(await statuses(host, healthPort)).toEqual([200, 200, 404]);
    expect(await statuses("127.0.0.1", httpPort)).toEqual([200, 404, 200]);
    expect(await statuses("127.0.0.2", httpPort)).toEqual(["closed", "closed", "closed"]);
  });

  it.each([
    ["127.0.0.1", 404],
    ["localhost", 404],
    ["0.0.0.0", 200],
  ])(
    "may equal HTTP_PORT, and then HTTP_HOST %s still decides who sees the metrics",
    async (httpHost, outside) => {
      await bot.settle();
      const port = Number(await freePort());
      await listen({ healthPort: port, httpPort: port, httpHost });
      expect(await statuses("127.0.0.1", port)).toEqual([200, 200, 200]);
      expect(await statuses("127.0.0.2", port)).toEqual([200, 200, outside]);
    },
  );
});
