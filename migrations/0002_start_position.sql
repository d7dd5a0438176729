ALTER TABLE "challenges" ADD COLUMN "start_position" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "start_position" text;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "start_position" text;