// A grid over all the rows of a result. Only the cells in sight are elements.
import type { Cell } from "../server/protocol";
import { element, fill } from "../widgets/dom";
import { formatNumber } from "../widgets/format";
import { headingsOf, textOf, widthsOf } from "./cells";
import type { Rows } from "./rows";
import { Scroller } from "./scroller";
import { type Position, Selection } from "./selection";

// As in styles/grid.css.
const ROW_HEIGHT = 26;
const HEADER_HEIGHT = 42;

const GRIP_WIDTH = 6;

export interface GridActions {
  open(cell: Position): void;
  copy(): void;
  fail(error: unknown): void;
}

let gridsMade = 0;

export class Grid {
  readonly selection: Selection;
  readonly #scroller = new Scroller(() => this.#draw());
  readonly element = this.#scroller.element;
  readonly #rows: Rows;
  readonly #actions: GridActions;
  readonly #headings: string[];
  readonly #numberWidth: number;
  readonly #focusId = `focused-cell-${gridsMade++}`;
  #widths: number[];
  #isFetching = false;

  constructor(rows: Rows, firstRows: Cell[][], actions: GridActions) {
    this.#rows = rows;
    this.#actions = actions;
    this.#headings = headingsOf(rows.columns);
    this.#numberWidth = 20 + 8 * formatNumber(rows.count).length;
    this.#widths = widthsOf(rows.columns, firstRows);
    this.selection = new Selection(rows.count, rows.columns.length);
    Object.assign(this.element, {
      className: "scroller grid",
      role: "grid",
      tabIndex: 0,
      ariaLabel: "Rows",
      ariaReadOnly: "true",
      ariaMultiSelectable: "true",
      ariaRowCount: String(rows.count + 1),
      ariaColCount: String(rows.columns.length + 1),
    });
    const { view } = this.#scroller;
    view.onpointerdown = (event) => this.#press(event);
    view.onlostpointercapture = () => {
      view.onpointermove = null;
    };
    view.onmousemove = (event) => this.#hover(event);
    view.ondblclick = (event) => this.#doubleClick(event);
    this.element.onkeydown = (event) => this.#type(event);
    this.#resize();
  }

