import { setTimeout as sleep } from "node:timers/promises";
import { houses, Player } from "../../test/support/player.js";
import { percentile, report, timed } from "../figures.js";
import { onBothDatabases, type Rig } from "./rig.js";

const TOURNAMENTS = 3;
const ENTRANTS = 128;
const WATCH_MS = 40_000;

/** Plays typed moves in another server during `during`, and reports how long the answers and the board edits took. */
async function watchNeighbour(rig: Rig, name: string, during: Promise<unknown>): Promise<void> {
  const answers: number[] = [];
  const boards: number[] = [];
  let done = false;
  const watched = during.finally(() => {
    done = true;
  });
  while (!done) {
    const [one, two] = rig.pair();
    const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
    while (!done && houses(board).length > 0) {
      const { label = "", custom_id: shown } = houses(board)[0] ?? {};
      const start = performance.now();
      answers.push((await timed(() => (label < "a" ? one : two).type(`/kalah move ${label[0]}`)))[1]);
      while (houses(board)[0]?.custom_id === shown) await sleep(2);
      boards.push(performance.now() - start);
      await sleep(100);
    }
  }
  await watched;
  for (const [what, times] of Object.entries({ answers, boards }))
    report`  ${name}: ${times.length} ${what} elsewhere, median ${percentile(times, 0.5)} ms, slowest ${percentile(times, 1)} ms`;
}

/** Large tournaments in one channel, which takes five boards in five seconds. */
export function tournaments(): Promise<void> {
  return onBothDatabases(async (rig, storage) => {
    const { standIn } = rig;
    const { world } = standIn;
    await rig.start(storage);
    const channel = world.addChannel("events", world.addGuild());
    const person = (): Player => new Player(standIn, world.addUser("Entrant"), channel);
    const starts: (() => Promise<unknown>)[] = [];
    for (let count = 0; count < TOURNAMENTS; count++) {
      const organiser = person();
      const post = await organiser.type("/kalah tournament");
      for (let entrant = 0; entrant < ENTRANTS; entrant++) await person().click(post, "Join");
      starts.push(() => organiser.click(post, "Start"));
    }
    await watchNeighbour(rig, "before they start", sleep(WATCH_MS / 4));
    const running = Promise.all([sleep(WATCH_MS), ...starts.map((start) => sleep(500).then(start))]);
    await watchNeighbour(rig, `${TOURNAMENTS} tournaments of ${ENTRANTS} start`, running);
    report`  ${world.visible(channel.id).filter((message) => houses(message).length > 0).length} of their boards were posted in ${WATCH_MS / 1000} s`;
  });
}
