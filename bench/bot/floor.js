// The baseline, or "floor": the least that any bot could do for a move. That is one committed UPDATE and
// one response, through discord.js. It is plain JavaScript, so that no TypeScript loader slows it.
import { Client, Events } from "discord.js";
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 });
await pool.query("create table if not exists floor as select generate_series(0, 999) as id, 0 as moves");
await pool.query("create unique index if not exists floor_id on floor (id)");
const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, async (interaction) => {
  const { rows } = await pool.query("update floor set moves = moves + 1 where id = $1 returning moves", [
    interaction.customId,
  ]);
  await interaction.update({ content: `Move ${rows[0].moves}` });
});
client.once(Events.ClientReady, () => console.log("The floor is ready."));
await client.login(process.env.DISCORD_TOKEN);
