// A subject names what a message or a notice is about, as in "game:3fa9c01b77de".
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";

export type SubjectKind =
  | "game"
  | "challenge"
  | "tournament"
  | "lobby"
  | "season"
  | "leagues"
  | "ping"
  | "daily"
  | "votes"
  | "recap"
  | "streak";

export function subjectOf(kind: SubjectKind, id: string): string {
  return `${kind}:${id}`;
}

/** `subjectOf` inside a query. */
export function subjectIn(kind: SubjectKind, id: SQLWrapper): SQL {
  return sql`(${sql.raw(`'${kind}:'`)} || ${id})`;
}

export function parseSubject(subject: string): { kind: SubjectKind; id: string } {
  const [kind, id = ""] = subject.split(":");
  return { kind: kind as SubjectKind, id };
}
