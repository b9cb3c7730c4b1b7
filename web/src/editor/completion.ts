// Completion, which the server works out by compiling the statement.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { session } from "../server/session";

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\w.`]|\$\{/)) return null;
  const controller = new AbortController();
  context.addEventListener("abort", () => controller.abort());
  const around = { before: context.state.sliceDoc(0, context.pos), after: context.state.sliceDoc(context.pos) };
  const found = await session.call("complete", around, { signal: controller.signal }).catch(() => null);
  if (!found || !around.before.endsWith(found.typed)) return null;
  return {
    from: context.pos - found.typed.length,
    options: found.items.map((item, index) => ({
      label: item.name,
      detail: item.detail,
      info: item.documentation || undefined,
      type: item.type,
      apply: item.text,
      // The server lists the likeliest first.
      sortText: String(index).padStart(6, "0"),
      boost: item.type === "keyword" || item.type === "function" ? 0 : 50,
    })),
    // The first letter tells the server in which case to write keywords.
    validFor: (text) =>
      found.typed !== "" && text.startsWith(found.typed) && /^\w*$/.test(text.slice(found.typed.length)),
  };
}

/** At the end of a line, Enter is meant for the next one, unless a name is only begun or an item was chosen. */
function acceptByEnter(view: EditorView): boolean {
  const { state } = view;
  const { label, type } = selectedCompletion(state) ?? {};
  const typed =
    /\w*$/.exec(state.sliceDoc(Math.max(0, state.selection.main.head - 200), state.selection.main.head))?.[0] ?? "";
  const isBegun =
    type !== "keyword" &&
    type !== "function" &&
    label !== typed.toLowerCase() &&
    label?.startsWith(typed.toLowerCase());
  return Boolean(isBegun || selectedCompletionIndex(state)) && acceptCompletion(view);
}

const keys = [
  ...completionKeymap.filter(({ key }) => key !== "Enter"),
  { key: "Enter", run: acceptByEnter },
  { key: "Tab", run: acceptCompletion },
];

export const completion: Extension = [
  autocompletion({ override: [complete], defaultKeymap: false }),
  Prec.highest(keymap.of(keys)),
];
