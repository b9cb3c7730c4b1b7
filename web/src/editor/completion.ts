// Completion, which the server works out by compiling the statement.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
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

export const completion: Extension = [
  autocompletion({ override: [complete] }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
