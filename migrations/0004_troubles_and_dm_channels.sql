CREATE TABLE "troubles" (
	"server_id" text NOT NULL,
	"kind" text NOT NULL,
	"channel_id" text NOT NULL,
	"at" timestamptz,
	"code" integer,
	"told" boolean DEFAULT false NOT NULL,
	CONSTRAINT "troubles_server_id_kind_channel_id_pk" PRIMARY KEY("server_id","kind","channel_id"),
	CONSTRAINT "troubles_kind" CHECK ("troubles"."kind" in ('channels', 'tournament', 'puzzle', 'board', 'text-board', 'alert', 'threads'))
);
--> statement-breakpoint
ALTER TABLE "players" ADD COLUMN "dm_channel_id" text;--> statement-breakpoint
ALTER TABLE "troubles" ADD CONSTRAINT "troubles_server_id_servers_id_fk" FOREIGN KEY ("server_id") REFERENCES "public"."servers"("id") ON DELETE cascade ON UPDATE no action;