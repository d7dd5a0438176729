import { setTimeout as sleep } from "node:timers/promises";
import { ApiError } from "../../src/sandbox/api-error.js";
import type { Request } from "../../src/sandbox/routes.js";
import type { StandIn } from "../../src/sandbox/stand-in.js";
import type { Channel, Message, User } from "../../src/sandbox/types.js";
import type { World } from "../../src/sandbox/world.js";
import { Player } from "../../test/support/player.js";
import { type Cast, openInteractions } from "../../test/support/releases.js";
import type { Clock } from "./clock.js";

/** Uses the bot in a server of its own. It yields how long before the bot's stop it wants to go on. */
export type Scene = (stage: Stage) => AsyncGenerator<number, Cast>;

export interface Server {
  readonly guildId: string;
  readonly channel: Channel;
  readonly ann: Player;
  readonly bob: Player;
  readonly cat: Player;
  readonly manager: Player;
}

const UNAVAILABLE = new ApiError(503, 0, "Service Unavailable");
const QUIET_MS = 1500;
const PATIENCE_MS = 15_000;

/** What scenes are played on: the stand-in, its faults and the clock. */
export class Stage {
  readonly world: World;
  private readonly faults: { matches(request: Request): boolean; met: boolean; origin: Error }[] = [];
  private lastRequestAt = 0;

  constructor(
    readonly standIn: StandIn,
    private readonly clock: Clock,
  ) {
    this.world = standIn.world;
    standIn.injectFault = (request) => {
      this.lastRequestAt = performance.now();
      const fault = this.faults.find(({ matches }) => matches(request));
      if (fault) fault.met = true;
      return fault && { refuse: UNAVAILABLE };
    };
  }

  /** Plays the scenes in the order of the times that they yield. Returns each one's cast. */
  async play(scenes: Record<string, Scene>): Promise<Record<string, Cast>> {
    const casts: Record<string, Cast> = {};
    const failures: string[] = [];
    const waiting = Object.entries(scenes).map(([name, scene]) => ({
      name,
      steps: scene(this),
      at: Infinity,
    }));
    for (let at = Infinity; ; ) {
      const [next] = waiting.sort((a, b) => b.at - a.at);
      if (!next) break;
      if (next.at < at) {
        await this.quiet();
        if (at !== Infinity) await this.clock.skip(at - next.at);
        await this.quiet();
        at = next.at;
      }
      // The other scenes go on after a failure, so that one run shows all that have to be mended.
      const step = await next.steps.next().catch((error) => {
        failures.push(`Scene ${next.name}: ${error.stack}`);
        return { done: true, value: {} } as const;
      });
      if (step.done) {
        casts[next.name] = step.value;
        waiting.shift();
      } else next.at = step.value;
    }
    for (const fault of this.faults)
      await this.until("a fault to be met", () => fault.met).catch(() =>
        failures.push(fault.origin.stack ?? fault.origin.message),
      );
    if (failures.length > 0) throw new Error(failures.join("\n\n"));
    await this.quiet();
    return casts;
  }

  server(traits: Partial<Channel> = {}): Server {
    const guildId = this.world.addGuild();
    const channel = this.world.addChannel("games", guildId, traits);
    const member = (name: string): Player => this.player(name, channel);
    const [ann, bob, cat] = [member("Ann"), member("Bob"), member("Cat")];
    return { guildId, channel, ann, bob, cat, manager: this.player("Manager", channel, { manages: true }) };
  }

  player(name: string, channel: Channel, traits: Partial<User> = {}): Player {
    return new Player(this.standIn, this.world.addUser(name, traits), channel);
  }

  /** From now on, Discord takes no new message from the bot in this channel, except replies. */
  failPosts({ id }: Channel): void {
    this.fail(({ method, path }) => method === "POST" && path === `/channels/${id}/messages`);
  }

  /** From now on, Discord neither edits nor deletes this message, by channel or by token, except in a reply. */
  failChanges({ id }: Message): void {
    const targetOf = (path: string): string | null | undefined => {
      const [, token] = /([^/]+)\/messages\/@original$/.exec(path) ?? [];
      return token ? openInteractions(this.standIn).get(token)?.originalId : path.split("/").at(-1);
    };
    this.fail(({ method, path }) => (method === "PATCH" || method === "DELETE") && targetOf(path) === id);
  }

  /** Waits for the bot to post something that matches. */
  posted({ id }: Channel, pattern: RegExp): Promise<Message> {
    return this.until(String(pattern), () =>
      this.world.visible(id).findLast(({ content }) => pattern.test(content)),
    );
  }

  async until<T>(what: string, look: () => T | false | undefined): Promise<T> {
    for (const began = performance.now(); performance.now() - began < PATIENCE_MS; await sleep(50)) {
      const found = look();
      if (found) return found;
    }
    throw new Error(`Waited in vain for ${what}.`);
  }

  /** Waits for a pause in the bot's requests. Retries of failed ones may leave none, so the wait has a limit. */
  async quiet(): Promise<void> {
    const began = performance.now();
    const quietFor = (): number => performance.now() - Math.max(began, this.lastRequestAt);
    while (quietFor() < QUIET_MS && performance.now() - began < 3 * QUIET_MS) await sleep(50);
  }

  private fail(matches: (request: Request) => boolean): void {
    this.faults.push({ matches, met: false, origin: new Error("The bot never met this fault") });
  }
}
