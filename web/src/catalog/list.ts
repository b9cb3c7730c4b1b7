// The side bar: the databases, the tables of the current one, and the search through all.
import type { Editor } from "../editor/editor";
import { spellName } from "../editor/language";
import type { DeclaredColumn, ListedTable, SessionState, TableName } from "../server/protocol";
import { session } from "../server/session";
import { arrowKeysMove, button, byId, element, failure, fill, latestOnly, messageOf } from "../widgets/dom";
import { countOf } from "../widgets/format";
import { showNotice } from "../widgets/notice";

const keyOf = ({ database, name }: TableName): string => JSON.stringify([database, name]);

export class CatalogList {
  onChoose: (table: TableName) => void = () => {};
  onState: (state: SessionState) => void = () => {};
  readonly #editor: Editor;
  readonly #databases = byId<HTMLSelectElement>("database");
  readonly #search = byId<HTMLInputElement>("search");
  readonly #list = byId("tables");
  readonly #nextSignal = latestOnly();
  /** For each table whose columns are shown, what reads them again. */
  readonly #expanded = new Map<string, () => void>();
  #shown = "";
  #database = "";

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#databases.onchange = () => this.#use(this.#databases.value);
    this.#search.oninput = () => this.refresh();
    this.#search.onkeydown = (event) => {
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#list.querySelector<HTMLElement>(".entry")?.focus();
    };
    arrowKeysMove(this.#list, ".entry");
  }

  async refresh(): Promise<void> {
    const signal = this.#nextSignal();
    const text = this.#search.value.trim();
    try {
      const [{ state, databases, tables }, found] = await Promise.all([
        session.call("catalog", {}, { signal }),
        text ? session.call("search", { text }, { signal }) : undefined,
      ]);
      this.#database = state.database;
      // The session's database may have been dropped.
      fill(
        this.#databases,
        [...new Set([...databases, state.database])].sort().map((name) => element("option", { value: name }, name)),
      );
      this.#databases.value = state.database;
      const shown = found?.tables ?? tables;
      const scope = !found ? "" : found.onlyNames ? " by name, in all databases" : " in all databases";
      byId("catalog-status").textContent = countOf(shown.length, "table") + scope;
      this.#showTables(shown);
      this.onState(state);
    } catch (error) {
      if (signal.aborted) return;
      byId("catalog-status").textContent = this.#shown = "";
      fill(this.#list, element("li", {}, failure("The catalog could not be read", element("p", {}, messageOf(error)))));
    }
  }

  async #use(database: string): Promise<void> {
    await session.call("run", { sql: "", database }).catch((error) => showNotice(messageOf(error)));
    await this.refresh();
  }

  #showTables(tables: ListedTable[]): void {
    // Most scripts leave the list as it is, and so must not take it from under the pointer.
    const shown = JSON.stringify([this.#database, tables]);
    if (shown === this.#shown) {
      for (const table of tables) this.#expanded.get(keyOf(table))?.();
      return;
    }
    this.#shown = shown;
    const entries = (): HTMLElement[] => [...this.#list.querySelectorAll<HTMLElement>(".table > .entry")];
    const focused =
      this.#list.contains(document.activeElement) &&
      document.activeElement?.closest<HTMLElement>(".table")?.dataset.key;
    fill(
      this.#list,
      tables.map((table) => this.#drawTable(table)),
    );
    entries()[0]?.setAttribute("tabindex", "0");
    if (focused)
      entries()
        .find(({ parentElement }) => parentElement?.dataset.key === focused)
        ?.focus();
  }

  #drawTable(table: ListedTable): HTMLElement {
    const { database, name, kind, columns = [] } = table;
    const words = [
      element("span", "name", database !== this.#database && element("span", "quiet", `${database}.`), name),
      kind !== "table" && element("span", "detail", kind.replace(" table", "")),
    ];
    const entry = button(words, () => this.onChoose({ database, name }), {
      className: "entry",
      tabIndex: -1,
      title: `${database}.${name}`,
    });
    const children = element("div", "children", columns.length > 0 && this.#drawColumns(columns));
    const nextSignal = latestOnly();
    const readColumns = async (): Promise<void> => {
      const signal = nextSignal();
      const drawn = await session.call("table", { database, name }, { signal }).then(
        (details) => this.#drawColumns([...details.columns, ...details.partitionKeys]),
        (error) => failure("The columns could not be read", element("p", {}, messageOf(error))),
      );
      if (!signal.aborted && drawn.textContent !== children.textContent) fill(children, drawn);
    };
    const expand = (isExpanded: boolean): void => {
      entry.ariaExpanded = String(isExpanded);
      if (isExpanded) {
        this.#expanded.set(keyOf(table), readColumns);
        readColumns();
        return;
      }
      this.#expanded.delete(keyOf(table));
      nextSignal();
      fill(children);
    };
    entry.ariaExpanded = String(columns.length > 0);
    entry.onkeydown = ({ key }) => {
      if (key === "ArrowRight" || key === "ArrowLeft") expand(key === "ArrowRight");
    };
    if (this.#expanded.has(keyOf(table))) expand(true);
    const arrow = element("span", {
      className: "arrow",
      title: "Columns",
      onclick: () => expand(entry.ariaExpanded !== "true"),
    });
    const item = element("li", "table", arrow, entry, children);
    item.dataset.key = keyOf(table);
    return item;
  }

  #drawColumns(columns: DeclaredColumn[]): HTMLElement {
    const drawColumn = ({ name, type, comment }: DeclaredColumn): HTMLElement => {
      const words = [
        element("span", "name", name),
        element("span", "detail", type),
        comment && element("span", "comment", comment),
      ];
      const title = `${name} ${type}\n${comment && `${comment}\n`}Click to insert it`;
      return element(
        "li",
        "column",
        button(words, () => this.#editor.insertName(spellName(name)), { className: "entry", tabIndex: -1, title }),
      );
    };
    return element("ul", {}, columns.map(drawColumn));
  }
}
