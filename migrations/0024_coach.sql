ALTER TABLE "games" ADD COLUMN "hinted" jsonb;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "pages_solved" jsonb DEFAULT '[]'::jsonb NOT NULL;