CREATE TABLE "lobbies" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"due_at" timestamptz
);
--> statement-breakpoint
CREATE TABLE "role_setups" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"due_at" timestamptz
);
--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "match_length" integer;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "series" jsonb;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "rated_games" integer;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "seek" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "own_locale" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "pairing_key" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "rating" real;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "anywhere_rating" real;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "game_id" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "search_at" timestamptz;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "announce_at" timestamptz;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "shared" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "origins" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "series" jsonb;--> statement-breakpoint
ALTER TABLE "blocks" ADD COLUMN "stranger" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "no_shows" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "clock" jsonb;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "anywhere" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "seek_role_id" text;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "seek_pinged_at" timestamptz;--> statement-breakpoint
CREATE INDEX "challenges_pairing" ON "challenges" USING btree ("pairing_key","rating") WHERE "challenges"."state" = 'open' and "challenges"."pairing_key" is not null;--> statement-breakpoint
CREATE INDEX "challenges_anywhere" ON "challenges" USING btree ("clock_ms","anywhere_rating") WHERE "challenges"."state" = 'open' and "challenges"."anywhere_rating" is not null;--> statement-breakpoint
CREATE INDEX "challenges_waiting" ON "challenges" USING btree ("server_id","created_at") WHERE "challenges"."state" = 'open' and "challenges"."opponent_id" is null;--> statement-breakpoint
CREATE INDEX "challenges_search_due" ON "challenges" USING btree ("search_at") WHERE "challenges"."search_at" is not null;--> statement-breakpoint
CREATE INDEX "challenges_announce_due" ON "challenges" USING btree ("announce_at") WHERE "challenges"."announce_at" is not null;