  /** Where a column begins, after that of the rows' numbers. */
  #leftOf(column: number): number {
    return this.#widths.slice(0, column).reduce((sum, width) => sum + width, this.#numberWidth);
  }

  #columnAt(left: number): number {
    let right = this.#numberWidth;
    const found = this.#widths.findIndex((width) => {
      right += width;
      return left < right;
    });
    return found < 0 ? this.#widths.length - 1 : found;
  }

  #resize(): void {
    this.#scroller.setSize(this.#leftOf(Infinity) + GRIP_WIDTH, HEADER_HEIGHT + this.#rows.count * ROW_HEIGHT);
    this.#draw();
  }

  #draw(): void {
    const { top, left, view } = this.#scroller;
    const { clientWidth, clientHeight } = this.element;
    if (!clientHeight) return;
    const first = this.#columnAt(left + this.#numberWidth);
    const columns = Array.from({ length: this.#columnAt(left + clientWidth) - first + 1 }, (_, index) => first + index);
    const drawLine = (row: number, number: HTMLElement, drawCell: (column: number) => HTMLElement): HTMLElement => {
      const cells = columns.map((column) => {
        const cell = Object.assign(drawCell(column), { ariaColIndex: String(column + 2) });
        cell.style.width = `${this.#widths[column]}px`;
        return cell;
      });
      number.style.width = `${this.#numberWidth}px`;
      const line = element("div", { role: "row", ariaRowIndex: String(row + 2) }, number, cells);
      line.style.setProperty("--shift", `${this.#leftOf(first) - left}px`);
      line.style.top = `${row < 0 ? 0 : HEADER_HEIGHT + row * ROW_HEIGHT - top}px`;
      return line;
    };

    const corner = element("div", { role: "columnheader", className: "row-number" }, "#");
    const lines = [drawLine(-1, corner, (column) => this.#drawHeading(column))];
    const end = Math.min(this.#rows.count, Math.ceil((top + clientHeight - HEADER_HEIGHT) / ROW_HEIGHT));
    for (let row = Math.floor(top / ROW_HEIGHT); row < end; row++) {
      if (!this.#rows.at(row)) this.#fetch(row);
      const number = element("div", { role: "rowheader", className: "row-number" }, formatNumber(row + 1));
      lines.push(drawLine(row, number, (column) => this.#drawCell({ row, column })));
    }
    fill(view, lines);
    if (view.querySelector(".focused")) this.element.setAttribute("aria-activedescendant", this.#focusId);
    else this.element.removeAttribute("aria-activedescendant");
  }

  #drawHeading(column: number): HTMLElement {
    const { type, isNumber } = this.#rows.columns[column] ?? {};
    const properties = { role: "columnheader", className: isNumber ? "number" : "" };
    return element("div", properties, element("b", {}, this.#headings[column]), element("small", {}, type));
  }

  #drawCell(at: Position): HTMLElement {
    const value = this.#rows.at(at.row)?.[at.column];
    const { isNumber, isNested } = this.#rows.columns[at.column] ?? {};
    const content = value === null ? element("span", "null", "NULL") : value && textOf(value);
    const cell = element("div", { role: "gridcell", ariaSelected: String(this.selection.has(at)) }, content);
    cell.classList.toggle("number", isNumber);
    cell.classList.toggle("nested", Boolean(isNested && value));
    if (at.row === this.selection.head.row && at.column === this.selection.head.column) {
      cell.id = this.#focusId;
      cell.classList.add("focused");
    }
    return cell;
  }

  /** One page at a time, so that dragging the scroll bar asks only for where it rests. */
  async #fetch(row: number): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    const isFetched = await this.#rows.fetch(row).catch(this.#actions.fail);
    this.#isFetching = false;
    if (isFetched) this.#draw();
  }

  /** The row or the column is -1 in the headings. `inside` is the distance from the column's left edge. */
  #locate({ clientX, clientY }: MouseEvent): Position & { inside: number } {
    const { top, left, view } = this.#scroller;
    const box = view.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const column = x < this.#numberWidth ? -1 : this.#columnAt(left + x);
    const row = y < HEADER_HEIGHT ? -1 : Math.floor((top + y - HEADER_HEIGHT) / ROW_HEIGHT);
    return { row, column, inside: left + x - this.#leftOf(column) };
  }

  #isOnGrip({ row, column, inside }: Position & { inside: number }): boolean {
    return row < 0 && inside > (this.#widths[column] ?? Infinity) - GRIP_WIDTH;
  }

  /** The cells take no events, since any drawing replaces them. */
  #hover(event: MouseEvent): void {
    const { view } = this.#scroller;
    const at = this.#locate(event);
    const column = this.#rows.columns[at.column];
    view.style.cursor = this.#isOnGrip(at) ? "col-resize" : "";
    view.title = at.row < 0 && column ? `${column.name} ${column.type}` : "";
  }

  #press(down: PointerEvent): void {
    if (down.button !== 0) return;
    const { view } = this.#scroller;
    const at = this.#locate(down);
    const width = this.#widths[at.column] ?? 0;
    view.setPointerCapture(down.pointerId);
    if (this.#isOnGrip(at)) {
      view.onpointermove = (move) => {
        this.#widths[at.column] = Math.max(32, width + move.clientX - down.clientX);
        this.#resize();
      };
      return;
    }
    this.selection.moveTo(at, down.shiftKey);
    this.#draw();
    if (at.row < 0 || at.column < 0) return;
    const isOnArrow = this.#rows.columns[at.column]?.isNested && this.#rows.at(at.row)?.[at.column] && at.inside < 24;
    if (isOnArrow) view.addEventListener("click", () => this.#actions.open(at), { once: true });
    view.onpointermove = (move) => {
      const { row, column } = this.#locate(move);
      const { top, left } = this.#scroller;
      const [above, before] = [Math.floor(top / ROW_HEIGHT) - 1, this.#columnAt(left + this.#numberWidth) - 1];
      this.selection.moveTo(
        { row: Math.max(0, row < 0 ? above : row), column: Math.max(0, column < 0 ? before : column) },
        true,
      );
      if (row !== at.row || column !== at.column) this.#revealHead();
    };
  }

  #doubleClick(event: MouseEvent): void {
    const { row, column } = this.#locate(event);
    if (column < 0 || row >= this.#rows.count) return;
    if (row >= 0) {
      this.#actions.open({ row, column });
      return;
    }
    const firstInSight = Math.floor(this.#scroller.top / ROW_HEIGHT);
    const inSight = Array.from({ length: 50 }, (_, index) => this.#rows.at(firstInSight + index) ?? []);
    this.#widths[column] = widthsOf(this.#rows.columns, inSight, Infinity)[column] ?? 0;
    this.#resize();
  }

  #type(event: KeyboardEvent): void {
    if (!this.#rows.count || event.altKey) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const rowsInSight = Math.max(1, Math.floor((this.element.clientHeight - HEADER_HEIGHT) / ROW_HEIGHT));
    if (this.selection.moveByKey(event, rowsInSight)) this.#revealHead();
    else if (event.key === "Enter" && !isCommand) this.#actions.open(this.selection.head);
    else if (event.key === "c" && isCommand) this.#actions.copy();
    else if (event.key === "a" && isCommand) this.selection.moveTo({ row: -1, column: -1 }, false);
    else return;
    event.preventDefault();
    this.#draw();
  }

  #revealHead(): void {
    const { row, column } = this.selection.head;
    const { top, left } = this.#scroller;
    const { clientWidth, clientHeight } = this.element;
    this.#scroller.scrollTo(
      Math.min(this.#leftOf(column) - this.#numberWidth, Math.max(left, this.#leftOf(column + 1) - clientWidth)),
      Math.min(row * ROW_HEIGHT, Math.max(top, HEADER_HEIGHT + (row + 1) * ROW_HEIGHT - clientHeight)),
    );
    this.#draw();
  }
}
