CREATE TABLE "kept_messages" (
	"id" text PRIMARY KEY NOT NULL,
	"subject" text NOT NULL,
	"view" text NOT NULL,
	"options" jsonb NOT NULL,
	"server_id" text,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"message_id" text,
	"viewer_id" text,
	"lane" text,
	"can_post" boolean NOT NULL,
	"can_edit" boolean NOT NULL,
	"token" text,
	"token_expires_at" timestamptz,
	"version" integer NOT NULL,
	"shown" text,
	"stale" boolean NOT NULL,
	"due_at" timestamptz,
	"quiet_until" timestamptz,
	"failures" integer NOT NULL,
	"refused" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "outbox_notices" (
	"id" text PRIMARY KEY NOT NULL,
	"subject" text NOT NULL,
	"kind" text NOT NULL,
	"player_id" text NOT NULL,
	"occasion" text NOT NULL,
	"server_id" text,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"queued_at" timestamptz NOT NULL,
	"due_at" timestamptz,
	"failing_since" timestamptz,
	"direct" text,
	"sent_at" timestamptz,
	"sent" jsonb
);
--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "paused_at" timestamptz;
--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "pause_reason" text;
--> statement-breakpoint
ALTER TABLE "outbox_notices" ADD CONSTRAINT "outbox_notices_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;
--> statement-breakpoint
CREATE INDEX "kept_messages_subject" ON "kept_messages" USING btree ("subject");
--> statement-breakpoint
CREATE INDEX "kept_messages_viewer" ON "kept_messages" USING btree ("viewer_id") WHERE "kept_messages"."viewer_id" is not null;
--> statement-breakpoint
CREATE INDEX "kept_messages_due" ON "kept_messages" USING btree ("due_at") WHERE "kept_messages"."due_at" is not null;
--> statement-breakpoint
CREATE UNIQUE INDEX "outbox_notices_once" ON "outbox_notices" USING btree ("subject","kind","player_id","occasion");
--> statement-breakpoint
CREATE INDEX "outbox_notices_player" ON "outbox_notices" USING btree ("player_id");
--> statement-breakpoint
CREATE INDEX "outbox_notices_due" ON "outbox_notices" USING btree ("due_at") WHERE "outbox_notices"."due_at" is not null;
--> statement-breakpoint
-- Each game, challenge and tournament hands the state of its message to a row of kept_messages.
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id, message_id,
	can_post, can_edit, token, token_expires_at, version, stale, due_at, failures, refused)
SELECT 'game:' || id, 'game:' || id, 'board', CASE WHEN needs_thread THEN '{"needsThread": true}' ELSE '{}' END::jsonb,
	server_id, shard_key, channel_id, message_id, can_post, can_edit OR (can_post AND retire_at IS NULL), token, token_expires_at,
	version, redraw_at IS NOT NULL OR unshown_since IS NOT NULL, least(redraw_at, retire_at), redraw_failures, false
FROM games;
--> statement-breakpoint
UPDATE games SET paused_at = unshown_since,
	pause_reason = CASE WHEN redraw_at IS NULL OR redraw_failures > 0 THEN 'unreachable' ELSE 'board' END
WHERE unshown_since IS NOT NULL;
--> statement-breakpoint
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id, message_id, viewer_id,
	can_post, can_edit, token, token_expires_at, version, stale, due_at, failures, refused)
SELECT 'challenge:' || id, 'challenge:' || id, 'challenge', '{}', server_id, shard_key, channel_id, message_id,
	CASE WHEN seek AND challenger_id NOT LIKE 'deleted-%' THEN challenger_id END,
	can_post AND NOT seek, can_post AND NOT seek, token, token_expires_at, 0, redraw_at IS NOT NULL, redraw_at, redraw_failures, false
FROM challenges;
--> statement-breakpoint
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id, message_id,
	can_post, can_edit, token, token_expires_at, version, stale, due_at, failures, refused)
SELECT 'tournament:' || id, 'tournament:' || id, 'tournament', '{}', server_id, shard_key, channel_id, message_id,
	true, true, token, token_expires_at, 0, redraw_at IS NOT NULL OR NOT can_post, redraw_at, redraw_failures, false
FROM tournaments;
--> statement-breakpoint
-- A bot that was removed from a server left the boards of the games that it aborted there to be redrawn on its return.
UPDATE kept_messages m SET stale = true
FROM games g JOIN memberships left_server ON left_server.id = g.server_id
WHERE m.id = 'game:' || g.id AND g.end_reason = 'aborted'
	AND g.ended_at BETWEEN left_server.forget_at - interval '721 hours' AND left_server.forget_at - interval '720 hours';
