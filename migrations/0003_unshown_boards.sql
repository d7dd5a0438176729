ALTER TABLE "games" DROP CONSTRAINT "games_end_reason";--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "unshown_since" timestamptz;--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_end_reason" CHECK ("games"."end_reason" in ('board', 'resignation', 'agreement', 'time', 'forfeit', 'aborted', 'idle', 'moderator', 'undelivered'));--> statement-breakpoint
-- A running game that has no board yet has been without one since it began.
UPDATE "games" SET "unshown_since" = "started_at" WHERE "deadline" IS NOT NULL AND "message_id" IS NULL;
