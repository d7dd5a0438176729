-- Earlier rating changes lack the standing that they led to. Have them recomputed now, in the background, so that
-- a later void need not start from the first game.
UPDATE servers SET recompute_at = '2000-01-01T00:00:00Z' WHERE EXISTS (SELECT FROM rating_changes WHERE pool = servers.id);
