import { newId } from "../../club/club.js";
import { type FormView, filledIn } from "../ui/form.js";
import { button, type View } from "../ui/message.js";
import type { Context, Typed } from "./context.js";
import { Drafts } from "./drafts.js";
import { refusalWithSteps } from "./next-step.js";
import {
  type CarryOnReply,
  inPlace,
  type LiveReply,
  type MessageReply,
  type PrivateBoardReply,
  privately,
  say,
} from "./reply.js";
import type { Request } from "./request.js";

/** A handler's reply, in the terms of what is sent to Discord. */
export interface Answer {
  readonly reply: MessageReply | LiveReply | PrivateBoardReply;
  /** Sent in place of the reply, unless it is too late for a form. */
  readonly form?: FormView;
  readonly refused?: true;
}

interface Draft {
  readonly request: Request;
  readonly form: Typed | null;
  /** What carrying on came to, so that a second tap does not do it all again. */
  outcome?: Promise<Answer>;
}

/** Runs requests so that nobody types anything twice: a refused form reopens filled in, and a question can interrupt. */
export class Answers {
  private readonly drafts = new Drafts<Draft>();

  async to(request: Request, context: Context, changes?: Typed): Promise<Answer> {
    const { drafts } = this;
    const { id } = request;
    const { form } = context;
    drafts.expire(context.club.now());
    if (id && form) drafts.drop(context, id);
    const reply = await request.run(context, changes);
    switch (reply.kind) {
      case "form": {
        if (form) throw new Error("A form cannot answer a form");
        const typed = (id && drafts.find(context, id)?.form) || {};
        return { reply: say("notice.form-late"), form: (render) => filledIn(reply.form(render), typed) };
      }
      case "refusal": {
        const shown = privately(refusalWithSteps(reply.refusal));
        // Somebody who may not open the form again gets no button for it.
        const reopens = form && (await request.run({ ...context, form: null })).kind === "form";
        return { reply: reopens ? this.reopening(request, context, shown) : shown, refused: true };
      }
      case "question": {
        const draftId = newId();
        drafts.keep(context, draftId, { request, form });
        return { reply: inPlace(context, (render) => reply.view(render, draftId)) };
      }
      case "carry-on":
        return this.carryOn(context, reply);
      case "message":
        return { reply: reply.retype ? this.reopening(request, context, reply, reply.retype) : reply };
      default:
        return { reply };
    }
  }

  /** Keeps what was typed, if the request is a form. A form cannot answer a form, so the reply gets a button for it. */
  reopening(request: Request, context: Context, reply: MessageReply, form = context.form): MessageReply {
    const { id } = request;
    if (!id || !form) return reply;
    this.drafts.keep(context, id, { request, form });
    return { ...reply, view: withButton(reply.view, id) };
  }

  forget(personId: string): void {
    this.drafts.forget(personId);
  }

  private async carryOn(
    context: Context,
    { draftId, changes, receipt, lost }: CarryOnReply,
  ): Promise<Answer> {
    // A question is private, so an answer from a public message is forged, and must not rewrite that message.
    const draft = context.message?.isPrivate ? this.drafts.find(context, draftId) : undefined;
    if (!draft) return { reply: inPlace(context, lost) };
    draft.outcome ??= this.to(draft.request, { ...context, form: draft.form, values: [] }, changes).catch(
      (error) => {
        draft.outcome = undefined;
        throw error;
      },
    );
    const answer = await draft.outcome;
    const { reply } = answer;
    // The question must not stay open: a private reply takes its place, and a post leaves a receipt there.
    const closing = reply.mode === "public" ? { receipt } : ({ mode: "update" } as const);
    return { ...answer, reply: { ...reply, ...closing } };
  }
}

function withButton(view: View, id: string): View {
  return async (render) => {
    const message = await view(render);
    const { rows = [] } = message;
    if (rows.flat().some((part) => part && "custom_id" in part && part.custom_id === id)) return message;
    return { ...message, rows: [[button(id, render.t("button.try-again"), { style: "main" })], ...rows] };
  };
}
