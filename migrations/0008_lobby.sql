CREATE TABLE "lobbies" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"locale" text NOT NULL,
	"posted" jsonb,
	"wanted" jsonb,
	"occasion" text NOT NULL,
	"former" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"fingerprint" text,
	"touched" boolean DEFAULT true NOT NULL,
	"quiet_until" timestamptz NOT NULL,
	"due_at" timestamptz,
	"failures" integer DEFAULT 0 NOT NULL,
	"refused_in" text
);
--> statement-breakpoint
CREATE TABLE "departures" (
	"id" text PRIMARY KEY NOT NULL,
	"fingerprint" text NOT NULL,
	"forget_at" timestamptz NOT NULL
);
--> statement-breakpoint
CREATE TABLE "seasons" (
	"id" text PRIMARY KEY NOT NULL,
	"pool" text NOT NULL,
	"period" text NOT NULL,
	"number" integer NOT NULL,
	"ended_at" timestamptz NOT NULL,
	"shard_key" bigint NOT NULL,
	"announce_in" jsonb,
	"announce_at" timestamptz
);
--> statement-breakpoint
CREATE TABLE "role_grants" (
	"server_id" text NOT NULL,
	"role_id" text NOT NULL,
	"user_id" text NOT NULL,
	"state" text NOT NULL,
	"at" timestamptz NOT NULL,
	CONSTRAINT "role_grants_server_id_role_id_user_id_pk" PRIMARY KEY("server_id","role_id","user_id"),
	CONSTRAINT "role_grants_state" CHECK ("role_grants"."state" in ('giving', 'given', 'theirs', 'absent'))
);
--> statement-breakpoint
CREATE TABLE "role_setups" (
	"id" text PRIMARY KEY NOT NULL,
	"shard_key" bigint NOT NULL,
	"earned" jsonb DEFAULT '{}'::jsonb NOT NULL,
	"changed_at" timestamptz NOT NULL,
	"checked_at" timestamptz,
	"due_at" timestamptz
);
--> statement-breakpoint
ALTER TABLE "challenges" DROP CONSTRAINT "challenges_state";--> statement-breakpoint
ALTER TABLE "troubles" DROP CONSTRAINT "troubles_kind";--> statement-breakpoint
DROP INDEX "standings_order";--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "match_length" integer;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "series" jsonb;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "rated_games" integer;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "seek" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "own_locale" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "pairing_key" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "rating" real;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "anywhere_rating" real;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "game_id" text;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "search_at" timestamptz;--> statement-breakpoint
ALTER TABLE "challenges" ADD COLUMN "announce_at" timestamptz;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "shared" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "origins" jsonb;--> statement-breakpoint
ALTER TABLE "games" ADD COLUMN "series" jsonb;--> statement-breakpoint
ALTER TABLE "blocks" ADD COLUMN "stranger" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "no_shows" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "established" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "idle" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "barred" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "standings" ADD COLUMN "age_at" timestamptz;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "clock" jsonb;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "anywhere" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "seek_role_id" text;--> statement-breakpoint
ALTER TABLE "servers" ADD COLUMN "seek_pinged_at" timestamptz;--> statement-breakpoint
ALTER TABLE "departures" ADD CONSTRAINT "departures_id_players_id_fk" FOREIGN KEY ("id") REFERENCES "public"."players"("id") ON DELETE no action ON UPDATE cascade;--> statement-breakpoint
ALTER TABLE "role_grants" ADD CONSTRAINT "role_grants_server_id_role_setups_id_fk" FOREIGN KEY ("server_id") REFERENCES "public"."role_setups"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "lobbies_due" ON "lobbies" USING btree ("due_at") WHERE "lobbies"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "departures_fingerprint" ON "departures" USING btree ("fingerprint");--> statement-breakpoint
CREATE INDEX "departures_forget_due" ON "departures" USING btree ("forget_at") WHERE "departures"."forget_at" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "seasons_ladder" ON "seasons" USING btree ("pool","period");--> statement-breakpoint
CREATE INDEX "seasons_announce_due" ON "seasons" USING btree ("announce_at") WHERE "seasons"."announce_at" is not null;--> statement-breakpoint
CREATE INDEX "role_grants_user" ON "role_grants" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "role_setups_due" ON "role_setups" USING btree ("due_at") WHERE "role_setups"."due_at" is not null;--> statement-breakpoint
CREATE INDEX "challenges_pairing" ON "challenges" USING btree ("pairing_key","rating","created_at") WHERE "challenges"."state" = 'open' and "challenges"."pairing_key" is not null;--> statement-breakpoint
CREATE INDEX "challenges_anywhere" ON "challenges" USING btree ("clock_ms","anywhere_rating","created_at") WHERE "challenges"."state" = 'open' and "challenges"."anywhere_rating" is not null;--> statement-breakpoint
CREATE INDEX "challenges_waiting" ON "challenges" USING btree ("server_id","created_at") WHERE "challenges"."state" = 'open' and "challenges"."opponent_id" is null;--> statement-breakpoint
CREATE INDEX "challenges_search_due" ON "challenges" USING btree ("search_at") WHERE "challenges"."search_at" is not null;--> statement-breakpoint
CREATE INDEX "challenges_announce_due" ON "challenges" USING btree ("announce_at") WHERE "challenges"."announce_at" is not null;--> statement-breakpoint
CREATE INDEX "games_finished" ON "games" USING btree ("server_id","ended_at") WHERE "games"."outcome" is not null;--> statement-breakpoint
CREATE INDEX "games_series" ON "games" USING btree (("series" ->> 'id')) WHERE "games"."series" is not null;--> statement-breakpoint
CREATE INDEX "standings_age_due" ON "standings" USING btree ("age_at") WHERE "standings"."age_at" is not null;--> statement-breakpoint
CREATE INDEX "standings_order" ON "standings" USING btree ("pool","period","established","score","player_id") WHERE "standings"."listed" and not "standings"."idle" and not "standings"."barred";--> statement-breakpoint
ALTER TABLE "challenges" ADD CONSTRAINT "challenges_state" CHECK ("challenges"."state" in ('open', 'accepted', 'declined', 'cancelled', 'withdrawn', 'expired'));--> statement-breakpoint
ALTER TABLE "troubles" ADD CONSTRAINT "troubles_kind" CHECK ("troubles"."kind" in ('channels', 'tournament', 'puzzle', 'board', 'alert', 'picture', 'threads', 'roles'));