// Errors and warnings as one types, and those of the last run.
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Diagnostic, Range } from "../server/protocol";
import { session } from "../server/session";
import { latestOnly } from "../widgets/dom";
import { Excerpt } from "./excerpt";
import { setStatements } from "./statements";

const PAUSE_MILLISECONDS = 250;

export const placeOf = ({ from, to }: Diagnostic): Range | undefined =>
  from === undefined || to === undefined ? undefined : { from, to };

function markOf(finding: Diagnostic, excerpt: Excerpt): Mark[] {
  const { fix, severity, message, notes } = finding;
  const place = placeOf(finding);
  if (!place) return [];
  const actions = fix && [
    {
      name: `Change to ${fix.text}`,
      apply: (view: EditorView) => view.dispatch({ changes: { ...excerpt.rangeOf(fix), insert: fix.text } }),
    },
  ];
  return [{ ...excerpt.rangeOf(place), severity, message: [message, ...notes].join("\n"), actions }];
}

export class Checker {
  onFindings: (findings: Diagnostic[], excerpt: Excerpt) => void = () => {};
  readonly #view: EditorView;
  readonly #follow: (excerpt: Excerpt) => void;
  readonly #nextSignal = latestOnly();
  /** A CREATE that has run would fail if it ran again, which is no mistake in its text. */
  readonly #carriedOut = new Set<string>();
  #ofRun: Mark[] = [];
  #timer = 0;

  /** `follow` keeps an excerpt's changes up to date. */
  constructor(view: EditorView, follow: (excerpt: Excerpt) => void) {
    this.#view = view;
    this.#follow = follow;
  }

  textChanged(): void {
    this.#ofRun = [];
    this.checkSoon();
  }

  /** The statements are those that succeeded and gave no rows. */
  scriptRan(findings: Diagnostic[], excerpt: Excerpt, statements: Range[]): void {
    for (const statement of statements) this.#carriedOut.add(excerpt.textOf(statement));
    this.#ofRun = findings.filter(({ name }) => name !== "CANCELLED").flatMap((finding) => markOf(finding, excerpt));
    this.checkSoon();
  }

  checkSoon(): void {
    const signal = this.#nextSignal();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#check(signal), PAUSE_MILLISECONDS);
  }

  async #check(signal: AbortSignal): Promise<void> {
    const excerpt = new Excerpt(this.#view.state.doc);
    // A failure shows when something is run. Until then, old marks must not pass for today's.
    const { statements, diagnostics } = await session
      .call("check", { sql: excerpt.text }, { signal })
      .catch(() => ({ statements: [], diagnostics: [] }));
    if (signal.aborted) return;
    this.#follow(excerpt);
    const done = statements.filter((statement) => this.#carriedOut.has(excerpt.textOf(statement)));
    const findings = diagnostics.filter(({ from = -1 }) => !done.some((each) => each.from <= from && from <= each.to));
    findings.sort((one, other) => (one.from ?? 0) - (other.from ?? 0));
    const marks = findings.flatMap((finding) => markOf(finding, excerpt));
    const others = this.#ofRun.filter((mark) => !marks.some(({ from }) => from === mark.from));
    this.#view.dispatch(setDiagnostics(this.#view.state, [...marks, ...others]), {
      effects: setStatements.of(statements.map((statement) => excerpt.rangeOf(statement))),
    });
    this.onFindings(findings, excerpt);
  }
}
