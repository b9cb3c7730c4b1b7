// The list of errors, warnings and notes. A click on one goes to its place in the editor.
import { placeOf } from "./editor/checker";
import type { Editor } from "./editor/editor";
import type { Excerpt } from "./editor/excerpt";
import type { Diagnostic, Range, RunAnswer } from "./server/protocol";
import { button, byId, type Child, element, fill, hint } from "./widgets/dom";
import { abridge, countOf, formatSeconds } from "./widgets/format";

export class Messages {
  readonly #editor: Editor;
  #inEditor: Diagnostic[] = [];
  #ofRun: Diagnostic[] = [];
  readonly #editorList = element("ul", { id: "editor-messages", className: "messages" });
  readonly #runList = element("ul", { id: "run-messages", className: "messages" });
  readonly #empty = hint("No errors or warnings.");

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.checker.onFindings = (findings, excerpt) => {
      this.#inEditor = findings;
      fill(
        this.#editorList,
        findings.map((finding) => this.drawFinding(finding, excerpt)),
      );
      this.#update();
    };
    const section = (heading: string, list: HTMLElement): HTMLElement =>
      element("section", {}, element("h2", {}, heading), list);
    fill(byId("messages"), this.#empty, section("In the editor", this.#editorList), section("Last run", this.#runList));
  }

  /** Without an answer, forgets the last run. */
  showRun(excerpt: Excerpt, answer?: RunAnswer): void {
    const { results = [], diagnostics = [], log = "" } = answer ?? {};
    this.#ofRun = diagnostics;
    const done = results.map((result) => {
      const outcome = [
        result.id !== undefined && countOf(result.count, "row"),
        result.modifiedRows && `${countOf(result.modifiedRows, "row")} changed`,
        formatSeconds(result.seconds),
      ].filter(Boolean);
      return this.#drawItem(
        "done",
        excerpt,
        result,
        element("code", {}, abridge(excerpt.textOf(result))),
        element("span", "quiet", ` ${outcome.join(", ")}`),
      );
    });
    const findings = diagnostics.map((finding) => this.drawFinding(finding, excerpt));
    fill(this.#runList, findings, log && element("li", "log", element("pre", {}, log.trimEnd())), done);
    this.#update();
  }

  drawFinding(finding: Diagnostic, excerpt: Excerpt): HTMLElement {
    const { severity, message, notes, code, name } = finding;
    const lines = notes.map((note) => element("span", "note", note));
    return this.#drawItem(
      severity,
      excerpt,
      placeOf(finding),
      message,
      element("span", "quiet", ` [${code ?? name}]`),
      ...lines,
    );
  }

  #drawItem(kind: string, excerpt: Excerpt, place: Range | undefined, ...words: Child[]): HTMLElement {
    const content = [
      element("span", "kind", kind),
      element("span", "place", place && excerpt.describe(place)),
      element("span", "words", words),
    ];
    const entry = place
      ? button(content, () => this.#editor.select(excerpt.rangeOf(place)))
      : element("div", {}, content);
    return element("li", kind, entry);
  }

  #update(): void {
    this.#empty.hidden = Boolean(this.#editorList.childElementCount || this.#runList.childElementCount);
    const findings = [...this.#inEditor, ...this.#ofRun];
    const count = new Set(findings.map(({ message }) => message)).size;
    const badge = Object.assign(byId("message-count"), { textContent: String(count), hidden: !count });
    badge.classList.toggle(
      "error",
      findings.some(({ severity }) => severity === "error"),
    );
  }
}