--> statement-breakpoint
UPDATE challenges SET can_post = true
WHERE state = 'open' AND server_id IN (SELECT id FROM memberships WHERE forget_at IS NOT NULL);
--> statement-breakpoint
UPDATE kept_messages m SET can_post = true, can_edit = true
FROM challenges c WHERE m.id = 'challenge:' || c.id AND c.can_post AND NOT c.seek AND NOT m.can_post;
--> statement-breakpoint
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id, message_id, viewer_id, lane,
	can_post, can_edit, token, token_expires_at, version, shown, stale, due_at, failures, refused)
SELECT b.id, 'game:' || g.id, CASE WHEN moved THEN 'moved-board' ELSE 'own-board' END,
	jsonb_build_object('style', style, 'language', language, 'textMode', text_mode, 'preview', preview),
	b.server_id, b.shard_key, b.channel_id, b.id, viewer_id, CASE WHEN NOT moved THEN 'private ' || b.channel_id END,
	false, moved, b.token, live_until, g.version, CASE WHEN due_at >= live_until THEN b.version::text END,
	moved OR b.version < g.version, due_at, 0, false
FROM boards b JOIN games g ON g.id = b.game_id;
--> statement-breakpoint
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id, message_id,
	can_post, can_edit, version, shown, stale, due_at, failures, refused)
SELECT CASE WHEN kind IN ('podium', 'correction') THEN kind || ':' || t.id ELSE c.id END, 'tournament:' || t.id,
	CASE WHEN kind IN ('podium', 'correction') THEN kind ELSE 'tournament-copy' END, '{}',
	c.server_id, c.shard_key, c.channel_id, c.message_id, true, true, 0, shown,
	coalesce(c.due_at, t.redraw_at) IS NOT NULL, coalesce(c.due_at, t.redraw_at), failures, false
FROM tournament_copies c JOIN tournaments t ON t.id = c.tournament_id
WHERE c.id IS DISTINCT FROM t.message_id
ON CONFLICT DO NOTHING;
--> statement-breakpoint
-- A podium whose message is unknown cannot be edited. It gets a correction, which is posted if the winner changes.
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id,
	can_post, can_edit, version, stale, due_at, failures, refused)
SELECT 'correction:' || id, 'tournament:' || id, 'correction', '{}', server_id, shard_key, channel_id,
	true, true, 0, redraw_at IS NOT NULL, redraw_at, 0, false
FROM tournaments WHERE announced AND NOT EXISTS (SELECT FROM kept_messages m WHERE m.id = 'podium:' || tournaments.id)
ON CONFLICT DO NOTHING;
--> statement-breakpoint
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id, message_id, lane,
	can_post, can_edit, version, shown, stale, due_at, quiet_until, failures, refused)
SELECT 'lobby:' || l.id || ' ' || coalesce(place ->> 'messageId', occasion), 'lobby:' || l.id,
	CASE role WHEN 'former' THEN 'former-lobby' ELSE 'lobby' END,
	jsonb_build_object('parentId', place -> 'parentId', 'welcome', coalesce(place -> 'welcome', 'false'), 'locale', locale),
	l.id, shard_key, place ->> 'channelId', place ->> 'messageId', 'lobbies', true, true, 0,
	CASE role WHEN 'posted' THEN fingerprint END, role <> 'posted' OR touched OR failures > 0,
	CASE WHEN role <> 'refused' THEN due_at END, quiet_until, failures,
	role IN ('posted', 'refused') AND place ->> 'channelId' IS NOT DISTINCT FROM refused_in
FROM lobbies l, LATERAL (
	SELECT 'posted', posted UNION ALL SELECT 'wanted', wanted UNION ALL SELECT 'former', jsonb_array_elements(former)
	UNION ALL SELECT 'refused', jsonb_build_object('channelId', refused_in)
		WHERE wanted IS NULL AND refused_in IS DISTINCT FROM posted ->> 'channelId'
) places (role, place)
WHERE place ->> 'channelId' IS NOT NULL
ON CONFLICT DO NOTHING;
--> statement-breakpoint
INSERT INTO kept_messages (id, subject, view, options, server_id, shard_key, channel_id,
	can_post, can_edit, version, stale, due_at, failures, refused)
SELECT 'season:' || id, 'season:' || id, 'season-podium', jsonb_build_object('locale', announce_in -> 'locale'),
	pool, shard_key, announce_in ->> 'channelId', true, true, 0, true, announce_at, 0, false
FROM seasons WHERE announce_in IS NOT NULL;
--> statement-breakpoint
-- A stored alert does not say whose turn it was, so it is recorded for both players, and its message only once.
INSERT INTO outbox_notices (id, subject, kind, player_id, occasion, server_id, shard_key, channel_id, queued_at, due_at, sent_at, sent)
SELECT gen_random_uuid(), 'game:' || g.id, a.kind, player_id, a.turn, server_id, shard_key, channel_id,
	started_at, started_at, started_at, CASE side WHEN 'first' THEN a.message END
