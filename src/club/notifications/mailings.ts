// Merges the notices of one subject into as few messages as will hold them.
import type { Notice } from "./outbox.js";

/** A DM, a message in the channel that pings, or one there that only names its people. */
export type Way = "dm" | "ping" | "quiet";

/** One message. Each of its people has a notice of each of its kinds. */
export interface Mailing {
  readonly kinds: readonly string[];
  readonly way: Way;
  readonly notices: readonly [Notice, ...Notice[]];
}

/** How many people fit in a message of 2,000 characters. An escaped name is much longer than a mention. */
export const BATCH: Readonly<Record<Way, number>> = { dm: 1, ping: 50, quiet: 10 };

/** The message to send next. One for the channel comes before any DM, since it reaches more people. */
export function nextMailing(
  queued: readonly Notice[],
  wayOf: (notice: Notice) => Way,
  toldTogether: readonly string[],
): Mailing | null {
  const byPerson = new Map<string, Notice[]>();
  for (const notice of queued) {
    const key = `${notice.playerId} ${toldTogether.includes(notice.kind) || notice.kind}`;
    byPerson.set(key, [...(byPerson.get(key) ?? []), notice]);
  }
  const personal = [...byPerson.values()].map((notices) => ({
    kinds: notices.map(({ kind }) => kind).sort((a, b) => toldTogether.indexOf(a) - toldTogether.indexOf(b)),
    way: wayOf(notices[0] as Notice),
    notices,
  }));
  const first = personal.find(({ way }) => way !== "dm") ?? personal[0];
  if (!first) return null;
  const alike = personal.filter(
    ({ way, kinds }) => way === first.way && String(kinds) === String(first.kinds),
  );
  const notices = alike.slice(0, BATCH[first.way]).flatMap((each) => each.notices) as [Notice];
  return { ...first, notices };
}
