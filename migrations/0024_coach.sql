CREATE TABLE "puzzle_ratings" (
	"puzzle_id" text PRIMARY KEY NOT NULL,
	"rating" double precision NOT NULL,
	"tries" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "hinted" jsonb;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "pages_solved" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "puzzle_attempts" ADD COLUMN "themed" boolean DEFAULT false NOT NULL;