-- Keeps score_bands equal to a count of the listed standings. Bands are written in order, so that
-- two statements cannot deadlock on them.
CREATE OR REPLACE FUNCTION count_score_bands() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
	came standings[];
	went standings[];
BEGIN
	IF TG_OP <> 'DELETE' THEN came := ARRAY(SELECT ROW(n.*)::standings FROM new_rows n WHERE listed); END IF;
	IF TG_OP <> 'INSERT' THEN went := ARRAY(SELECT ROW(o.*)::standings FROM old_rows o WHERE listed); END IF;
	INSERT INTO score_bands (pool, period, band, players)
	SELECT pool, period, floor(score), sum(change)
	FROM (
		SELECT pool, period, score, 1 AS change FROM unnest(came)
		UNION ALL
		SELECT pool, period, score, -1 FROM unnest(went)
	) changes
	GROUP BY 1, 2, 3 HAVING sum(change) <> 0 ORDER BY 1, 2, 3
	ON CONFLICT (pool, period, band) DO UPDATE SET players = score_bands.players + excluded.players;
	RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER standings_inserted AFTER INSERT ON standings
REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_score_bands();
--> statement-breakpoint
CREATE TRIGGER standings_updated AFTER UPDATE ON standings
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_score_bands();
--> statement-breakpoint
CREATE TRIGGER standings_deleted AFTER DELETE ON standings
REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION count_score_bands();