FROM alerts a JOIN games g ON g.id = a.game_id, LATERAL (VALUES ('first', first_id), ('second', second_id)) sides (side, player_id)
WHERE player_id IS NOT NULL;
--> statement-breakpoint
INSERT INTO outbox_notices (id, subject, kind, player_id, occasion, server_id, shard_key, channel_id, queued_at, due_at)
SELECT gen_random_uuid(), 'game:' || id, notice ->> 'kind', player_id, version, server_id, shard_key, channel_id, notice_at, notice_at
FROM games, LATERAL (VALUES ('first', first_id), ('second', second_id)) sides (side, player_id)
WHERE notice_at IS NOT NULL AND notice IS NOT NULL AND player_id IS NOT NULL AND format IS DISTINCT FROM 'league'
	AND side IS DISTINCT FROM CASE notice ->> 'kind' WHEN 'end' THEN ended_by WHEN 'draw' THEN draw_offer_by ELSE takeback_by END;
--> statement-breakpoint
INSERT INTO outbox_notices (id, subject, kind, player_id, occasion, server_id, shard_key, channel_id, queued_at, due_at)
SELECT gen_random_uuid(), 'challenge:' || id, CASE WHEN rematch_of IS NULL THEN 'found' ELSE 'rematch' END,
	CASE WHEN rematch_of IS NULL THEN challenger_id ELSE opponent_id END, '', server_id, shard_key, channel_id, announce_at, announce_at
FROM challenges WHERE announce_at IS NOT NULL;
--> statement-breakpoint
INSERT INTO outbox_notices (id, subject, kind, player_id, occasion, server_id, shard_key, channel_id, queued_at, due_at, failing_since, direct)
SELECT gen_random_uuid(), 'tournament:' || t.id, kind, player_id, '', server_id, shard_key, channel_id, queued_at,
	coalesce(retry_at, t.notice_at, queued_at), CASE WHEN retry_at IS NOT NULL THEN queued_at END,
	CASE WHEN direct THEN 'next' WHEN retry_at IS NOT NULL THEN 'closed' END
FROM tournament_notices n JOIN tournaments t ON t.id = n.tournament_id;
--> statement-breakpoint
-- A league reminder that was being sent when the bot stopped counts as unsent.
INSERT INTO outbox_notices (id, subject, kind, player_id, occasion, server_id, shard_key, channel_id, queued_at, due_at, sent_at)
SELECT DISTINCT ON (p.id) gen_random_uuid(), 'leagues:' || p.id, 'leagues', p.id, '', server_id, shard_key, channel_id,
	started_at, started_at, CASE WHEN reminding_of IS NULL THEN reminded_at END
FROM games g, LATERAL (VALUES (first_id), (second_id)) sides (player_id) JOIN players p ON p.id = player_id
WHERE format = 'league' AND p.name IS NOT NULL AND (reminded_at IS NOT NULL OR ended_at IS NULL OR notice_at IS NOT NULL)
ORDER BY p.id, started_at DESC;
--> statement-breakpoint
UPDATE games SET alert_at = NULL WHERE ended_at IS NOT NULL AND alert_at IS NOT NULL;
--> statement-breakpoint
DROP TABLE "boards" CASCADE;
--> statement-breakpoint
DROP TABLE "tournament_copies" CASCADE;
--> statement-breakpoint
DROP TABLE "alerts" CASCADE;
--> statement-breakpoint
DROP TABLE "lobbies" CASCADE;
--> statement-breakpoint
DROP TABLE "tournament_notices" CASCADE;
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "message_id";
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "token";
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "token_expires_at";
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "version";
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "redraw_at";
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "redraw_failures";
--> statement-breakpoint
ALTER TABLE "challenges" DROP COLUMN "announce_at";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "channel_id";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "message_id";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "can_post";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "token";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "token_expires_at";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "redraw_at";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "redraw_failures";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "needs_thread";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "can_edit";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "retire_at";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "unshown_since";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "notice";
--> statement-breakpoint
ALTER TABLE "games" DROP COLUMN "notice_at";
--> statement-breakpoint
ALTER TABLE "players" DROP COLUMN "reminded_at";
--> statement-breakpoint
ALTER TABLE "players" DROP COLUMN "reminding_of";
--> statement-breakpoint
ALTER TABLE "seasons" DROP COLUMN "shard_key";
--> statement-breakpoint
ALTER TABLE "seasons" DROP COLUMN "announce_in";
--> statement-breakpoint
ALTER TABLE "seasons" DROP COLUMN "announce_at";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "message_id";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "can_post";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "token";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "token_expires_at";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "version";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "redraw_at";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "redraw_failures";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "notice_at";
--> statement-breakpoint
ALTER TABLE "tournaments" DROP COLUMN "announced";
