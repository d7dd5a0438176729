ALTER TABLE "tournaments" ADD COLUMN "old_scoring_up_to" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
UPDATE "tournaments" SET "old_scoring_up_to" = "round" WHERE "format" = 'arena';
