ALTER TABLE "reviews" ADD COLUMN "findings" jsonb;--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "searched_ms" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "shard_key" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "reviews" ADD COLUMN "deepen_at" timestamptz;--> statement-breakpoint
CREATE INDEX "reviews_deepen_due" ON "reviews" USING btree ("deepen_at") WHERE "reviews"."deepen_at" is not null;