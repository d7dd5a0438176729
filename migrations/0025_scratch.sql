CREATE TABLE "programmes" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"locale" text NOT NULL,
	"time_zone" text NOT NULL,
	"puzzle" boolean NOT NULL,
	"votes" boolean NOT NULL,
	"recap" boolean NOT NULL,
	"arena" boolean NOT NULL,
	"season_ends_at" timestamptz,
	"due_at" timestamptz
);
--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "unnamed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "programmes_due" ON "programmes" USING btree ("due_at") WHERE "programmes"."due_at" is not null;