// Completion, which the server works out by compiling the statement.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  completionStatus,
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

/**
 * At the end of a line, Enter is meant for the next one. It takes only an item that was moved to, or the rest of a
 * name where the list has every name that could stand: a table's, or one after a dot.
 */
function acceptByEnter(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const { label = "", type } = selectedCompletion(state) ?? {};
  const [, dot, typed = ""] = /(\.)?(\w*)$/.exec(state.sliceDoc(Math.max(0, head - 200), head).toLowerCase()) ?? [];
  const isBegun = (dot || type === "class") && label !== typed && label.startsWith(typed);
  return Boolean(isBegun || selectedCompletionIndex(state)) && acceptCompletion(view);
}

const keys = [
  ...completionKeymap.filter(({ key }) => key !== "Enter"),
  { key: "Enter", run: acceptByEnter },
  // A list that is on its way must not turn the key into an indentation.
  { key: "Tab", run: (view: EditorView): boolean => acceptCompletion(view) || completionStatus(view.state) !== null },
];

export const completion: Extension = [
  autocompletion({ override: [complete], defaultKeymap: false }),
  Prec.highest(keymap.of(keys)),
];
