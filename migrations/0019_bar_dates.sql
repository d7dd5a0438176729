ALTER TABLE "bars" ADD COLUMN "since" timestamptz;--> statement-breakpoint
UPDATE "bars" SET "since" = (
  SELECT max(l."at") FROM "moderation_log" l
  WHERE l."server_id" = "bars"."server_id" AND l."player_id" = "bars"."user_id" AND l."action" = 'bar'
);
