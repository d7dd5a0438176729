import type { Game } from "../../../kalah/game.js";
import { latestTurn } from "../../../kalah/sides.js";
import { HAND_PLACES, placesIn } from "./layout.js";
import type { Frame, Scene } from "./scene.js";
import { BEAT_KINDS, type Beat, Story } from "./story.js";

interface Budget {
  /** The most frames for one seed's movement. */
  readonly steps: number;
  /** The replay's largest size, as `costOf` estimates it. This also limits the time that it takes to draw. */
  readonly kilobytes: number;
  /** The replay's longest duration. A longer one is sped up to fit. */
  readonly ms: number;
}

const TURN: Budget = { steps: 4, kilobytes: 165, ms: 7000 };
const GAME: Budget = { steps: 3, kilobytes: 3000, ms: 90_000 };
/** Roughly how much each thing drawn adds to the size of a frame. */
const KILOBYTES = { frame: 0.9, count: 0.6, hand: 0.7, seed: 0.4 } as const;
const OPENING_MS = 500;
/** How long the last frame stays, near GIF's limit. It keeps the board still in clients that loop every animation. */
const REST_MS = 600_000;
/** The shortest frame, because browsers slow down frames that are much shorter. */
const MIN_MS = 30;

export function turnFilm(game: Game): Frame[] {
  return film(game, game.history.length - (latestTurn(game)?.reports.length ?? 0), TURN);
}

export function gameFilm(game: Game): Frame[] {
  // The last frame shows nobody to move, even if the game ended by resignation or on time.
  return film({ ...game, position: { ...game.position, turn: null } }, 0, GAME);
}

/** The replay, with the present position before and after it. A client with autoplay off shows only the first frame. */
function film(game: Game, firstMove: number, budget: Budget): Frame[] {
  const story = new Story(game, firstMove);
  const present = story.present();
  const beats = affordableBeats(story, budget);
  const pace = Math.min(1, budget.ms / beats.reduce((sum, { ms }) => sum + ms, 0));
  const frames = beats.map(({ scene, ms }, index) => ({
    scene: { ...scene, progress: index / Math.max(1, beats.length - 1) },
    ms: Math.max(MIN_MS, ms * pace),
  }));
  return [{ scene: present, ms: OPENING_MS }, ...frames, { scene: present, ms: REST_MS }];
}

/**
 * The smoothest replay within the budget. To save size it first drops smooth movement, then sows several seeds a frame.
 */
function affordableBeats(story: Story, { steps, kilobytes }: Budget): Beat[] {
  const plain = story.beats(1);
  let beats = plain;
  for (let more = 2; more <= steps && costOf(beats) < kilobytes; more++) {
    const smoother = story.beats(more);
    if (costOf(smoother) > kilobytes) break;
    beats = smoother;
  }
  while (beats.length > 2 && costOf(beats) > kilobytes)
    beats = thinned(plain, Math.floor(beats.length * 0.9));
  return beats;
}

function costOf(beats: readonly Beat[]): number {
  return beats.reduce((sum, { scene }, index) => sum + frameCost(beats[index - 1]?.scene, scene), 0);
}

function frameCost(before: Scene | undefined, { pits, hand, flights }: Scene): number {
  let cost = KILOBYTES.frame + flights.length * KILOBYTES.seed;
  if (hand) cost += KILOBYTES.hand + Math.min(hand.seeds.length, HAND_PLACES.length) * KILOBYTES.seed;
  for (const [pit, seeds] of pits.entries()) {
    const had = before?.pits[pit] ?? [];
    if (seeds === had) continue;
    if (seeds.length !== had.length) cost += KILOBYTES.count;
    // Between two frames a relay may have emptied a house and filled it with other seeds.
    const drawn = seeds.slice(0, placesIn(pit).length).filter((seed, place) => seed !== had[place]);
    cost += drawn.length * KILOBYTES.seed;
  }
  return cost;
}

/** Picks `count` beats: all those of the most important kinds that fit, and an even sample of the next kind. */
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
