ALTER TABLE "players" ADD COLUMN "time_zone" text;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "reminded_at" timestamptz;