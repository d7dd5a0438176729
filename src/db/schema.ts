export * from "./schema/boards.js";
export { BOARD_STYLES } from "./schema/columns.js";
export * from "./schema/games.js";
export * from "./schema/players.js";
export * from "./schema/ratings.js";
export * from "./schema/servers.js";
export * from "./schema/tournaments.js";
export * from "./schema/troubles.js";
