// Runs one script at a time, and gives what comes of it to the parts of the page.
import type { Choice, Editor } from "./editor/editor";
import { History } from "./history";
import { Messages } from "./messages";
import { Output } from "./output";
import { RequestError } from "./server/http";
import type { Mode, Progress, RunAnswer } from "./server/protocol";
import { session } from "./server/session";
import { RunStatus } from "./status";
import { element, failure, hint, messageOf } from "./widgets/dom";
import { recall } from "./widgets/storage";
import type { Tabs } from "./widgets/tabs";

const DOUBLE_CLICK_MILLISECONDS = 500;

export class Runner {
  /** Is called when a script may have changed the catalog. */
  onRan: () => void = () => {};
  readonly #editor: Editor;
  readonly #panes: Tabs;
  readonly #messages: Messages;
  readonly #history: History;
  readonly #outputs: Record<"results" | "plan", Output>;
  #running: { status: RunStatus; request: AbortController; isCancelled: boolean } | undefined;
  #last = { key: "", time: 0 };

  constructor(editor: Editor, panes: Tabs) {
    this.#editor = editor;
    this.#panes = panes;
    this.#messages = new Messages(editor);
    this.#history = new History(editor);
    this.#outputs = { results: new Output("results", this.#messages), plan: new Output("plan", this.#messages) };
    // The server cancels a script whose request has gone.
    addEventListener("pagehide", () => this.#running?.request.abort());
  }

  async run({ excerpt, at }: Choice, mode: Exclude<Mode, "aside">): Promise<void> {
    const key = JSON.stringify([excerpt.text, at, mode]);
    if (this.#running || (key === this.#last.key && performance.now() - this.#last.time < DOUBLE_CLICK_MILLISECONDS))
      return;
    this.#last = { key, time: performance.now() };
    const running = { status: new RunStatus(), request: new AbortController(), isCancelled: false };
    this.#running = running;

    const pane = mode === "run" ? "results" : "plan";
    const started = { time: Date.now(), database: recall<string>("database") ?? "" };
    const onProgress = (progress: Progress): void => {
      running.status.report(progress);
      if (running.isCancelled) this.cancel(); // The first request to stop may have overtaken the script.
    };
    this.#outputs[pane].show(hint("Running…"));
    this.#panes.show(pane);
    try {
      const answer = await session.call(
        "run",
        { sql: excerpt.text, at, mode, pane },
        { signal: running.request.signal, onProgress },
      );
      const error = answer.diagnostics.find(({ severity }) => severity === "error");
      const outcome = !error ? "done" : error.name === "CANCELLED" ? "cancelled" : "failed";
      running.status.end(outcome);
      this.#present(answer, { excerpt }, mode);
      if (mode === "run" && answer.history?.trim())
        this.#history.add({ ...started, sql: answer.history.trim(), seconds: running.status.seconds, outcome });
    } catch (error) {
      running.status.end("failed");
      const isInDoubt = mode === "run" && error instanceof RequestError && error.status === 0;
      const doubt = isInDoubt && element("p", {}, "Some of the statements may have run.");
      this.#outputs[pane].show(failure("The request failed", element("p", {}, messageOf(error)), doubt));
      this.#messages.showRun(excerpt);
    }
    this.#running = undefined;
    if (mode !== "plan") this.onRan();
  }

  cancel(): void {
    const running = this.#running;
    if (!running) return;
    running.isCancelled = true;
    running.status.cancelling();
    session.call("stop", {}).catch(() => running.request.abort());
  }

  /** Those of a session that has ended. */
  forgetResults(): void {
    for (const output of Object.values(this.#outputs)) output.show(hint("This is a new session."));
  }

  #present(answer: RunAnswer, { excerpt }: Choice, mode: Mode): void {
    this.#messages.showRun(excerpt, answer);
    this.#editor.checker.scriptRan(
      answer.diagnostics,
      excerpt,
      mode === "run" ? answer.results.filter(({ id }) => id === undefined) : [],
    );
    if (mode !== "run") {
      this.#outputs.plan.showPlans(answer, excerpt, true);
      return;
    }
    this.#outputs.results.showResults(answer, excerpt);
    if (!answer.results.some(({ plan }) => plan?.boxes.length)) return;
    // The script has an EXPLAIN, whose text is among the results.
    this.#outputs.plan.showPlans(answer, excerpt, false);
    if (answer.results.at(-1)?.plan?.boxes.length) this.#panes.show("plan");
  }
}
