CREATE TABLE "daily_attempts" (
	"player_id" text NOT NULL,
	"day" integer NOT NULL,
	"state" text NOT NULL,
	"step" integer NOT NULL,
	"misses" jsonb NOT NULL,
	"rating_change" integer,
	"shared_in" jsonb NOT NULL,
	CONSTRAINT "daily_attempts_player_id_day_pk" PRIMARY KEY("player_id","day"),
	CONSTRAINT "daily_attempts_state" CHECK ("daily_attempts"."state" in ('open', 'solved', 'failed'))
);
--> statement-breakpoint
CREATE TABLE "daily_days" (
	"server_id" text NOT NULL,
	"day" integer NOT NULL,
	"solved" boolean NOT NULL,
	CONSTRAINT "daily_days_server_id_day_pk" PRIMARY KEY("server_id","day")
);
--> statement-breakpoint
CREATE TABLE "daily_solvers" (
	"server_id" text NOT NULL,
	"day" integer NOT NULL,
	"player_id" text NOT NULL,
	"tries" integer NOT NULL,
	"at" timestamptz NOT NULL,
	CONSTRAINT "daily_solvers_server_id_day_player_id_pk" PRIMARY KEY("server_id","day","player_id")
);
--> statement-breakpoint
CREATE TABLE "comeback_checks" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"due_at" timestamptz NOT NULL
);
--> statement-breakpoint
CREATE TABLE "milestones" (
	"player_id" text NOT NULL,
	"kind" text NOT NULL,
	"game_id" text NOT NULL,
	CONSTRAINT "milestones_player_id_kind_pk" PRIMARY KEY("player_id","kind"),
	CONSTRAINT "milestones_kind" CHECK ("milestones"."kind" in ('level', 'chain', 'comeback'))
);
--> statement-breakpoint
CREATE TABLE "programmes" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"parent_id" text,
	"locale" text NOT NULL,
	"time_zone" text NOT NULL,
	"running" boolean DEFAULT true NOT NULL,
	"puzzle" boolean NOT NULL,
	"votes" boolean NOT NULL,
	"recap" boolean NOT NULL,
	"arena" boolean NOT NULL,
	"season_length" text,
	"season_ends_at" timestamptz,
	"morning_at" timestamptz,
	"evening_at" timestamptz,
	"puzzle_day" integer DEFAULT 0 NOT NULL,
	"recap_day" integer DEFAULT 0 NOT NULL,
	"arena_day" integer DEFAULT 0 NOT NULL,
	"podium_id" text,
	"active_at" timestamptz,
	"refused_since" timestamptz,
	"due_at" timestamptz
);
--> statement-breakpoint
CREATE TABLE "streaks" (
	"player_id" text PRIMARY KEY NOT NULL,
	"days" integer NOT NULL,
	"best_before" integer NOT NULL,
	"began_at" timestamptz NOT NULL,
	"solved_at" timestamptz NOT NULL,
	"due_day" integer NOT NULL,
	"time_zone" text NOT NULL,
	"shard_key" bigint NOT NULL,
	"reminder" text DEFAULT 'off' NOT NULL,
	"locale" text,
	CONSTRAINT "streaks_reminder" CHECK ("streaks"."reminder" in ('off', 'on', 'refused'))
);
--> statement-breakpoint
CREATE TABLE "vote_games" (
	"id" text PRIMARY KEY NOT NULL,
	"server_id" text NOT NULL,
	"shard_key" bigint NOT NULL,
	"level" integer NOT NULL,
	"moves" text DEFAULT '' NOT NULL,
	"best" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"turnout" integer NOT NULL,
	"solo_turns" integer DEFAULT 0 NOT NULL,
	"stopped" boolean DEFAULT false NOT NULL,
	"started_at" timestamptz NOT NULL,
	"opened_at" timestamptz,
	"due_at" timestamptz,
	"ended_at" timestamptz,
	CONSTRAINT "vote_games_moves" CHECK ("vote_games"."moves" ~ '^[A-Fa-f]*$')
);
--> statement-breakpoint
CREATE TABLE "votes" (
	"game_id" text NOT NULL,
	"step" integer NOT NULL,
	"player_id" text NOT NULL,
	"moves" text NOT NULL,
	"at" timestamptz NOT NULL,
	CONSTRAINT "votes_game_id_step_player_id_pk" PRIMARY KEY("game_id","step","player_id")
);
--> statement-breakpoint
DROP INDEX "servers_puzzle_due";--> statement-breakpoint
ALTER TABLE "moderation_log" ALTER COLUMN "moderator_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "tournaments" ALTER COLUMN "organiser_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "unnamed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_attempts" ADD CONSTRAINT "daily_attempts_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "daily_solvers" ADD CONSTRAINT "daily_solvers_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "comeback_checks" ADD CONSTRAINT "comeback_checks_id_games_id_fk" FOREIGN KEY ("id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "milestones" ADD CONSTRAINT "milestones_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "milestones" ADD CONSTRAINT "milestones_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "streaks" ADD CONSTRAINT "streaks_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "votes" ADD CONSTRAINT "votes_game_id_vote_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."vote_games"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "votes" ADD CONSTRAINT "votes_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
CREATE INDEX "daily_solvers_player" ON "daily_solvers" USING btree ("player_id");--> statement-breakpoint
CREATE INDEX "comeback_checks_due" ON "comeback_checks" USING btree ("due_at") WHERE "comeback_checks"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "programmes_due" ON "programmes" USING btree ("due_at") WHERE "programmes"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "vote_games_server" ON "vote_games" USING btree ("server_id");--> statement-breakpoint
CREATE UNIQUE INDEX "vote_games_running" ON "vote_games" USING btree ("server_id") WHERE "vote_games"."ended_at" is null;--> statement-breakpoint
CREATE INDEX "vote_games_due" ON "vote_games" USING btree ("due_at") WHERE "vote_games"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "votes_player" ON "votes" USING btree ("player_id");--> statement-breakpoint
-- The daily puzzle was posted at midnight UTC, and puzzle_at was the first post still to come, or null without the bot.
INSERT INTO "programmes" ("id", "shard_key", "channel_id", "locale", "time_zone", "puzzle", "votes", "recap", "arena", "puzzle_day", "active_at", "due_at")
SELECT "id", "shard_key", "puzzle_channel_id", "locale", 'UTC', true, false, false, false,
	coalesce(floor(extract(epoch FROM "puzzle_at") / 86400)::int - 1, 0),
	CASE WHEN "puzzle_at" IS NOT NULL THEN greatest("puzzle_at", now()) END, "puzzle_at"
FROM "servers" WHERE "puzzle_channel_id" IS NOT NULL;--> statement-breakpoint
ALTER TABLE "servers" DROP COLUMN "puzzle_channel_id";--> statement-breakpoint
ALTER TABLE "servers" DROP COLUMN "puzzle_at";