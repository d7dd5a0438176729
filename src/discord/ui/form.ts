import { type APIModalInteractionResponseCallbackData, ComponentType, TextInputStyle } from "discord.js";
import type { RenderOptions } from "./render-options.js";
import { plainLabel } from "./text.js";

export interface Input {
  /** The key under which the typed text appears in `Context.form`. */
  readonly name: string;
  /** At most 45 characters. */
  readonly label: string;
  /** A hint beside the label, of at most 100 characters. */
  readonly description?: string;
  /** Shown while the input is empty. At most 100 characters. */
  readonly placeholder?: string;
  /** The input's text when the form opens. */
  readonly value?: string | null;
  readonly maxLength: number;
  /** Whether the input takes several lines. */
  readonly paragraph?: boolean;
  readonly optional?: boolean;
}

/** What Discord calls a modal. Discord applies no markdown in one, so nothing here is escaped. */
export interface Form {
  /**
   * The id, from `formatId`, of the action whose handler gets what was typed. Without `Context.form` that handler must
   * open the form, because the button that reopens a refused form has this id too.
   */
  readonly id: string;
  readonly title: string;
  /** One to five inputs. False and null entries are left out. */
  readonly inputs: readonly (Input | false | null)[];
}

export type FormView = (render: RenderOptions) => Form;

export function filledIn(form: Form, typed: Readonly<Record<string, string>>): Form {
  const inputs = form.inputs.map((input) => input && { ...input, value: typed[input.name] ?? input.value });
  return { ...form, inputs };
}

const MAX_TITLE = 45;

export function toModal({ id, title, inputs }: Form): APIModalInteractionResponseCallbackData {
  return {
    custom_id: id,
    title: plainLabel(title, MAX_TITLE),
    components: inputs
      .filter((input): input is Input => Boolean(input))
      .map(({ name, label, description, placeholder, value, maxLength, paragraph, optional }) => ({
        type: ComponentType.Label,
        label,
        description,
        component: {
          type: ComponentType.TextInput,
          custom_id: name,
          style: paragraph ? TextInputStyle.Paragraph : TextInputStyle.Short,
          required: !optional,
          // A stored text may be longer than today's limit, and must not be cut or keep the form from opening.
          max_length: Math.max(maxLength, value?.length ?? 0),
          value: value || undefined,
          placeholder,
        },
      })),
  };
}
