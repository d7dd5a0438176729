ALTER TABLE "tournaments" ADD COLUMN "outages" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "recalled_at" timestamptz;--> statement-breakpoint
ALTER TABLE "tournaments" ADD COLUMN "revision" text;--> statement-breakpoint
-- A league could be left with no due time. It is safe to make a tournament due early.
UPDATE "tournaments" SET "due_at" = "created_at" WHERE "due_at" IS NULL AND "state" IN ('open', 'running');--> statement-breakpoint
ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_never_stuck" CHECK ("tournaments"."due_at" is not null or "tournaments"."state" in ('finished', 'cancelled'));