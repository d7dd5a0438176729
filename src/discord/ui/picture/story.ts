import {
  HOUSES,
  isStore,
  ownerOf,
  PIT_COUNT,
  type Pit,
  SEATS,
  type Seat,
  STORE,
} from "../../../kalah/board.js";
import { type Game, replay, type SowReport } from "../../../kalah/game.js";
import { type Leg, legsOf } from "../../../kalah/legs.js";
import type { Flight, Frame, Marks, Scene, Seed, Spot } from "./scene.js";

/** The kinds of frame, most important first. When frames must be dropped, the last kind goes first. */
export const BEAT_KINDS = ["result", "lift", "seed"] as const;
export interface Beat extends Frame {
  readonly kind: (typeof BEAT_KINDS)[number];
}

const MS = { before: 450, lift: 200, seed: 230, gather: 360, swap: 600, pause: 450 } as const;
const SWAP_FRAMES = 8;
const NO_MARKS: Marks = {
  began: [],
  ended: [],
  passed: [],
  captured: [],
  swept: [],
  gained: { south: 0, north: 0 },
  swap: null,
};

/** Acts out a game with numbered seeds, from move number `first` (from 0) to its present position. */
export class Story {
  private readonly opening: Scene;
  private scene: Scene;
  private steps = 1;

  constructor(
    private readonly game: Game,
    private readonly first: number = game.history.length,
  ) {
    // With no moves, use the position as it is: the turn viewer may begin in mid-relay, where `replay` could end the
    // game.
    const { pits, turn } =
      game.history.length === 0 ? game.position : (game.startPosition ?? replay(game).position);
    let next = 0;
    const seeds = pits.map((count) => Array.from({ length: count }, () => next++));
    this.scene = { pits: seeds, hand: null, flights: [], marks: NO_MARKS, turn, progress: null };
    // Run through the earlier moves unseen, because they decide which seed lies where.
    for (let index = 0; index < first; index++) Array.from(this.move(index));
    this.opening = this.scene;
  }

  /** The game's position, with its last turn marked. */
  present(): Scene {
    this.beats(1);
    return { ...this.scene, turn: this.game.position.turn };
  }

  /** The frames of the replay, in which each seed's movement takes `steps` frames. */
  beats(steps: number): Beat[] {
    this.scene = this.opening;
    this.steps = steps;
    return this.game.history.slice(this.first).flatMap((_, told) => [...this.move(this.first + told)]);
  }

  private *move(index: number): Generator<Beat> {
    const { history, ending } = this.game;
    const [previous, report] = [history[index - 1], history[index]];
    if (!report) return;
    if (previous?.kind !== "sow" || !previous.extraMove) this.change({ marks: NO_MARKS, turn: report.seat });
    if (index === this.first) yield this.beat("result", MS.before);

    if (report.kind === "swap") yield* this.swap();
    else yield* this.sow(report);
    if (index === history.length - 1 && ending?.reason === "empty-row" && ending.swept)
      yield* this.gather("swept", [...HOUSES.south, ...HOUSES.north], ownerOf);
  }

  private *swap(): Generator<Beat> {
    const frames = this.steps > 1 ? SWAP_FRAMES : 1;
    for (let frame = 0; frame < frames; frame++) {
      this.mark({ swap: frame / frames });
      yield this.beat("seed", MS.swap / frames);
    }
    this.mark({ swap: 1 });
    yield this.beat("result", MS.pause);
  }

  private *sow(report: SowReport): Generator<Beat> {
    const { seat, landing, capture } = report;
    for (const [relay, leg] of legsOf(report).entries()) {
      // The last seed is seen to land among the others before they are all picked up.
      if (relay > 0) yield this.beat("seed", MS.lift);
      yield* this.sowHandful(leg);
    }
    this.mark({ ended: including(this.scene.marks.ended, landing) });
    yield this.beat("result", MS.pause);

    if (capture) yield* this.gather("captured", [landing, capture.from], () => seat);
  }

