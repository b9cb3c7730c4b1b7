// The buttons that start a script, and beside them its time, its progress and how it ended.
import type { Progress } from "./server/protocol";
import { byId } from "./widgets/dom";
import { formatBytes, formatSeconds } from "./widgets/format";

const STARTERS = ["run", "run-all", "explain", "analyze"];
/** Most scripts end sooner, and would only make the buttons flicker. */
const QUIET_MILLISECONDS = 150;

export class RunStatus {
  readonly #start = performance.now();
  readonly #timer = setInterval(() => this.#tick(), QUIET_MILLISECONDS);
  readonly #bar = byId<HTMLProgressElement>("progress");
  #detail = "";

  constructor() {
    this.#say("Running", "running");
    this.#bar.removeAttribute("value");
  }

  get seconds(): number {
    return (performance.now() - this.#start) / 1000;
  }

  report({ statement, bytesRead, bytesToRead }: Progress): void {
    const read =
      bytesToRead > 0 && `read ${formatBytes(Math.min(bytesRead, bytesToRead))} of ${formatBytes(bytesToRead)}`;
    this.#detail = [statement > 1 && `statement ${statement}`, read]
      .filter(Boolean)
      .map((part) => ` · ${part}`)
      .join("");
    // What is left once the files have been read cannot be measured.
    if (bytesRead < bytesToRead) this.#bar.value = bytesRead / bytesToRead;
    else this.#bar.removeAttribute("value");
  }

  cancelling(): void {
    this.#say("Cancelling", "running");
  }

  end(outcome: "done" | "failed" | "cancelled"): void {
    clearInterval(this.#timer);
    if (document.activeElement === byId("cancel")) byId("run").focus();
    this.#showRunning(false);
    byId("clock").textContent = formatSeconds(this.seconds);
    this.#say({ done: "Done", failed: "Failed", cancelled: "Cancelled" }[outcome], outcome);
  }

  #tick(): void {
    this.#showRunning(true);
    byId("clock").textContent = formatSeconds(this.seconds) + this.#detail;
  }

  #showRunning(isRunning: boolean): void {
    byId("cancel").hidden = this.#bar.hidden = !isRunning;
    for (const id of STARTERS) byId(id).ariaDisabled = String(isRunning); // They keep the focus.
    byId<HTMLSelectElement>("database").disabled = isRunning;
  }

  #say(text: string, className: string): void {
    Object.assign(byId("status"), { textContent: text, className });
  }
}
