// The text editor.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import type { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import type { Range } from "../server/protocol";
import { showNotice } from "../widgets/notice";
import { recall, remember } from "../widgets/storage";
import { Checker } from "./checker";
import { completion } from "./completion";
import { byteLength, Excerpt } from "./excerpt";
import { hiveql } from "./language";
import { currentStatement } from "./statements";

/** What is to be run: the whole of the excerpt, or its statement at an offset. */
export interface Choice {
  excerpt: Excerpt;
  at?: number;
}

export class Editor {
  readonly checker: Checker;
  onSelect: (hasSelection: boolean) => void = () => {};
  readonly #view: EditorView;
  readonly #followed = new Set<WeakRef<Excerpt>>();
  #isSaved = true;
  #lastNamed: EditorState | undefined;

  constructor(parent: HTMLElement) {
    this.#view = new EditorView({
      parent,
      doc: recall<string>("text") ?? "",
      extensions: [
        EditorView.cspNonce.of(document.querySelector("script")?.nonce ?? ""),
        EditorView.contentAttributes.of({
          "aria-label": "HiveQL",
          "aria-description": "Escape and then Tab leaves the editor",
          tabindex: "0",
        }),
        EditorView.updateListener.of((update) => this.#changed(update)),
        lintGutter(),
        lineNumbers(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        highlightSelectionMatches(),
        history(),
        bracketMatching(),
        closeBrackets(),
        placeholder("SELECT …"),
        hiveql,
        completion,
        currentStatement,
        // Else the space after a Tab would press Run. Escape and then Tab leaves the editor.
        keymap.of([indentWithTab]),
        // Ctrl-Enter is the page's.
        keymap.of(
          [...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap].filter(
            ({ key }) => key !== "Mod-Enter",
          ),
        ),
      ],
    });
    this.checker = new Checker(this.#view, (excerpt) => this.#follow(excerpt));
    this.checker.checkSoon();
    addEventListener("beforeunload", (event) => this.#isSaved || event.preventDefault());
    this.#view.dispatch({
      selection: { anchor: Math.min(recall<number>("cursor") ?? 0, this.#view.state.doc.length) },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  all(): Choice {
    return { excerpt: this.#follow(new Excerpt(this.#view.state.doc)) };
  }

  /** The selection, or else the statement at the cursor. */
  current(): Choice {
    const { state } = this.#view;
    const { from, to, empty } = state.selection.main;
    return empty
      ? { ...this.all(), at: byteLength(state.sliceDoc(0, from)) }
      : { excerpt: this.#follow(new Excerpt(state.doc, from, to)) };
  }

  select({ from, to }: Range): void {
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }

  /** One that follows another is the next of a list. */
  insertName(name: string): void {
    const { state } = this.#view;
    const { from } = state.selection.main;
    const before = state.sliceDoc(Math.max(0, from - 1), from);
    const separator =
      state.doc === this.#lastNamed?.doc && from === this.#lastNamed.selection.main.head
        ? ", "
        : /[^\s.(]/.test(before)
          ? " "
          : "";
    this.#view.dispatch(state.replaceSelection(separator + name), { scrollIntoView: true });
    this.#lastNamed = this.#view.state;
    this.#view.focus();
  }

  /** Adds statements after those that there are, and selects them. */
  append(sql: string): void {
    const old = this.#view.state.doc.toString().trimEnd();
    const lastLine = old.slice(old.lastIndexOf("\n") + 1);
    const closing = !old || old.endsWith(";") ? "" : lastLine.includes("--") ? "\n;" : ";";
    const before = old ? `${closing}\n\n` : "";
    this.#view.dispatch({ changes: { from: old.length, to: this.#view.state.doc.length, insert: before + sql } });
    this.select({ from: old.length + before.length, to: this.#view.state.doc.length });
  }

  #follow(excerpt: Excerpt): Excerpt {
    this.#followed.add(new WeakRef(excerpt));
    return excerpt;
  }

  #changed({ docChanged, selectionSet, changes, state }: ViewUpdate): void {
    if (docChanged || selectionSet) {
      remember("cursor", state.selection.main.head);
      this.onSelect(!state.selection.main.empty);
    }
    if (!docChanged) return;
    for (const reference of this.#followed) {
      const excerpt = reference.deref();
      if (excerpt) excerpt.changes = excerpt.changes.compose(changes);
      else this.#followed.delete(reference);
    }
    this.checker.textChanged();
    const wasSaved = this.#isSaved;
    this.#isSaved = remember("text", state.doc.toString());
    if (wasSaved && !this.#isSaved)
      showNotice("The text is too long for the browser to keep, so it will not survive a reload.");
  }
}