  private *sowHandful({ house, sown }: Leg): Generator<Beat> {
    let seeds = this.take(house);
    let at = house;
    this.mark({ began: including(this.scene.marks.began, house) });
    for (const share of this.shares()) {
      const flights = seeds.map((seed, place) => ({
        seed,
        from: { pit: house, place },
        to: { at, place },
        share,
      }));
      yield this.beat("seed", MS.lift / this.steps, { flights });
    }
    yield this.beat("lift", MS.lift, { hand: { at, seeds } });

    for (const pit of sown) {
      const seed = seeds.at(-1) as Seed;
      seeds = seeds.slice(0, -1);
      // The hand goes two stretches of track when it skips the opponent's store, and otherwise one.
      const stretches = (pit - at + PIT_COUNT) % PIT_COUNT;
      for (const share of this.shares()) {
        const hand = { at: (at + stretches * share) % PIT_COUNT, seeds };
        const flight = { seed, from: { at: hand.at, place: seeds.length }, to: this.freeSpot(pit), share };
        yield this.beat("seed", MS.seed / this.steps, { hand, flights: [flight] });
      }
      for (; at !== pit; at = (at + 1) % PIT_COUNT)
        this.mark({ passed: including(this.scene.marks.passed, at) });
      this.put(pit, [seed]);
      if (seeds.length > 0) yield this.beat("seed", MS.seed / this.steps, { hand: { at, seeds } });
    }
  }

  /** Empties each house into the store of the seat that gets it. */
  private *gather(
    mark: "captured" | "swept",
    houses: readonly Pit[],
    taker: (house: Pit) => Seat,
  ): Generator<Beat> {
    const losses = houses
      .map((pit) => ({ pit, seeds: this.seedsIn(pit).length }))
      .filter(({ seeds }) => seeds > 0);
    if (losses.length === 0) return;
    this.mark({ [mark]: losses });
    const taken: Record<Seat, Seed[]> = { south: [], north: [] };
    const flights: Omit<Flight, "share">[] = [];
    for (const { pit } of losses) {
      const seat = taker(pit);
      for (const [place, seed] of this.take(pit).entries()) {
        flights.push({ seed, from: { pit, place }, to: this.freeSpot(STORE[seat], taken[seat].length) });
        taken[seat].push(seed);
      }
    }
    // These seeds have far to go, so they get a frame on the way even when sown ones do not.
    for (const share of this.shares(this.steps + 1))
      yield this.beat("lift", MS.gather / this.steps, {
        flights: flights.map((flight) => ({ ...flight, share })),
      });
    for (const seat of SEATS) this.put(STORE[seat], taken[seat]);
    yield this.beat("result", MS.pause);
  }

  /** How far a movement has come in each of its frames but the last. */
  private shares(steps: number = this.steps): number[] {
    return Array.from({ length: steps - 1 }, (_, step) => (step + 1) / steps);
  }

  private beat(kind: Beat["kind"], ms: number, moving: Partial<Scene> = {}): Beat {
    return { kind, ms, scene: { ...this.scene, ...moving } };
  }

  private seedsIn(pit: Pit): readonly Seed[] {
    return this.scene.pits[pit] ?? [];
  }

  private freeSpot(pit: Pit, skipped: number = 0): Spot {
    return { pit, place: this.seedsIn(pit).length + skipped };
  }

  private take(pit: Pit): readonly Seed[] {
    const seeds = this.seedsIn(pit);
    this.change({ pits: this.scene.pits.with(pit, []) });
    return seeds;
  }

  private put(pit: Pit, seeds: readonly Seed[]): void {
    this.change({ pits: this.scene.pits.with(pit, [...this.seedsIn(pit), ...seeds]) });
    const { gained } = this.scene.marks;
    const owner = ownerOf(pit);
    if (isStore(pit)) this.mark({ gained: { ...gained, [owner]: gained[owner] + seeds.length } });
  }

  private mark(marks: Partial<Marks>): void {
    this.change({ marks: { ...this.scene.marks, ...marks } });
  }

  private change(changes: Partial<Scene>): void {
    this.scene = { ...this.scene, ...changes };
  }
}

function including(pits: readonly Pit[], pit: Pit): readonly Pit[] {
  return pits.includes(pit) ? pits : [...pits, pit];
}
