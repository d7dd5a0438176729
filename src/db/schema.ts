export * from "./schema/challenges.js";
export { BOARD_STYLES } from "./schema/columns.js";

export * from "./schema/daily.js";
export * from "./schema/games.js";
export * from "./schema/messages.js";
export * from "./schema/milestones.js";
export * from "./schema/notices.js";
export * from "./schema/players.js";
export * from "./schema/programmes.js";
export * from "./schema/ratings.js";
export * from "./schema/reviews.js";
export * from "./schema/roles.js";
export * from "./schema/servers.js";
export * from "./schema/streaks.js";
export * from "./schema/threads.js";
export * from "./schema/tournaments.js";
export * from "./schema/troubles.js";
export * from "./schema/votes.js";
