ALTER TABLE "challenges" DROP CONSTRAINT "challenges_state";--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "parent_id" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_state" CHECK ("challenges"."state" in ('open', 'accepted', 'declined', 'cancelled', 'withdrawn', 'expired', 'barred', 'disallowed'));