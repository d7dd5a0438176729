import { LimitedCollection } from "discord.js";
import { MINUTE } from "../../club/club.js";
import type { Context } from "./context.js";

export const DRAFT_LIFE = 30 * MINUTE;
const MAX_PEOPLE = 500;
/** Each person has their own limit, so that nobody's drafts push out another's. */
const MAX_EACH = 4;

type Author = Pick<Context, "club" | "person" | "place">;

/**
 * What people have typed and may need again in a moment, by its author, channel and id. Memory is enough, because a
 * channel's interactions all reach one process, and a lost draft only has to be typed again.
 */
export class Drafts<Draft> {
  /** Whoever last kept a draft is last. */
  private readonly people = new LimitedCollection<
    string,
    { readonly until: number; readonly drafts: LimitedCollection<string, Draft> }
  >({ maxSize: MAX_PEOPLE });

  keep({ club, person, place }: Author, id: string, draft: Draft): void {
    const drafts = this.people.get(person.id)?.drafts ?? new LimitedCollection({ maxSize: MAX_EACH });
    drafts.set(`${place.channelId} ${id}`, draft);
    this.people.delete(person.id);
    this.people.set(person.id, { until: club.now() + DRAFT_LIFE, drafts });
  }

  find({ person, place }: Author, id: string): Draft | undefined {
    return this.people.get(person.id)?.drafts.get(`${place.channelId} ${id}`);
  }

  drop({ person, place }: Author, id: string): void {
    this.people.get(person.id)?.drafts.delete(`${place.channelId} ${id}`);
  }

  forget(personId: string): void {
    this.people.delete(personId);
  }

  expire(now: number): void {
    for (const [personId, { until }] of this.people) {
      if (until > now) return;
      this.people.delete(personId);
    }
  }
}
