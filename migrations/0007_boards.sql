CREATE TABLE "boards" (
	"id" text PRIMARY KEY NOT NULL,
	"game_id" text NOT NULL,
	"viewer_id" text,
	"server_id" text,
	"channel_id" text NOT NULL,
	"shard_key" bigint NOT NULL,
	"style" text NOT NULL,
	"language" text NOT NULL,
	"text_mode" boolean NOT NULL,
	"preview" jsonb,
	"moved" boolean DEFAULT false NOT NULL,
	"version" integer NOT NULL,
	"token" text,
	"live_until" timestamptz NOT NULL,
	"due_at" timestamptz NOT NULL,
	CONSTRAINT "boards_style" CHECK ("boards"."style" in ('grid', 'compact', 'upright', 'picture'))
);
--> statement-breakpoint
ALTER TABLE "troubles" DROP CONSTRAINT "troubles_kind";--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "can_edit" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "retire_at" timestamptz;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "takeback_by" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "takeback_step" integer;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "hint" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "notice" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "notice_at" timestamptz;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "ended_by" text;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "username" text;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "board_style" text;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "confirm_moves" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "game_numbers" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "board_style" text DEFAULT 'grid' NOT NULL;--> statement-breakpoint
ALTER TABLE "boards" ADD CONSTRAINT "boards_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "boards_game" ON "boards" USING btree ("game_id");--> statement-breakpoint
CREATE INDEX "boards_viewer" ON "boards" USING btree ("viewer_id");--> statement-breakpoint
CREATE INDEX "boards_due" ON "boards" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "games_notice_due" ON "games" USING btree ("notice_at") WHERE "games"."notice_at" is not null;--> statement-breakpoint
CREATE INDEX "games_retire_due" ON "games" USING btree ("retire_at") WHERE "games"."retire_at" is not null;--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_takeback" CHECK ("games"."takeback_by" in ('first', 'second'));--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_ended_by" CHECK ("games"."ended_by" in ('first', 'second'));--> statement-breakpoint
ALTER TABLE "players" ADD CONSTRAINT "players_board_style" CHECK ("players"."board_style" in ('grid', 'compact', 'upright', 'picture'));--> statement-breakpoint
ALTER TABLE "servers" ADD CONSTRAINT "servers_board_style" CHECK ("servers"."board_style" in ('grid', 'compact', 'upright', 'picture'));--> statement-breakpoint
DELETE FROM "troubles" WHERE "kind" = 'text-board';--> statement-breakpoint
ALTER TABLE "troubles" ADD CONSTRAINT "troubles_kind" CHECK ("troubles"."kind" in ('channels', 'tournament', 'puzzle', 'board', 'alert', 'picture', 'threads'));