ALTER TABLE "servers" ALTER COLUMN "dealt" DROP DEFAULT;--> statement-breakpoint
ALTER TABLE "servers" ALTER COLUMN "dealt" DROP NOT NULL;--> statement-breakpoint
UPDATE "servers" SET "dealt" = NULL WHERE NOT "dealt" AND "rules" = '{"seeds":4,"capture":"standard","ending":"either-empty","leftovers":"owner","opening":"free","finish":"majority"}';
