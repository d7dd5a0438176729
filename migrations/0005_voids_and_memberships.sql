CREATE TABLE "identifies" (
	"bucket" integer PRIMARY KEY NOT NULL,
	"at" timestamptz NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memberships" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"bot_id" text NOT NULL,
	"forget_at" timestamptz
);
--> statement-breakpoint
DROP INDEX "rating_changes_ladder";--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "deviation" double precision;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "volatility" double precision;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "won" integer;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "drawn" integer;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "lost" integer;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "streak" integer;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "best_streak" integer;--> statement-breakpoint
ALTER TABLE "moderation_log" ADD COLUMN "unfinished" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "recompute_at" timestamptz;--> statement-breakpoint
CREATE INDEX "memberships_forget_due" ON "memberships" USING btree ("forget_at") WHERE "memberships"."forget_at" is not null;--> statement-breakpoint
CREATE INDEX "games_running" ON "games" USING btree ("server_id") WHERE "games"."ended_at" is null;--> statement-breakpoint
CREATE INDEX "games_voidable" ON "games" USING btree ("server_id","started_at") WHERE "games"."stakes" = 'rated' and "games"."outcome" is not null;--> statement-breakpoint
CREATE INDEX "games_voidable_first" ON "games" USING btree ("server_id","first_id","started_at") WHERE "games"."stakes" = 'rated' and "games"."outcome" is not null;--> statement-breakpoint
CREATE INDEX "games_voidable_second" ON "games" USING btree ("server_id","second_id","started_at") WHERE "games"."stakes" = 'rated' and "games"."outcome" is not null;--> statement-breakpoint
CREATE INDEX "rating_changes_stale" ON "rating_changes" USING btree ("pool","id") WHERE "rating_changes"."deviation" is null;--> statement-breakpoint
CREATE INDEX "moderation_log_unfinished" ON "moderation_log" USING btree ("server_id") WHERE "moderation_log"."unfinished";--> statement-breakpoint
CREATE INDEX "servers_recompute_due" ON "servers" USING btree ("recompute_at") WHERE "servers"."recompute_at" is not null;--> statement-breakpoint
CREATE INDEX "rating_changes_ladder" ON "rating_changes" USING btree ("pool","period","id");