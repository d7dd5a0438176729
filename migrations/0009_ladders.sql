-- Keeps score_bands equal to a count of the ranked standings, with the established ones above the rest.
-- Bands are written in order, so that two statements cannot deadlock on them.
CREATE OR REPLACE FUNCTION count_score_bands() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
	came standings[];
	went standings[];
BEGIN
	IF TG_OP <> 'DELETE' THEN
		came := ARRAY(SELECT ROW(n.*)::standings FROM new_rows n WHERE listed AND NOT idle AND NOT barred);
	END IF;
	IF TG_OP <> 'INSERT' THEN
		went := ARRAY(SELECT ROW(o.*)::standings FROM old_rows o WHERE listed AND NOT idle AND NOT barred);
	END IF;
	INSERT INTO score_bands (pool, period, band, players)
	SELECT pool, period, floor(score) + 1000000 * established::int, sum(change)
	FROM (
		SELECT pool, period, score, established, 1 AS change FROM unnest(came)
		UNION ALL
		SELECT pool, period, score, established, -1 FROM unnest(went)
	) changes
	GROUP BY 1, 2, 3 HAVING sum(change) <> 0 ORDER BY 1, 2, 3
	ON CONFLICT (pool, period, band) DO UPDATE SET players = score_bands.players + excluded.players;
	RETURN NULL;
END $$;
--> statement-breakpoint
-- A season ended when the next was started. If that record has been deleted, its last game has to do.
INSERT INTO seasons (id, pool, period, number, ended_at, shard_key)
SELECT servers.id || '-' || number, servers.id, 'season-' || number, number,
	coalesce(
		(SELECT max(at) FROM moderation_log WHERE server_id = servers.id AND action = 'season' AND detail = (number + 1)::text),
		(SELECT max(at) FROM rating_changes WHERE pool = servers.id AND period = 'season-' || number),
		now()),
	shard_key
FROM servers, generate_series(1, season - 1) number;
--> statement-breakpoint
-- A finished season's ratings are taken as at its end, and nobody leaves its table. The others are taken as at
-- their last result, and the bot then ages those that are due. The numbers are those of src/rating/glicko.ts.
UPDATE standings SET (established, age_at) = (
	SELECT provisional_at > coalesce(ended_at, played_at),
		CASE WHEN ended_at IS NULL THEN least(nullif(provisional_at, played_at), played_at + interval '2160 hours') END
	FROM (SELECT
		played_at + interval '1 millisecond'
			* ceil(greatest(0, 110 ^ 2 - deviation ^ 2) / (volatility * 173.7178) ^ 2 / 0.21436 * 86400000) AS provisional_at,
		(SELECT ended_at FROM seasons WHERE (pool, period) = (standings.pool, standings.period)) AS ended_at) times)
WHERE period LIKE 'season-%' OR period = 'puzzles';
--> statement-breakpoint
UPDATE standings SET barred = true FROM bars
WHERE (player_id, pool) = (user_id, server_id)
	AND NOT EXISTS (SELECT FROM seasons WHERE (pool, period) = (standings.pool, standings.period));
