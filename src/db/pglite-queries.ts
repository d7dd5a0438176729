import { messages, type PGlite, protocol } from "@electric-sql/pglite";
import pg from "pg";
import utils from "pg/lib/utils.js";
import type { QueryResult, SendQuery } from "./driver.js";

const { serialize } = protocol;
/** How many prepared statements Postgres keeps. The one that has been unused longest makes room. */
const KEPT_STATEMENTS = 200;
/** Other statements are rare, and some return different columns each time, as `fetch` does. */
const WORTH_KEEPING = /^[\s(]*(select|insert|update|delete|with|begin|commit)\b/i;

interface Statement {
  /** Empty for a statement that is used once. */
  readonly name: string;
  readonly columns: readonly { readonly name: string; parse(text: string): unknown }[];
}

/**
 * Sends queries to PGlite as `pg` sends them to a server, so that both databases take and return the same values.
 * PGlite's own `query` plans every statement anew, which takes several times as long as running it.
 */
export function queriesTo(pglite: PGlite): SendQuery {
  /** The prepared statements by their text, with the most recently used last. */
  const kept = new Map<string, Statement>();
  let lastName = 0;

  const send = (...parts: Uint8Array[]): Promise<messages.BackendMessage[]> =>
    pglite.execProtocolStream(Buffer.concat([...parts, serialize.sync()]), { syncToFs: false });

  const prepare = async ({ text, types = pg.types }: pg.QueryConfig): Promise<Statement> => {
    const name = WORTH_KEEPING.test(text) ? `s${++lastName}` : "";
    const [oldest] = kept;
    if (name && oldest && kept.size >= KEPT_STATEMENTS) {
      kept.delete(oldest[0]);
      await send(serialize.close({ type: "S", name: oldest[1].name }));
    }
    const answer = await send(serialize.parse({ name, text }), serialize.describe({ type: "S", name }));
    const fields = answer.find((each) => each instanceof messages.RowDescriptionMessage)?.fields ?? [];
    return {
      name,
      columns: fields.map(({ name, dataTypeID }) => ({
        name,
        parse: types.getTypeParser(dataTypeID, "text"),
      })),
    };
  };

  return (config, values = []) =>
    pglite.runExclusive(async () => {
      if (pglite.closed) throw new Error("The embedded database is closed.");
      const statement = kept.get(config.text) ?? (await prepare(config));
      kept.delete(config.text);
      if (statement.name) kept.set(config.text, statement);
      const answer = await send(
        serialize.bind({
          statement: statement.name,
          values: values.map((value) => utils.prepareValue(value)),
        }),
        serialize.execute(),
      );
      return resultOf(answer, statement, "rowMode" in config && config.rowMode === "array");
    });
}

function resultOf(
  answer: readonly messages.BackendMessage[],
  { columns }: Statement,
  asArrays: boolean,
): QueryResult {
  const rows = answer
    .filter((each) => each instanceof messages.DataRowMessage)
    .map(({ fields }) => {
      const values = fields.map((text, index) => (text === null ? null : columns[index]?.parse(text)));
      return asArrays ? values : Object.fromEntries(columns.map(({ name }, index) => [name, values[index]]));
    });
  // A command that counts rows ends its tag with their number, as in "UPDATE 3".
  const count = answer.find((each) => each instanceof messages.CommandCompleteMessage)?.text.match(/\d+$/);
  return { rows, rowCount: count ? Number(count[0]) : null };
}
