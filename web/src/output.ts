// Shows what a script gave: its failure, and its results or plans, of which one chooses one.
import type { Excerpt } from "./editor/excerpt";
import { drawPlan } from "./graphs/plan";
import type { Messages } from "./messages";
import { drawResult } from "./results/result";
import type { Result, RunAnswer } from "./server/protocol";
import { byId, type Child, element, failure, fill, hint, latestOnly, load } from "./widgets/dom";
import { abridge, countOf } from "./widgets/format";
import { sections } from "./widgets/tabs";

export class Output {
  readonly #pane: HTMLElement;
  readonly #messages: Messages;
  readonly #nextSignal = latestOnly();

  constructor(id: "results" | "plan", messages: Messages) {
    this.#pane = byId(id);
    this.#messages = messages;
  }

  show(...content: Child[]): void {
    this.#nextSignal();
    fill(this.#pane, content);
  }

  showResults(answer: RunAnswer, excerpt: Excerpt): void {
    const withRows = answer.results.filter(({ id }) => id !== undefined);
    const changed = answer.results.reduce((sum, { modifiedRows = 0 }) => sum + modifiedRows, 0);
    const nothing = answer.results.length
      ? `${countOf(answer.results.length, "statement")} succeeded${changed ? `, and changed ${countOf(changed, "row")}` : ""}.`
      : "There is no statement to run.";
    this.#showOneOf(withRows, (result) => drawResult(result), nothing, answer, excerpt);
  }

  /** The text of a plan is a result, and so is there only if this pane's script gave it. */
  showPlans(answer: RunAnswer, excerpt: Excerpt, withText: boolean): void {
    const draw = async (result: Result): Promise<HTMLElement> => {
      const { plan, id } = result;
      const asGraph = plan?.boxes.length && {
        name: "Graph",
        fill: (panel: HTMLElement) => load(panel, undefined, () => drawPlan(plan), "The plan could not be drawn"),
      };
      const lines = (): Promise<HTMLElement> => drawResult(result, (count) => countOf(count, "line"));
      const asText = withText &&
        id !== undefined && {
          name: "Text",
          fill: (panel: HTMLElement) => load(panel, undefined, lines, "The plan could not be read"),
        };
      return sections(
        "plan",
        element("code", "title", abridge(excerpt.textOf(result))),
        [asGraph, asText].flatMap((each) => each || []),
      );
    };
    const plans = answer.results.filter(({ plan }) => plan && (withText || plan.boxes.length));
    this.#showOneOf(plans, draw, "There is no statement here that has a plan.", answer, excerpt);
  }

  #showOneOf(
    results: Result[],
    draw: (result: Result) => Promise<HTMLElement>,
    nothing: string,
    answer: RunAnswer,
    excerpt: Excerpt,
  ): void {
    const errors = answer.diagnostics.filter(({ severity }) => severity === "error");
    const outcome = errors[0]?.name === "CANCELLED" ? "was cancelled" : "failed";
    const before = answer.results.length;
    const trouble =
      errors.length > 0 &&
      failure(
        before
          ? `Statement ${before + 1} ${outcome}, after ${countOf(before, "statement")} had succeeded`
          : `The statement ${outcome}`,
        element(
          "ul",
          "messages",
          errors.map((error) => this.#messages.drawFinding(error, excerpt)),
        ),
      );
    if (!results.length) {
      this.show(trouble || hint(nothing));
      return;
    }

    const body = element("div", "pane");
    const options = results.map((result, index) =>
      element("option", {}, `${index + 1} of ${results.length}: ${abridge(excerpt.textOf(result))}`),
    );
    const chooser = element("select", { ariaLabel: "Statement" }, options);
    const showChosen = (): unknown =>
      load(
        body,
        this.#nextSignal(),
        () => draw(results[chooser.selectedIndex] as Result),
        "The result could not be read",
      );
    chooser.selectedIndex = results.length - 1;
    chooser.onchange = showChosen;
    this.show(trouble, (results.length > 1 || trouble) && element("div", "line bar chooser", chooser), body);
    showChosen();
  }
}
