import { SnowflakeUtil } from "discord.js";
import { HOUR } from "../../../club/club.js";
import { lowerBoard } from "../../../club/votes/board.js";
import { startNext } from "../../../club/votes/programme.js";
import { loadVoteGame, type VoteGame } from "../../../club/votes/record.js";
import { boardFor } from "../../../club/votes/showing.js";
import { castVote } from "../../../club/votes/voting.js";
import type { Context } from "../../interactions/context.js";
import { inPlace, privately, replyTo, say } from "../../interactions/reply.js";
import type { PermittedHandlers } from "../permitted.js";
import { ballotView, voteBoardView } from "./views.js";

/** How old a board must be to come down after a tap. Discord says only whether there is a newer message, not how many. */
export const BOARD_REST = HOUR;

/** Discord may never show a private reply to a tap far up. The tapped board then becomes a link, which the voter does see. */
async function lowerIfBuried({ club, place, message }: Context, vote: VoteGame): Promise<void> {
  if (message?.id !== vote.messageId || message.isLast || !place.hasSendPermission) return;
  if (club.now() - SnowflakeUtil.timestampFrom(message.id) >= BOARD_REST)
    await lowerBoard(club, vote.serverId, vote.id, message.id);
}

export const handlers = {
  vote: async (context, id, step, moves) => {
    const { club, person, vote } = context;
    return replyTo(await castVote(club, vote, person, { step, moves }), async (ballot) => {
      if (ballot !== "late") {
        await lowerIfBuried(context, vote);
        return inPlace(context, (render) => ballotView(render, ballot));
      }
      const board = await boardFor(club.db, (await loadVoteGame(club.db, id)) ?? vote);
      return inPlace(context, (render) => voteBoardView(render, board, `⌛ ${render.t("votes.late")}`));
    });
  },

  "vote-show": async (context) => {
    const board = await boardFor(context.club.db, context.vote);
    return inPlace(context, (render) => voteBoardView(render, board));
  },

  "vote-words": async ({ club, vote }) => {
    const board = await boardFor(club.db, vote);
    return privately((render) => voteBoardView({ ...render, textMode: true }, board));
  },

  "vote-next": async ({ club, person, vote }) =>
    replyTo(await startNext(club, vote, person.id), async (next) => {
      if ("channelId" in next) return say("votes.started", { channel: `<#${next.channelId}>` });
      const board = await boardFor(club.db, next);
      return privately((render) => voteBoardView(render, board, render.t("votes.running")));
    }),
} satisfies Partial<PermittedHandlers>;
