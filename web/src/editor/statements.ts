// A bar beside the statement that Ctrl-Enter would run.
import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Range } from "../server/protocol";

/** Where the server last found the statements. It also chooses the one that runs, by the same rule. */
export const setStatements = StateEffect.define<Range[]>();

const statements = StateField.define<Range[]>({
  create: () => [],
  update(ranges, { effects, changes }) {
    for (const effect of effects) if (effect.is(setStatements)) return effect.value;
    return changes.empty
      ? ranges
      : ranges.map(({ from, to }) => ({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1) }));
  },
});

const currentLine = Decoration.line({ class: "current-statement" });

const markCurrent = EditorView.decorations.compute([statements, "selection"], (state) => {
  const marks = new RangeSetBuilder<Decoration>();
  const { head, empty } = state.selection.main;
  const all = state.field(statements);
  const index = all.findLastIndex(({ from }) => from <= head);
  const isBehind =
    state.doc.lineAt(head).text.trim() && /;.*\n/s.test(state.sliceDoc(Math.min(all[index]?.to ?? head, head), head));
  const current = (index < 0 || isBehind ? all[index + 1] : undefined) ?? all[index];
  if (current && empty && all.length > 1)
    for (let line = state.doc.lineAt(current.from).number; line <= state.doc.lineAt(current.to).number; line++)
      marks.add(state.doc.line(line).from, state.doc.line(line).from, currentLine);
  return marks.finish();
});

export const currentStatement: Extension = [statements, markCurrent];
