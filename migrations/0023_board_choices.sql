ALTER TABLE "games" ADD COLUMN "pictures" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "after_loss" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "declined" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "undone" text;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "first_clicked_at" timestamptz;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "second_clicked_at" timestamptz;