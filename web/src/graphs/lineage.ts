// The view of the repository's lineage: the graph, and beside it the steps to and from the chosen column.
import type { Impact, Lineage, Step } from "../server/protocol";
import { session } from "../server/session";
import { button, byId, type Child, element, fill, hint, latestOnly, load } from "../widgets/dom";
import { countOf, formatNumber } from "../widgets/format";
import { DatasetGraph, type Subject } from "./datasets";
import { busiestOf, neighboursOf } from "./neighbours";

/** More than these can be neither read nor laid out quickly. */
const MOST_DATASETS = 60;
const MOST_MATCHES = 50;

class LineageView {
  readonly #lineage: Lineage;
  readonly #graphPane = element("div", "pane");
  readonly #side = element("div", { id: "lineage-steps", className: "scrolls padded", tabIndex: 0 });
  readonly #scope = element("span", { id: "lineage-scope", className: "quiet", role: "status" });
  readonly #nextDrawing = latestOnly();
  readonly #nextSubject = latestOnly();
  #graph = new DatasetGraph();
  /** The dataset of the subject whose way is all that the graph has. */
  #narrowedTo: number | undefined;

  constructor(lineage: Lineage) {
    this.#lineage = lineage;
  }

  draw(): Child[] {
    const label = "Find a table or column";
    const find = element("input", {
      id: "lineage-find",
      type: "search",
      placeholder: label,
      ariaLabel: label,
      autocomplete: "off",
    });
    find.oninput = () => (find.value.trim() ? this.#showMatches(find.value.trim().toLowerCase()) : this.#showLeftOut());
    find.onkeydown = ({ key }) => {
      if (key === "Enter") this.#side.querySelector<HTMLElement>(".matches button")?.click();
    };
    this.#showLeftOut();
    this.#drawAround(busiestOf(this.#lineage));
    return [
      element("div", "line bar", find, button("Read again", showLineage), this.#scope),
      element("div", "beside", this.#graphPane, this.#side),
    ];
  }

  #drawAround(subject: number): Promise<void> {
    const { datasets } = this.#lineage;
    const isWhole = datasets.length <= MOST_DATASETS;
    this.#narrowedTo = undefined;
    if (isWhole) return this.#drawGraph([subject, ...datasets.keys()]);
    return this.#drawGraph(neighboursOf(this.#lineage, subject), `around ${datasets[subject]?.name}`);
  }

  /** The datasets come in order of nearness. Without `which`, they are all there are. */
  async #drawGraph(datasets: number[], which?: string): Promise<void> {
    const wanted = [...new Set(datasets)];
    const shown = wanted.slice(0, MOST_DATASETS);
    const part =
      shown.length < wanted.length
        ? `the nearest ${shown.length} of the ${formatNumber(wanted.length)}`
        : `the ${shown.length}`;
    this.#scope.textContent =
      countOf(this.#lineage.datasets.length, "dataset") + (which ? `; showing ${part} ${which}` : "");
    this.#graph = new DatasetGraph();
    const draw = (): Promise<HTMLElement> => this.#graph.draw(this.#lineage, shown, (picked) => this.#pick(picked));
    await load(this.#graphPane, this.#nextDrawing(), draw, "The graph could not be drawn");
  }

  /** The graph stays as it is, unless it lacks a next step or `narrows` is set. */
  #pick(subject: Subject, narrows = false): Promise<void> {
    const signal = this.#nextSubject();
    const content = async (): Promise<Child[]> => {
      const impact = await session.call("impact", subject, { signal });
      const steps = [...impact.upstream.values, ...impact.downstream.values].sort(
        (one, other) => one.depth - other.depth,
      );
      const lacksStep = steps.some(({ depth, reached }) => depth === 1 && !this.#graph.has(reached.dataset));
      if (narrows || lacksStep || !this.#graph.has(subject.dataset)) {
        this.#narrowedTo = subject.dataset;
        await this.#drawGraph(
          [subject.dataset, ...steps.map(({ reached }) => reached.dataset)],
          `on the way of ${this.#nameOf(subject)}`,
        );
      }
      signal.throwIfAborted();
      this.#graph.light(subject, impact);
      this.#graph.reveal(subject);
      return this.#drawImpact(subject, impact);
    };
    return load(this.#side, signal, content, "The lineage could not be read");
  }

  #nameOf({ dataset, column }: Subject): string {
    return [this.#lineage.datasets[dataset]?.name, column].filter(Boolean).join(".");
  }

  #clear(): void {
    this.#showLeftOut();
    if (this.#narrowedTo !== undefined) this.#drawAround(this.#narrowedTo);
  }

  #drawImpact(subject: Subject, { upstream, downstream }: Impact): Child[] {
    const drawStep = ({ reached, depth, roles, place }: Step): HTMLElement => {
      const words = [element("code", {}, reached.name), element("span", "note", `${roles.join(", ")} · ${place}`)];
      const item = element(
        "li",
        {},
        button(words, () => this.#pick({ dataset: reached.dataset, column: reached.column }), { className: "link" }),
      );
      item.style.setProperty("--depth", String(Math.min(depth - 1, 8)));
      return item;
    };
    const drawSteps = (heading: string, light: string, steps: Step[], none?: string): Child =>
      (steps.length > 0 || none) &&
      element(
        "section",
        light,
        element("h3", {}, heading),
        steps.length ? element("ul", "steps", steps.map(drawStep)) : element("p", "quiet", none),
      );
    const direct = (steps: Step[]): Step[] => steps.filter(({ depth }) => depth === 1);
    return [
      element("h2", {}, this.#nameOf(subject)),
      element(
        "div",
        "line",
        button("Draw only these", () => this.#pick(subject, true)),
        button("Clear", () => this.#clear()),
      ),
      drawSteps("Comes from", "upstream", upstream.values, "No job writes it from another dataset."),
      drawSteps("Goes to", "downstream", downstream.values, "No job passes it on."),
      drawSteps(
        "Its rows are decided by",
        "rows",
        direct(upstream.rows).filter(({ reached }) => reached.column),
      ),
      drawSteps("Decides the rows of", "rows", direct(downstream.rows)),
    ];
  }

  #showMatches(wanted: string): void {
    this.#nextSubject();
    const matches = this.#lineage.datasets.flatMap(({ name, columns }, dataset) => {
      const named = columns.map((column) => ({ dataset, column: column.name, name: `${name}.${column.name}` }));
      return name.toLowerCase().includes(wanted)
        ? [{ dataset, column: "", name }]
        : named.filter((each) => each.name.toLowerCase().includes(wanted));
    });
    const items = matches.slice(0, MOST_MATCHES).map(({ name, ...subject }) =>
      element(
        "li",
        {},
        button(element("code", {}, name), () => this.#pick(subject, true), { className: "link" }),
      ),
    );
    const heading =
      matches.length > MOST_MATCHES
        ? `The first ${MOST_MATCHES} of ${formatNumber(matches.length)} names`
        : countOf(matches.length, "name");
    fill(this.#side, element("h2", {}, heading), element("ul", "steps matches", items));
  }

  #showLeftOut(): void {
    this.#nextSubject();
    this.#graph.light();
    fill(
      this.#side,
      element("p", "quiet", "Click a column to light up what feeds it, and what it feeds."),
      drawLeftOut(this.#lineage),
    );
  }
}

function drawLeftOut({ leftOut }: Lineage): Child {
  const items = leftOut.map(({ file, line, error }) =>
    element("li", {}, element("code", {}, `${file}:${line}`), element("span", "note", error)),
  );
  const heading = `${countOf(leftOut.length, "statement")} did not compile, and ${leftOut.length === 1 ? "is" : "are"} left out`;
  return items.length > 0 && element("section", "left-out", element("h2", {}, heading), element("ul", "steps", items));
}

const nextSignal = latestOnly();

export function showLineage(): Promise<void> {
  const signal = nextSignal();
  const content = async (): Promise<Child | Child[]> => {
    const lineage = await session.call("lineage", {}, { signal });
    if (!lineage.hasRepository)
      return hint("The server has no repository. Start it in a folder with a hivec.yaml, which `hivec init` writes.");
    if (lineage.flows.length) return new LineageView(lineage).draw();
    return element(
      "div",
      "scrolls padded",
      element("p", {}, "No job of the repository reads a table or a path. ", button("Read again", showLineage)),
      drawLeftOut(lineage),
    );
  };
  return load(byId("lineage"), signal, content, "The lineage could not be traced");
}
