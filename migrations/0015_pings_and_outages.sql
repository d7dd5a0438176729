ALTER TABLE "outbox_notices" ADD COLUMN "caused_by" text;--> statement-breakpoint
ALTER TABLE "memberships" ADD COLUMN "down_since" timestamptz;--> statement-breakpoint
ALTER TABLE "threads" ADD COLUMN "parent_id" text;--> statement-breakpoint
CREATE INDEX "memberships_down" ON "memberships" USING btree ("down_since") WHERE "memberships"."down_since" is not null;--> statement-breakpoint
ALTER TABLE "outbox_notices" DROP COLUMN "direct";