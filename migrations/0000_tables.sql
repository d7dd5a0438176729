CREATE TABLE "alerts" (
	"game_id" text PRIMARY KEY NOT NULL,
	"turn" integer NOT NULL,
	"kind" text NOT NULL,
	"message" jsonb
);
--> statement-breakpoint
CREATE TABLE "challenges" (
	"id" text PRIMARY KEY NOT NULL,
	"server_id" text,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"message_id" text,
	"locale" text NOT NULL,
	"can_post" boolean NOT NULL,
	"token" text,
	"token_expires_at" timestamptz,
	"version" integer DEFAULT 0 NOT NULL,
	"redraw_at" timestamptz,
	"redraw_failures" integer DEFAULT 0 NOT NULL,
	"rules" jsonb NOT NULL,
	"clock_ms" integer NOT NULL,
	"increment_ms" integer,
	"challenger_id" text NOT NULL,
	"opponent_id" text,
	"first" text NOT NULL,
	"rated" boolean NOT NULL,
	"threaded" boolean NOT NULL,
	"rematch_of" text,
	"state" text DEFAULT 'open' NOT NULL,
	"created_at" timestamptz NOT NULL,
	"due_at" timestamptz NOT NULL,
	CONSTRAINT "challenges_rules" CHECK (("challenges"."rules" ->> 'seeds' in ('3', '4', '5', '6', '7') and "challenges"."rules" ->> 'capture' in ('standard', 'empty') and "challenges"."rules" ->> 'ending' in ('either-empty', 'no-move', 'feeding') and "challenges"."rules" ->> 'leftovers' in ('owner', 'uncounted') and "challenges"."rules" ->> 'opening' in ('free', 'pie', 'no-store', 'no-repeat') and "challenges"."rules" ->> 'finish' in ('majority', 'play-out')) is true),
	CONSTRAINT "challenges_state" CHECK ("challenges"."state" in ('open', 'accepted', 'declined', 'cancelled', 'expired')),
	CONSTRAINT "challenges_first" CHECK ("challenges"."first" in ('me', 'opponent', 'random')),
	CONSTRAINT "challenges_two_people" CHECK ("challenges"."challenger_id" <> "challenges"."opponent_id")
);
--> statement-breakpoint
CREATE TABLE "games" (
	"id" text PRIMARY KEY NOT NULL,
	"server_id" text,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"message_id" text,
	"locale" text NOT NULL,
	"can_post" boolean NOT NULL,
	"token" text,
	"token_expires_at" timestamptz,
	"version" integer DEFAULT 0 NOT NULL,
	"redraw_at" timestamptz,
	"redraw_failures" integer DEFAULT 0 NOT NULL,
	"rules" jsonb NOT NULL,
	"clock_ms" integer NOT NULL,
	"increment_ms" integer,
	"needs_thread" boolean DEFAULT false NOT NULL,
	"first_id" text,
	"second_id" text,
	"level" integer,
	"aided" boolean DEFAULT false NOT NULL,
	"stakes" text NOT NULL,
	"tournament_id" text,
	"round" integer,
	"moves" text DEFAULT '' NOT NULL,
	"step" integer DEFAULT 0 NOT NULL,
	"draw_offer_by" text,
	"first_ms" integer NOT NULL,
	"second_ms" integer NOT NULL,
	"started_at" timestamptz NOT NULL,
	"turn_started_at" timestamptz NOT NULL,
	"deadline" timestamptz,
	"alert_at" timestamptz,
	"think_at" timestamptz,
	"ended_at" timestamptz,
	"end_reason" text,
	"outcome" text,
	CONSTRAINT "games_rules" CHECK (("games"."rules" ->> 'seeds' in ('3', '4', '5', '6', '7') and "games"."rules" ->> 'capture' in ('standard', 'empty') and "games"."rules" ->> 'ending' in ('either-empty', 'no-move', 'feeding') and "games"."rules" ->> 'leftovers' in ('owner', 'uncounted') and "games"."rules" ->> 'opening' in ('free', 'pie', 'no-store', 'no-repeat') and "games"."rules" ->> 'finish' in ('majority', 'play-out')) is true),
	CONSTRAINT "games_moves" CHECK ("games"."moves" ~ '^[A-Fa-f*]*$' and "games"."step" >= length("games"."moves")),
	CONSTRAINT "games_two_people" CHECK ("games"."first_id" <> "games"."second_id"),
	CONSTRAINT "games_two_players" CHECK (num_nonnulls("games"."first_id", "games"."second_id", "games"."level") = 2),
	CONSTRAINT "games_computer_unrated" CHECK ("games"."level" is null or "games"."stakes" = 'casual'),
	CONSTRAINT "games_stakes" CHECK ("games"."stakes" in ('rated', 'casual', 'pair-cap', 'barred', 'voided')),
	CONSTRAINT "games_draw_offer" CHECK ("games"."draw_offer_by" in ('first', 'second')),
	CONSTRAINT "games_end_reason" CHECK ("games"."end_reason" in ('board', 'resignation', 'agreement', 'time', 'forfeit', 'aborted', 'idle', 'moderator')),
	CONSTRAINT "games_outcome" CHECK ("games"."outcome" in ('first', 'second', 'draw')),
	CONSTRAINT "games_ended" CHECK (("games"."ended_at" is null) = ("games"."end_reason" is null)),
	CONSTRAINT "games_decided" CHECK (("games"."outcome" is not null) = ("games"."end_reason" in ('board', 'resignation', 'agreement', 'time', 'forfeit') is true)),
	CONSTRAINT "games_never_stuck" CHECK (num_nonnulls("games"."deadline", "games"."think_at", "games"."ended_at") = 1),
	CONSTRAINT "games_round" CHECK (("games"."tournament_id" is null) = ("games"."round" is null))
);
--> statement-breakpoint
CREATE TABLE "reviews" (
	"game_id" text PRIMARY KEY NOT NULL,
	"moves" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "blocks" (
	"player_id" text NOT NULL,
	"blocked_id" text NOT NULL,
	CONSTRAINT "blocks_player_id_blocked_id_pk" PRIMARY KEY("player_id","blocked_id"),
	CONSTRAINT "blocks_another" CHECK ("blocks"."player_id" <> "blocks"."blocked_id")
);
--> statement-breakpoint
CREATE TABLE "nicknames" (
	"player_id" text NOT NULL,
	"server_id" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "nicknames_player_id_server_id_pk" PRIMARY KEY("player_id","server_id")
);
--> statement-breakpoint
CREATE TABLE "players" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text,
	"language" text,
	"text_mode" boolean DEFAULT false NOT NULL,
	"alerts" text DEFAULT 'channel' NOT NULL,
	"listed_globally" boolean DEFAULT false NOT NULL,
	"best_level" integer,
	"search_repaid_at" timestamptz,
	CONSTRAINT "players_alerts" CHECK ("players"."alerts" in ('channel', 'dm', 'none'))
);
--> statement-breakpoint
CREATE TABLE "puzzle_attempts" (
	"player_id" text NOT NULL,
	"puzzle_id" text NOT NULL,
	"state" text NOT NULL,
	"step" integer DEFAULT 0 NOT NULL,
	"rating_change" integer,
	"started_at" timestamptz NOT NULL,
	CONSTRAINT "puzzle_attempts_player_id_puzzle_id_pk" PRIMARY KEY("player_id","puzzle_id"),
	CONSTRAINT "puzzle_attempts_state" CHECK ("puzzle_attempts"."state" in ('open', 'solved', 'failed'))
);
--> statement-breakpoint
CREATE TABLE "rating_changes" (
	"id" bigint PRIMARY KEY GENERATED BY DEFAULT AS IDENTITY (sequence name "rating_changes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"pool" text NOT NULL,
	"period" text NOT NULL,
	"game_id" text NOT NULL,
	"player_id" text NOT NULL,
	"result" double precision NOT NULL,
	"edge" double precision NOT NULL,
	"before" double precision NOT NULL,
	"after" double precision NOT NULL,
	"at" timestamptz NOT NULL,
	CONSTRAINT "rating_changes_result" CHECK ("rating_changes"."result" in (0, 0.5, 1))
);
--> statement-breakpoint
CREATE TABLE "score_bands" (
	"pool" text NOT NULL,
	"period" text NOT NULL,
	"band" integer NOT NULL,
	"players" integer NOT NULL,
	CONSTRAINT "score_bands_pool_period_band_pk" PRIMARY KEY("pool","period","band")
);
--> statement-breakpoint
CREATE TABLE "standings" (
	"pool" text NOT NULL,
	"period" text NOT NULL,
	"player_id" text NOT NULL,
	"score" double precision NOT NULL,
	"deviation" double precision NOT NULL,
	"volatility" double precision NOT NULL,
	"won" integer NOT NULL,
	"drawn" integer NOT NULL,
	"lost" integer NOT NULL,
	"streak" integer NOT NULL,
	"best_streak" integer NOT NULL,
	"listed" boolean NOT NULL,
	"played_at" timestamptz NOT NULL,
	CONSTRAINT "standings_player_id_pool_period_pk" PRIMARY KEY("player_id","pool","period"),
	CONSTRAINT "standings_counts" CHECK (least("standings"."won", "standings"."drawn", "standings"."lost") >= 0),
	CONSTRAINT "standings_deviation" CHECK ("standings"."deviation" between 45 and 500)
);
--> statement-breakpoint
CREATE TABLE "bars" (
	"server_id" text NOT NULL,
	"user_id" text NOT NULL,
	CONSTRAINT "bars_server_id_user_id_pk" PRIMARY KEY("server_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "moderation_log" (
	"id" bigint PRIMARY KEY GENERATED BY DEFAULT AS IDENTITY (sequence name "moderation_log_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"server_id" text NOT NULL,
	"moderator_id" text NOT NULL,
	"action" text NOT NULL,
	"player_id" text,
	"detail" text,
	"at" timestamptz NOT NULL,
	CONSTRAINT "moderation_log_action" CHECK ("moderation_log"."action" in ('end', 'void', 'void-all', 'bar', 'unbar', 'season'))
);
--> statement-breakpoint
CREATE TABLE "servers" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"language" text,
	"locale" text NOT NULL,
	"rules" jsonb DEFAULT '{"seeds":4,"capture":"standard","ending":"either-empty","leftovers":"owner","opening":"free","finish":"majority"}'::jsonb NOT NULL,
	"channel_ids" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"threads" boolean DEFAULT false NOT NULL,
	"season" integer DEFAULT 1 NOT NULL,
	"puzzle_channel_id" text,
	"puzzle_at" timestamptz,
	CONSTRAINT "servers_rules" CHECK (("servers"."rules" ->> 'seeds' in ('3', '4', '5', '6', '7') and "servers"."rules" ->> 'capture' in ('standard', 'empty') and "servers"."rules" ->> 'ending' in ('either-empty', 'no-move', 'feeding') and "servers"."rules" ->> 'leftovers' in ('owner', 'uncounted') and "servers"."rules" ->> 'opening' in ('free', 'pie', 'no-store', 'no-repeat') and "servers"."rules" ->> 'finish' in ('majority', 'play-out')) is true),
	CONSTRAINT "servers_season" CHECK ("servers"."season" >= 1)
);
--> statement-breakpoint
CREATE TABLE "shards" (
	"count" integer NOT NULL,
	"id" integer NOT NULL,
	"alive_at" timestamptz NOT NULL,
	CONSTRAINT "shards_count_id_pk" PRIMARY KEY("count","id")
);
--> statement-breakpoint
CREATE TABLE "byes" (
	"tournament_id" text NOT NULL,
	"round" integer NOT NULL,
	"player_id" text NOT NULL,
	"points" integer NOT NULL,
	CONSTRAINT "byes_tournament_id_round_player_id_pk" PRIMARY KEY("tournament_id","round","player_id")
);
--> statement-breakpoint
CREATE TABLE "entrants" (
	"tournament_id" text NOT NULL,
	"player_id" text NOT NULL,
	"seed" integer NOT NULL,
	"withdrawn" boolean DEFAULT false NOT NULL,
	CONSTRAINT "entrants_tournament_id_player_id_pk" PRIMARY KEY("tournament_id","player_id")
);
--> statement-breakpoint
CREATE TABLE "tournaments" (
	"id" text PRIMARY KEY NOT NULL,
	"server_id" text,
	"shard_key" bigint NOT NULL,
	"channel_id" text NOT NULL,
	"message_id" text,
	"locale" text NOT NULL,
	"can_post" boolean NOT NULL,
	"token" text,
	"token_expires_at" timestamptz,
	"version" integer DEFAULT 0 NOT NULL,
	"redraw_at" timestamptz,
	"redraw_failures" integer DEFAULT 0 NOT NULL,
	"rules" jsonb NOT NULL,
	"clock_ms" integer NOT NULL,
	"increment_ms" integer,
	"name" text,
	"organiser_id" text NOT NULL,
	"format" text NOT NULL,
	"twice" boolean NOT NULL,
	"rated" boolean NOT NULL,
	"threaded" boolean NOT NULL,
	"rounds" integer,
	"round" integer DEFAULT 0 NOT NULL,
	"state" text DEFAULT 'open' NOT NULL,
	"announced" boolean DEFAULT false NOT NULL,
	"created_at" timestamptz NOT NULL,
	"starts_at" timestamptz,
	"due_at" timestamptz,
	CONSTRAINT "tournaments_rules" CHECK (("tournaments"."rules" ->> 'seeds' in ('3', '4', '5', '6', '7') and "tournaments"."rules" ->> 'capture' in ('standard', 'empty') and "tournaments"."rules" ->> 'ending' in ('either-empty', 'no-move', 'feeding') and "tournaments"."rules" ->> 'leftovers' in ('owner', 'uncounted') and "tournaments"."rules" ->> 'opening' in ('free', 'pie', 'no-store', 'no-repeat') and "tournaments"."rules" ->> 'finish' in ('majority', 'play-out')) is true),
	CONSTRAINT "tournaments_format" CHECK ("tournaments"."format" in ('swiss', 'round-robin')),
	CONSTRAINT "tournaments_state" CHECK ("tournaments"."state" in ('open', 'running', 'finished', 'cancelled')),
	CONSTRAINT "tournaments_round" CHECK ("tournaments"."round" between 0 and "tournaments"."rounds")
);
--> statement-breakpoint
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_challenger_id_players_id_fk" FOREIGN KEY ("challenger_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_opponent_id_players_id_fk" FOREIGN KEY ("opponent_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_first_id_players_id_fk" FOREIGN KEY ("first_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_second_id_players_id_fk" FOREIGN KEY ("second_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "games" ADD CONSTRAINT "games_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "blocks" ADD CONSTRAINT "blocks_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "nicknames" ADD CONSTRAINT "nicknames_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "puzzle_attempts" ADD CONSTRAINT "puzzle_attempts_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD CONSTRAINT "rating_changes_game_id_games_id_fk" FOREIGN KEY ("game_id") REFERENCES "public"."games"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rating_changes" ADD CONSTRAINT "rating_changes_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "standings" ADD CONSTRAINT "standings_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "moderation_log" ADD CONSTRAINT "moderation_log_moderator_id_players_id_fk" FOREIGN KEY ("moderator_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "moderation_log" ADD CONSTRAINT "moderation_log_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "byes" ADD CONSTRAINT "byes_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "byes" ADD CONSTRAINT "byes_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_tournament_id_tournaments_id_fk" FOREIGN KEY ("tournament_id") REFERENCES "public"."tournaments"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "entrants" ADD CONSTRAINT "entrants_player_id_players_id_fk" FOREIGN KEY ("player_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "tournaments" ADD CONSTRAINT "tournaments_organiser_id_players_id_fk" FOREIGN KEY ("organiser_id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
CREATE UNIQUE INDEX "challenges_one_rematch" ON "challenges" USING btree ("rematch_of") WHERE "challenges"."state" in ('open', 'accepted');--> statement-breakpoint
CREATE INDEX "challenges_challenger" ON "challenges" USING btree ("challenger_id","created_at");--> statement-breakpoint
CREATE INDEX "challenges_opponent" ON "challenges" USING btree ("opponent_id");--> statement-breakpoint
CREATE INDEX "challenges_due" ON "challenges" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "challenges_redraw_due" ON "challenges" USING btree ("redraw_at") WHERE "challenges"."redraw_at" is not null;--> statement-breakpoint
CREATE INDEX "games_first" ON "games" USING btree ("first_id","started_at");--> statement-breakpoint
CREATE INDEX "games_second" ON "games" USING btree ("second_id","started_at");--> statement-breakpoint
CREATE UNIQUE INDEX "games_pairing" ON "games" USING btree ("tournament_id","round","first_id") WHERE "games"."tournament_id" is not null;--> statement-breakpoint
CREATE INDEX "games_deadline_due" ON "games" USING btree ("deadline") WHERE "games"."deadline" is not null;--> statement-breakpoint
CREATE INDEX "games_alert_due" ON "games" USING btree ("alert_at") WHERE "games"."alert_at" is not null;--> statement-breakpoint
CREATE INDEX "games_think_due" ON "games" USING btree ("think_at") WHERE "games"."think_at" is not null;--> statement-breakpoint
CREATE INDEX "games_redraw_due" ON "games" USING btree ("redraw_at") WHERE "games"."redraw_at" is not null;--> statement-breakpoint
CREATE INDEX "puzzle_attempts_open" ON "puzzle_attempts" USING btree ("player_id") WHERE "puzzle_attempts"."state" = 'open';--> statement-breakpoint
CREATE UNIQUE INDEX "rating_changes_once" ON "rating_changes" USING btree ("game_id","pool","player_id");--> statement-breakpoint
CREATE INDEX "rating_changes_player" ON "rating_changes" USING btree ("player_id","pool","period","id");--> statement-breakpoint
CREATE INDEX "rating_changes_ladder" ON "rating_changes" USING btree ("pool","period");--> statement-breakpoint
CREATE INDEX "standings_order" ON "standings" USING btree ("pool","period","score","player_id") WHERE "standings"."listed";--> statement-breakpoint
CREATE INDEX "moderation_log_server" ON "moderation_log" USING btree ("server_id","id");--> statement-breakpoint
CREATE INDEX "servers_puzzle_due" ON "servers" USING btree ("puzzle_at") WHERE "servers"."puzzle_at" is not null;--> statement-breakpoint
CREATE INDEX "entrants_player" ON "entrants" USING btree ("player_id");--> statement-breakpoint
CREATE INDEX "tournaments_server" ON "tournaments" USING btree ("server_id","created_at");--> statement-breakpoint
CREATE INDEX "tournaments_due" ON "tournaments" USING btree ("due_at") WHERE "tournaments"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "tournaments_redraw_due" ON "tournaments" USING btree ("redraw_at") WHERE "tournaments"."redraw_at" is not null;