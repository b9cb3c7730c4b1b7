// The graph of some of a repository's datasets, in which the columns on a path light up.
import type { Dataset, Impact, Lineage, LineagePart } from "../server/protocol";
import { arrowKeysMove, button, element } from "../widgets/dom";
import { drawCanvas } from "./canvas";
import { layOut } from "./layout";

export type Subject = Pick<LineagePart, "dataset" | "column">;

const LIGHTS = ["subject", "upstream", "downstream", "rows"];

export class DatasetGraph {
  /** By dataset and column; the column "" is the heading. */
  readonly #entries = new Map<number, Map<string, HTMLElement>>();
  readonly #lines = new Map<string, SVGElement>();
  #drawing = element("div");

  async draw({ datasets, flows }: Lineage, shown: number[], onPick: (subject: Subject) => void): Promise<HTMLElement> {
    const boxes = shown.map((index) => this.#drawBox(datasets[index] as Dataset, index, onPick));
    boxes[0]?.classList.add("first");
    const among = flows.filter(({ from, to }) => this.#entries.has(from) && this.#entries.has(to));
    const drawing = await layOut(
      boxes,
      among.map(({ from, to }) => ({ from: shown.indexOf(from), to: shown.indexOf(to) })),
      { direction: "RIGHT", headingHeight: 26 },
    );
    for (const [index, { from, to }] of among.entries())
      this.#lines.set(`${from} ${to}`, drawing.lines[index] as SVGElement);
    this.#drawing = drawing.element as HTMLDivElement;
    return drawCanvas(drawing, "The datasets, from sources to results");
  }

  has(dataset: number): boolean {
    return this.#entries.has(dataset);
  }

  /** Without a subject, nothing is lit. */
  light(subject?: Subject, impact?: Impact): void {
    for (const node of this.#drawing.querySelectorAll(LIGHTS.map((light) => `.${light}`).join()))
      node.classList.remove(...LIGHTS);
    for (const node of this.#drawing.querySelectorAll("[aria-pressed=true]")) node.ariaPressed = "false";
    this.#drawing.classList.toggle("has-subject", Boolean(subject));
    if (!subject || !impact) return;
    for (const direction of ["upstream", "downstream"] as const) {
      for (const { reached, from } of impact[direction].values) {
        this.#entryOf(reached)?.classList.add(direction);
        const ends = direction === "upstream" ? [reached, from] : [from, reached];
        const line = this.#lines.get(ends.map(({ dataset }) => dataset).join(" "));
        line?.classList.add(direction);
        line?.parentNode?.append(line); // Over those that share its way.
      }
      for (const { reached, depth } of impact[direction].rows)
        if (depth === 1 && (reached.column || direction === "downstream"))
          this.#entryOf(reached)?.classList.add("rows");
    }
    const own = this.#entryOf(subject);
    own?.classList.add("subject");
    own?.setAttribute("aria-pressed", "true");
    for (const list of this.#drawing.querySelectorAll("ul")) {
      const lit =
        list.querySelector<HTMLElement>(".subject") ?? list.querySelector<HTMLElement>(".upstream, .downstream");
      if (
        lit &&
        Math.abs(lit.offsetTop - list.scrollTop - list.clientHeight / 2 + lit.offsetHeight / 2) > list.clientHeight / 2
      )
        list.scrollTop = lit.offsetTop;
    }
  }

  reveal(subject: Subject): void {
    this.#entryOf(subject)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Where a dataset's columns are not all known, * stands for the rest. */
  #entryOf({ dataset, column }: Subject): HTMLElement | undefined {
    const entries = this.#entries.get(dataset);
    return entries?.get(column) ?? entries?.get("*");
  }

  #drawBox(
    { name, kind, isLocal, columns }: Dataset,
    dataset: number,
    onPick: (subject: Subject) => void,
  ): HTMLElement {
    const entries = new Map<string, HTMLElement>();
    const drawEntry = (column: string, label: string, detail: string): HTMLElement => {
      const words = [element("span", "name", label), element("span", "detail", detail)];
      const entry = button(words, () => onPick({ dataset, column }), {
        className: "entry",
        title: `${label} ${detail}`,
        tabIndex: column ? -1 : 0,
        ariaPressed: "false",
      });
      entry.dataset.name = column ? `${name}.${column}` : name;
      entries.set(column, entry);
      return entry;
    };
    const box = element(
      "div",
      "box dataset",
      drawEntry("", name, isLocal && kind === "table" ? "temporary" : kind),
      columns.length > 0 &&
        element(
          "ul",
          {},
          columns.map((column) => element("li", {}, drawEntry(column.name, column.name, column.type))),
        ),
    );
    arrowKeysMove(box, ".entry");
    this.#entries.set(dataset, entries);
    return box;
  }
}
