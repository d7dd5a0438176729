import { beforeAll, describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { countRateLimitWaits, readTable, refusedRequests } from "../../../support/events.js";
import { useBot } from "../../../support/harness.js";
import { opponentOf, Spectator } from "../../../support/spectator.js";

// One league is played by clicks alone, and each test then checks what its messages showed.

const LENGTH = 30 * DAY;
const STEP = 4 * HOUR;
/** How many hours apart each player looks at their boards. The last never does. */
const VISITS = [4, 4, 4, 4, 8, 8, 8, 12, 8, 20, 20, Number.POSITIVE_INFINITY];
/** This player stops coming without a word. */
const QUITS = { index: 8, after: 3 * DAY };
/** This one pauses after their first games, and comes back late. */
const HOLIDAY = { index: 3, from: STEP, until: 22 * DAY };
const bot = useBot({ rateLimited: true });
const random = seededRandom(12);
let [players, post, spectator, startedAt, endsAt, table, refused] = [];

const isSlow = (player) => VISITS[players.indexOf(player)] === 20;

const stayers = () => players.filter((_, index) => index !== QUITS.index && index !== 11);

/** Most games end in an early resignation. The last of the player who was away is too long for the time left. */
function planFor({ players: pair }) {
  const returned = players[HOLIDAY.index];
  const met = spectator.gamesOf(returned).flatMap((game) => game.players);
  if (pair.includes(returned) && stayers().every((player) => met.includes(player)))
    return { movesLeft: Number.POSITIVE_INFINITY, thinkMs: 11 * HOUR };
  if (pair.some(isSlow)) return { movesLeft: 8, thinkMs: 0 };
  const playedOut = !pair.includes(returned) && random() < 0.1;
  return { movesLeft: playedOut ? Number.POSITIVE_INFINITY : 2 + 4 * random(), thinkMs: 0 };
}

const plans = new Map();
async function playTurn(player, game) {
  if (!plans.has(game)) plans.set(game, planFor(game));
  const plan = plans.get(game);
  if (!isSlow(player) && bot.time < plan.movedAt + plan.thinkMs) return;
  while (game.endedAt === null && spectator.onTurn(game) === player) {
    if (plan.movesLeft <= 0 && game.movers.size === 2)
      return player.click(await player.more(game.board, "Resign"), "Resign");
    await spectator.move(game, random());
    Object.assign(plan, { movesLeft: plan.movesLeft - 1, movedAt: bot.time });
  }
}

/** A game gives 1, ½ or 0, and so does a pairing that never began, to a player whose opponent is gone. */
function pointsOf(player) {
  const games = spectator.gamesOf(player);
  const gone = [players[QUITS.index], players.at(-1)];
  const unmet = gone.filter(
    (other) => !gone.includes(player) && !games.some((game) => game.players.includes(other)),
  );
  const won = games.filter(({ winner }) => winner === player).length;
  return won + games.filter(({ winner }) => winner === "draw").length / 2 + unmet.length;
}

beforeAll(async () => {
  const { channel, three: organiser } = bot.server();
  players = VISITS.map((_, index) => bot.player(`P${String(index).padStart(2, "0")}`, channel));
  spectator = new Spectator(bot.world, players);
  countRateLimitWaits(bot);
  post = await organiser.type("/kalah tournament format:league length:30d clock:1d");
  for (const player of players) await player.click(post, "Join");
  await organiser.click(post, "Start");
  startedAt = bot.time;
  for (let second = 0; second < 30; second += 3) await bot.pass(3 * SECOND);
  for (let passed = STEP; passed <= LENGTH + STEP; passed += STEP) {
    // The clock's jumps over a full channel look like short outages, which move the end date.
    if (passed === LENGTH) endsAt = Number(/Ends <t:(\d+)/.exec(post.content)[1]) * SECOND;
    await bot.pass((passed === LENGTH ? endsAt : startedAt + passed) - bot.time);
    if (passed === HOLIDAY.from) await players[HOLIDAY.index].click(post, "Pause");
    if (passed === HOLIDAY.until) await players[HOLIDAY.index].click(post, "Come back");
    for (const [index, player] of players.entries()) {
      const comes =
        (passed / HOUR + 4 * index) % VISITS[index] === 0 && (index !== QUITS.index || passed < QUITS.after);
      if (comes) for (const game of spectator.gamesOf(player)) await playTurn(player, game);
    }
    await bot.pass(10 * SECOND);
  }
  table = await readTable(organiser, post);
  refused = refusedRequests(bot);
}, 600_000);

describe("a month's league of 12, with prompt, slow and absent players", () => {
  it("shows the points that follow from its boards, in order", () => {
    const shown = Object.fromEntries(table.map(({ name, points }) => [name, points]));
    expect(shown).toEqual(Object.fromEntries(players.map((player) => [player.user.name, pointsOf(player)])));
    const placed = table.filter(({ rank }) => rank !== null).map(({ points }) => points);
    expect(placed).toEqual(placed.toSorted((a, b) => b - a));
    expect(table.at(-1)).toMatchObject({ name: "P11", rank: null });
  });

  it("has everybody who stays meet everybody else once", () => {
    const stayed = stayers();
    for (const player of stayed) {
      const met = spectator.gamesOf(player).map((game) => opponentOf(game, player));
      const names = (some) => some.map(({ user }) => user.name).sort();
      expect(names(met.filter((other) => stayed.includes(other)))).toEqual(
        names(stayed.filter((other) => other !== player)),
      );
    }
  });

  it("runs four games a player side by side, and never more", () => {
    const mostAtOnce = players.map((player) => {
      const games = spectator.gamesOf(player);
      // A new board can be posted a moment before the old one shows its result.
      const runningAt = (time) =>
        games.filter(({ shownAt, endedAt }) => shownAt <= time && endedAt > time + 10 * SECOND);
      return Math.max(...games.map(({ shownAt }) => runningAt(shownAt).length));
    });
    expect(Math.max(...mostAtOnce)).toBe(4);
    expect(Math.min(...mostAtOnce)).toBeGreaterThanOrEqual(3);
  });

  it("gives no further board to somebody who never came", () => {
    const games = spectator.gamesOf(players[11]);
    expect(games.map((game) => game.winner === opponentOf(game, players[11]))).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  it("pings nobody twice in 24 hours, but for the podium", () => {
    const gaps = players.flatMap((player) => {
      const pings = spectator.pingsOf(player).filter(({ message }) => !message.content.includes("🥇"));
      // To the minute, since a full channel can hold a reminder up for some seconds.
      return pings.slice(1).map(({ at, message }, index) => ({
        name: player.user.name,
        hours: Math.round((at - pings[index].at) / MINUTE) / 60,
        content: message.content,
      }));
    });
    expect(gaps.filter(({ hours }) => hours < 24).slice(0, 3)).toEqual([]);
    expect(gaps.length).toBeGreaterThan(20);
  });

  it("ends on its end date, when the stores decide what is still running", () => {
    const decided = spectator.games.filter(({ board }) => board.content.includes("The league is over"));
    expect(decided.length).toBeGreaterThan(0);
    for (const { endedAt } of decided) expect(Math.floor((endedAt - endsAt) / (20 * SECOND))).toBe(0);
    expect(spectator.running).toHaveLength(0);
  });

  it("pings its top three once, on the end date", () => {
    const pings = spectator.pings.filter(({ message }) => message.content.includes("🥇"));
    const top = table.filter(({ rank }) => rank !== null && rank <= 3).map(({ name }) => name);
    expect(pings.map(({ userId }) => bot.world.users.get(userId).name)).toEqual(top);
    expect(top.length).toBeGreaterThanOrEqual(3);
    for (const { at } of pings) expect(Math.floor((at - endsAt) / (20 * SECOND))).toBe(0);
  });

  it("sends nothing that Discord refuses", () => {
    expect(refused).toEqual([]);
  });
});
