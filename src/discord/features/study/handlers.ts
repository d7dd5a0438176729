import { LEVELS, playComputer } from "../../../club/computer/computer.js";
import { finishedGame } from "../../../club/reviews/reviews.js";
import { settingsForPlay } from "../../../club/servers/servers.js";
import { decodeStudy } from "../../../club/study/code.js";
import { lookAt } from "../../../club/study/look.js";
import { askedGame, type OpenProblem, positionOrMoves } from "../../../club/study/open.js";
import { gameAt, type Study, setupFrom, studyOf, withRules, withTyped } from "../../../club/study/study.js";
import { replay } from "../../../kalah/game.js";
import { EXAMPLE_POSITION, formatPosition } from "../../../kalah/notation.js";
import { RULE_KEYS, RULE_OPTIONS } from "../../../kalah/rules.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import {
  inPlace,
  type MessageReply,
  openForm,
  privately,
  type RefusalReply,
  type Reply,
  refused,
  replyTo,
  say,
  sentence,
  shareOnce,
} from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { notationProblemView } from "../../ui/notation-problem.js";
import { privateBoard } from "../games/replies.js";
import { bottomSeat } from "../games/seats.js";
import { PRESET_OPTION } from "../terms/options.js";
import { studyView } from "./board-view.js";
import { commentView, MAX_TYPED, playOnView, sharedStudyView, studyFormView } from "./views.js";

/** With a `step`, it shows that step of the board's comment, unless there is no longer one. */
async function show(
  context: Context,
  study: Study,
  { deeper = false, step }: { deeper?: boolean; step?: number } = {},
): Promise<Reply> {
  const { club, person, place } = context;
  const look = await lookAt(club, { person, serverId: place.serverId }, study, { deeper });
  return inPlace(context, (render) =>
    step !== undefined && look.comment
      ? commentView(render, study, look.comment, step)
      : studyView(render, look),
  );
}

function problemReply(problem: OpenProblem): MessageReply | RefusalReply {
  if (problem.code === "refused") return refused(problem.refusal);
  if (problem.code === "export") return say("study.bad-export");
  if (problem.code === "half-position") return say("notation.half-position", { example: EXAMPLE_POSITION });
  if (problem.code === "which-deal") return say("study.which-deal", { even: formatPosition(problem.even) });
  return privately((render) => notationProblemView(render, problem));
}

type StudyHandler<Rest extends unknown[]> = (
  context: Context,
  study: Study,
  ...rest: Rest
) => Promise<Reply> | Reply;

/** For an action whose first field is a study's code. */
function onStudy<Rest extends unknown[]>(handler: StudyHandler<Rest>) {
  return (context: Context, code: string, ...rest: Rest): Promise<Reply> | Reply => {
    const study = decodeStudy(code);
    return study ? handler(context, study, ...rest) : say("notice.old-button");
  };
}

export const commands = {
  analyse: command(
    {
      moves: { type: "string", maxLength: MAX_TYPED },
      position: { type: "string", maxLength: MAX_TYPED, description: "option.study-position" },
      ...PRESET_OPTION,
    },
    async (context, options) => {
      const game = await askedGame(context.club, context.place.serverId, options);
      return game.ok ? show(context, studyOf(game.value, "south")) : problemReply(game.error);
    },
  ),
};

export const handlers = {
  study: onStudy((context, study) => show(context, study)),
  "study-deep": onStudy((context, study) => show(context, study, { deeper: true })),
  "study-why": onStudy((context, study, step: number) => show(context, study, { step })),
  "study-grey": () => say("notice.grey-house"),

  /** Opens a board of its own, so that the replay stays. */
  "study-game": async (context, id, made) => {
    const found = await finishedGame(context.club, id);
    if (!found.ok) return refused(found.error);
    const { game } = found.value;
    const bottom = bottomSeat(found.value, replay(game, found.value.moves.slice(0, made)), context.person.id);
    return show({ ...context, message: null }, studyOf(game, bottom, made));
  },

  "study-rule": onStudy((context, study) => {
    const [name, text] = context.values[0]?.split(".") ?? [];
    const key = RULE_KEYS.find((each) => each === name);
    const value = key && RULE_OPTIONS[key].find((each) => String(each) === text);
    return key && value ? show(context, withRules(study, { [key]: value })) : say("notice.old-button");
  }),

  "study-type": onStudy((context, study) => {
    if (!context.form) return openForm((render) => studyFormView(render, study));
    const game = positionOrMoves(study.rules, context.form.text ?? "");
    if (game.ok) return show(context, withTyped(study, game.value));
    const reply = problemReply(game.error);
    return reply.kind === "message" ? { ...reply, retype: context.form } : reply;
  }),

  // Share opens a separate preview, because the message that posts is replaced by a receipt and the board must stay.
  "study-share": onStudy((_context, study) => privately((render) => sharedStudyView(render, study, null))),

  "study-post": onStudy(async ({ club, place, person, repliesHidden }, study) => {
    if (repliesHidden) return say("notice.cannot-share");
    const view: View = (render) => sharedStudyView(render, study, person.nickname ?? person.name);
    return replyTo(await settingsForPlay(club.db, place), ({ language, boardStyle }) =>
      shareOnce(view, { language, boardStyle, locale: place.locale }, sentence("study.posted")),
    );
  }),

  /** Both the button under the board, and the menu of levels that it opens. */
  "study-play": onStudy((context, study) => {
    const level = LEVELS.find((each) => String(each) === context.values[0]);
    return level
      ? inPlace(context, (render) => playOnView(render, study, level))
      : privately((render) => playOnView(render, study, 0));
  }),

  "study-start": onStudy(async (context, study, level: number) => {
    const { club, place, person, locale, message } = context;
    const game = gameAt(study);
    const started = await playComputer(club, place, person, {
      level: LEVELS.find((each) => each === level),
      first: study.bottom === game.position.turn ? "me" : "opponent",
      // The preset keeps a server's default of a dealt start out of it.
      termsRequest: { preset: "classic", ...setupFrom(game) },
      ...{ locale, shared: false, once: true },
    });
    return replyTo(started, (record) =>
      privateBoard(context, message?.isPrivate ? "update" : "private", record),
    );
  }),
} satisfies Partial<Handlers>;
