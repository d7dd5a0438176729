ALTER TABLE "rating_changes" ADD COLUMN "short" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD COLUMN "short_games" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "seasons" ADD COLUMN "ranks_everybody" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "short_games" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
-- The seasons that have finished keep their tables, podiums and champions.
UPDATE seasons SET ranks_everybody = true;
--> statement-breakpoint
-- On a running ladder, a place now needs 5 games or 5 solved puzzles, and time only makes a player idle.
-- Games that were rated before this count in full, however short they were.
UPDATE standings SET
	established = CASE WHEN period = 'puzzles' THEN won ELSE won + drawn + lost END >= 5,
	age_at = CASE WHEN NOT idle THEN played_at + interval '2160 hours' END
WHERE (period LIKE 'season-%' OR period = 'puzzles')
	AND NOT EXISTS (SELECT FROM seasons WHERE (pool, period) = (standings.pool, standings.period));
--> statement-breakpoint
-- Any score earns a place in a week or a month. Only the latest of each can still be shown.
UPDATE standings SET established = true
WHERE won + drawn > 0 AND period IN (
	(SELECT max(period) FROM standings WHERE period LIKE 'week-%'),
	(SELECT max(period) FROM standings WHERE period LIKE 'month-%'));
