import type { Game } from "../../../kalah/game.js";
import { latestTurn } from "../../../kalah/sides.js";
import type { Frame, Scene } from "./scene.js";
import { BEAT_KINDS, type Beat, Story } from "./story.js";

interface Budget {
  /** The most frames for one seed's movement. */
  readonly steps: number;
  /** The most that the frames may cost: see `costOf`. */
  readonly cost: number;
  /** A longer replay is sped up to this. */
  readonly ms: number;
}

const TURN: Budget = { steps: 4, cost: 400, ms: 7000 };
const GAME: Budget = { steps: 2, cost: 7000, ms: 90_000 };
const FRAME_COST = 6;
const OPENING_MS = 500;
/** The animation asks to be played once. This is for clients that loop it anyway, and is near GIF's limit. */
const REST_MS = 600_000;
/** Browsers slow down frames that are much shorter. */
const MIN_MS = 30;

export function turnFilm(game: Game): Frame[] {
  return film(game, game.history.length - (latestTurn(game)?.reports.length ?? 0), TURN);
}

export function gameFilm(game: Game): Frame[] {
  return film(game, 0, GAME);
}

/** The replay stands between two frames of the present, since a client with autoplay off shows only the first. */
function film(game: Game, firstMove: number, budget: Budget): Frame[] {
  const present = new Story(game).present();
  const beats = affordableBeats(game, firstMove, budget);
  const pace = Math.min(1, budget.ms / beats.reduce((sum, { ms }) => sum + ms, 0));
  const frames = beats.map(({ scene, ms }, index) => ({
    scene: { ...scene, progress: index / Math.max(1, beats.length - 1) },
    ms: Math.max(MIN_MS, ms * pace),
  }));
  return [{ scene: present, ms: OPENING_MS }, ...frames, { scene: present, ms: REST_MS }];
}

/** Gives up smooth movement first, and then sows several seeds a frame. */
function affordableBeats(game: Game, firstMove: number, budget: Budget): Beat[] {
  const all = [...new Story(game).beats(firstMove)];
  for (let steps = budget.steps; steps > 1; steps--) {
    if (all.length * FRAME_COST > budget.cost) break;
    const smooth = [...new Story(game, steps).beats(firstMove)];
    if (costOf(smooth) <= budget.cost) return smooth;
  }
  let beats = all;
  while (costOf(beats) > budget.cost) beats = thinned(all, Math.floor(beats.length * 0.9));
  return beats;
}

/** Stands for both bytes and time, which grow with the frames and with what changes in each. */
function costOf(beats: readonly Beat[]): number {
  return beats.reduce(
    (sum, { scene }, index) => sum + FRAME_COST + changes(beats[index - 1]?.scene ?? scene, scene),
    0,
  );
}

/** A seed that comes or goes counts for half as much as a pit's number. */
function changes(before: Scene, after: Scene): number {
  const differences = after.pits.map((seeds, pit) =>
    Math.abs(seeds.length - (before.pits[pit]?.length ?? 0)),
  );
  const seeds = differences.reduce((sum, count) => sum + count, before.flights.length + after.flights.length);
  return differences.filter((count) => count > 0).length + seeds / 2;
}

/** Keeps whole kinds of beat while they fit in `count`, and an even sample of the next kind. */
function thinned(beats: readonly Beat[], count: number): Beat[] {
  const kept = new Set<Beat | undefined>();
  for (const kind of BEAT_KINDS) {
    const candidates = beats.filter((beat) => beat.kind === kind);
    const room = Math.min(candidates.length, count - kept.size);
    for (let index = 0; index < room; index++)
      kept.add(candidates[Math.round((index * (candidates.length - 1)) / Math.max(1, room - 1))]);
  }
  return beats.filter((beat) => kept.has(beat));
}
