import { type messages, type PGlite, protocol } from "@electric-sql/pglite";
import pg from "pg";
import utils from "pg/lib/utils.js";
import type { SendQuery } from "./driver.js";

const { serialize } = protocol;
/** How many prepared statements Postgres keeps. The one that has been unused longest makes room. */
const KEPT_STATEMENTS = 200;
/** Other statements have no plan to keep, or return different columns each time, as `fetch` does. */
const WORTH_KEEPING = /^[\s(]*(select|insert|update|delete|with)\b/i;

/**
 * Sends queries to PGlite as `pg` sends them to a server, so that both databases take and return the same values.
 * PGlite's own `query` plans every statement anew, which takes several times as long as running it.
 */
export function queriesTo(pglite: PGlite): SendQuery {
  /** The names of the prepared statements by their text, with the most recently used last. */
  const names = new Map<string, string>();
  let lastName = 0;

  const send = (...parts: Uint8Array[]): Promise<messages.BackendMessage[]> =>
    pglite.execProtocolStream(Buffer.concat([...parts, serialize.sync()]), { syncToFs: false });

  const prepare = async (text: string): Promise<string> => {
    let name = names.get(text);
    if (name === undefined) {
      const [oldest] = names;
      if (oldest && names.size >= KEPT_STATEMENTS) {
        names.delete(oldest[0]);
        await send(serialize.close({ type: "S", name: oldest[1] }));
      }
      name = WORTH_KEEPING.test(text) ? `s${++lastName}` : "";
      await send(serialize.parse({ name, text }));
    }
    names.delete(text);
    if (name) names.set(text, name);
    return name;
  };

  return (config, values = []) =>
    pglite.runExclusive(async () => {
      if (pglite.closed) throw new Error("The embedded database is closed.");
      const statement = await prepare(config.text);
      const answer = await send(
        serialize.bind({ statement, values: values.map((value) => utils.prepareValue(value)) }),
        serialize.describe({ type: "P" }),
        serialize.execute(),
      );
      return resultOf(answer, config);
    });
}

function resultOf(
  answer: readonly messages.BackendMessage[],
  { rowMode, types = pg.types }: pg.QueryConfig & { rowMode?: "array" },
): pg.QueryResult {
  const result = new pg.Result(rowMode ?? "", types as typeof pg.types) as ResultBuilder;
  for (const message of answer) {
    if (message.name === "rowDescription") {
      const { fields } = message as messages.RowDescriptionMessage;
      result.addFields(fields.map(({ name, dataTypeID }) => ({ name, dataTypeID })));
    } else if (message.name === "dataRow") {
      result.rows.push(result.parseRow((message as messages.DataRowMessage).fields));
    } else if (message.name === "commandComplete") result.addCommandComplete(message);
  }
  return result;
}

/** The methods with which `pg` fills a result. Its types leave them out. */
interface ResultBuilder extends pg.QueryResult {
  addFields(fields: Pick<pg.FieldDef, "name" | "dataTypeID">[]): void;
  parseRow(values: (string | null)[]): pg.QueryResultRow;
  addCommandComplete(message: messages.BackendMessage): void;
}
