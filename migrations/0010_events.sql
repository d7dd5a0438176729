CREATE TABLE "tournament_copies" (
	"id" text PRIMARY KEY NOT NULL,
	"tournament_id" text NOT NULL,
	"kind" text NOT NULL,
	"server_id" text,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"message_id" text,
	"shown" text,
	"due_at" timestamptz,
	"failures" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tournament_notices" (
	"tournament_id" text NOT NULL,
	"player_id" text NOT NULL,
	"kind" text NOT NULL,
	"occasion" text NOT NULL,
	"queued_at" timestamptz NOT NULL,
	"direct" boolean DEFAULT false NOT NULL,
	"retry_at" timestamptz,
	CONSTRAINT "tournament_notices_tournament_id_player_id_kind_pk" PRIMARY KEY("tournament_id","player_id","kind")
);
--> statement-breakpoint
CREATE TABLE "threads" (
	"id" text PRIMARY KEY NOT NULL,
	"game_id" text NOT NULL,
	"shard_key" bigint NOT NULL,
	"rename_at" timestamptz,
	"failures" integer DEFAULT 0 NOT NULL,
	"reopened" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
ALTER TABLE "games" DROP CONSTRAINT "games_end_reason";--> statement-breakpoint
ALTER TABLE "games" DROP CONSTRAINT "games_decided";--> statement-breakpoint
ALTER TABLE "tournaments" DROP CONSTRAINT "tournaments_format";--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "format" text;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "time_zone" text;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "reminded_at" timestamptz;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "reminding_of" text;--> statement-breakpoint
ALTER TABLE "entrants" ADD COLUMN "status" text DEFAULT 'playing' NOT NULL;--> statement-breakpoint
ALTER TABLE "entrants" ADD COLUMN "status_at" timestamptz;--> statement-breakpoint
ALTER TABLE "entrants" ADD COLUMN "late" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "entrants" ADD COLUMN "answered_at" timestamptz;--> statement-breakpoint
ALTER TABLE "entrants" ADD COLUMN "place" integer;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "description" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "home_channel_id" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "asked_rounds" integer;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "time_zone" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "remind_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "expires_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "hold_reason" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "cancel_reason" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "weekly" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "weekly_from" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "idle_weeks" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "next_id" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "series_end" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "notice_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "length_ms" bigint;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "started_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "ends_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "next_round_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "roll_call_ends_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "ended_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournament_copies" ADD CONSTRAINT "tournament_copies_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tournament_notices" ADD CONSTRAINT "tournament_notices_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tournament_notices" ADD CONSTRAINT "tournament_notices_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "threads" ADD CONSTRAINT "threads_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "tournament_copies_tournament" ON "tournament_copies" USING btree ("tournament_id");--> statement-breakpoint
CREATE INDEX "tournament_copies_due" ON "tournament_copies" USING btree ("due_at") WHERE "tournament_copies"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "tournament_notices_player" ON "tournament_notices" USING btree ("player_id");--> statement-breakpoint
CREATE INDEX "threads_game" ON "threads" USING btree ("game_id");--> statement-breakpoint
CREATE INDEX "threads_rename_due" ON "threads" USING btree ("rename_at") WHERE "threads"."rename_at" is not null;--> statement-breakpoint
CREATE INDEX "tournaments_notice_due" ON "tournaments" USING btree ("notice_at") WHERE "tournaments"."notice_at" is not null;--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_end_reason" CHECK ("games"."end_reason" in ('board', 'resignation', 'agreement', 'time', 'forfeit', 'adjudicated', 'aborted', 'idle', 'moderator', 'undelivered', 'unbegun'));--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_decided" CHECK (("games"."outcome" is not null) = ("games"."end_reason" in ('board', 'resignation', 'agreement', 'time', 'forfeit', 'adjudicated') is true));--> statement-breakpoint
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_status" CHECK ("entrants"."status" in ('playing', 'paused', 'absent', 'withdrawn', 'removed', 'excluded'));--> statement-breakpoint
ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_format" CHECK ("tournaments"."format" in ('swiss', 'round-robin', 'arena', 'league'));--> statement-breakpoint
UPDATE "entrants" SET "status" = 'withdrawn' WHERE "withdrawn";--> statement-breakpoint
ALTER TABLE "entrants" DROP COLUMN "withdrawn";--> statement-breakpoint
-- The next step of a finished tournament records its places.
UPDATE "tournaments" SET "due_at" = "created_at" WHERE "state" = 'finished';
--> statement-breakpoint
UPDATE "tournaments" SET "asked_rounds" = "rounds" WHERE "state" = 'open';--> statement-breakpoint
UPDATE "tournaments" SET "expires_at" = "due_at" WHERE "state" = 'open' AND "starts_at" IS NULL;--> statement-breakpoint
UPDATE "tournaments" SET "remind_at" = "starts_at" - interval '10 minutes', "due_at" = "starts_at" - interval '10 minutes' WHERE "state" = 'open' AND "starts_at" IS NOT NULL;
--> statement-breakpoint
-- Which channels are a game's thread was not recorded. Discord is asked before one is renamed.
INSERT INTO "threads" ("id", "game_id", "shard_key") SELECT DISTINCT ON ("channel_id") "channel_id", "id", "shard_key" FROM "games" WHERE "server_id" IS NOT NULL AND "shared" ORDER BY "channel_id", "started_at", "id";
