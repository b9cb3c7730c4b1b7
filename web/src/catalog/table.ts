// The pane that shows one table or view: its columns, first rows, partitions and definition.
import type { Editor } from "../editor/editor";
import { spellName } from "../editor/language";
import { drawResult } from "../results/result";
import type { DeclaredColumn, Pane, TableDetails, TableName } from "../server/protocol";
import { session } from "../server/session";
import { button, byId, element, fill, hint, latestOnly, load } from "../widgets/dom";
import { countOf, quoteName } from "../widgets/format";
import { type Section, sections } from "../widgets/tabs";

const PREVIEW_ROWS = 100;

function drawColumns({ columns, partitionKeys, comment, owner, format }: TableDetails): HTMLElement {
  const drawList = (heading: string, list: DeclaredColumn[]): HTMLElement[] => {
    const head = element(
      "tr",
      {},
      ["Name", "Type", "Comment"].map((text) => element("th", { scope: "col" }, text)),
    );
    const rows = list.map(({ name, type, comment }) =>
      element("tr", {}, element("td", "code", name), element("td", "code", type), element("td", {}, comment)),
    );
    return list.length
      ? [
          element("h3", {}, heading),
          element("table", "columns", element("thead", {}, head), element("tbody", {}, rows)),
        ]
      : [];
  };
  const facts = [format && `Stored as ${format}`, owner && `Owned by ${owner}`].filter(Boolean).join(" · ");
  return element(
    "div",
    { className: "scrolls padded", tabIndex: 0 },
    comment && element("p", "comment", comment),
    facts && element("p", "quiet", facts),
    drawList(countOf(columns.length, "column"), columns),
    drawList("Partition keys", partitionKeys),
  );
}

export class TablePane {
  readonly #editor: Editor;
  readonly #pane = byId("table");
  readonly #nextSignal = latestOnly();

  #shown: TableName | undefined;
  #isStale = false;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** Keeps to the section that was open. */
  show(table: TableName): Promise<void> {
    this.#shown = table;
    this.#isStale = false;
    const signal = this.#nextSignal();
    const open = this.#pane.querySelector("[role=tab][aria-selected=true]")?.textContent;
    const content = async (): Promise<HTMLElement> =>
      this.#draw(table, await session.call("table", table, { signal }), signal, open);
    return load(this.#pane, signal, content, `${table.database}.${table.name} could not be read`);
  }

  /** The table may have changed, and is read again once the pane is in sight. */
  outdate(): void {
    this.#isStale = true;
    this.update();
  }

  update(): void {
    if (this.#shown && this.#isStale && !this.#pane.hidden) this.show(this.#shown);
  }

  forget(): void {
    this.#shown = undefined;
    this.#nextSignal();
    fill(this.#pane, hint("Choose a table in the catalog."));
  }

  #draw({ database, name }: TableName, details: TableDetails, signal: AbortSignal, open?: string): HTMLElement {
    const quoted = `${quoteName(database)}.${quoteName(name)}`;
    const queried = (title: string, pane: Pane, sql: string, describe: (count: number) => string): Section => {
      const content = async (): Promise<HTMLElement> => {
        // A temporary table is only in the tab's own session.
        const { results, diagnostics } = await session.call(
          "run",
          { sql, pane, mode: details.isTemporary ? "run" : "aside" },
          { signal },
        );
        if (!results[0]) throw new Error(diagnostics.find(({ severity }) => severity === "error")?.message);
        return drawResult(results[0], describe);
      };
      return { name: title, fill: (panel) => load(panel, signal, content, `The ${pane} could not be read`) };
    };
    const firstRows = (count: number): string =>
      count < PREVIEW_ROWS ? countOf(count, "row") : `The first ${count} rows`;
    const all = [
      { name: "Columns", fill: (panel: HTMLElement) => fill(panel, drawColumns(details)) },
      queried("Rows", "rows", `SELECT * FROM ${quoted} LIMIT ${PREVIEW_ROWS}`, firstRows),
      ...(details.hasPartitions
        ? [queried("Partitions", "partitions", `SHOW PARTITIONS ${quoted}`, (count) => countOf(count, "partition"))]
        : []),
      queried("Definition", "definition", `SHOW CREATE TABLE ${quoted}`, (count) => countOf(count, "line")),
    ];
    const query = (): void =>
      this.#editor.append(`SELECT *\nFROM ${spellName(database)}.${spellName(name)}\nLIMIT ${PREVIEW_ROWS};`);
    const heading = element(
      "div",
      "line title",
      element("h2", {}, `${database}.${name}`),
      element("span", "quiet", details.kind),
      button("Query", query, { title: "Add a query of it to the editor" }),
    );
    return sections("table", heading, all, open);
  }
}
