// The selected rectangle of a grid, and the keys that move it.
import type { Range } from "../server/protocol";

export interface Position {
  row: number;
  column: number;
}

const between = (one: number, other: number): Range => ({ from: Math.min(one, other), to: Math.max(one, other) + 1 });

export class Selection {
  /** The cell that has the focus. */
  head: Position = { row: 0, column: 0 };
  #anchor = this.head;
  readonly #last: Position;

  constructor(rows: number, columns: number) {
    this.#last = { row: rows - 1, column: columns - 1 };
  }

  get rows(): Range {
    return between(this.head.row, this.#anchor.row);
  }

  get columns(): Range {
    return between(this.head.column, this.#anchor.column);
  }

  has({ row, column }: Position): boolean {
    const { rows, columns } = this;
    return rows.from <= row && row < rows.to && columns.from <= column && column < columns.to;
  }

  /** A row or a column of -1, that of the headings, stands for all of them. */
  moveTo({ row, column }: Position, extending: boolean): void {
    const anchor = extending ? this.#anchor : { row, column };
    this.head = this.#within({ row, column });
    this.#anchor = this.#within({
      row: row < 0 ? Infinity : anchor.row,
      column: column < 0 ? Infinity : anchor.column,
    });
  }

  /** Says whether the key is one that moves. */
  moveByKey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent, rowsInSight: number): boolean {
    const toEnd = ctrlKey || metaKey;
    const step = toEnd ? Infinity : 1;
    const steps: Record<string, [number, number]> = {
      ArrowUp: [-step, 0],
      ArrowDown: [step, 0],
      ArrowLeft: [0, -step],
      ArrowRight: [0, step],
      PageUp: [-rowsInSight, 0],
      PageDown: [rowsInSight, 0],
      Home: [toEnd ? -Infinity : 0, -Infinity],
      End: [toEnd ? Infinity : 0, Infinity],
    };
    const [down, across] = steps[key] ?? [];
    if (down === undefined || across === undefined) return false;
    this.moveTo(this.#within({ row: this.head.row + down, column: this.head.column + across }), shiftKey);
    return true;
  }

  #within({ row, column }: Position): Position {
    return {
      row: Math.max(0, Math.min(row, this.#last.row)),
      column: Math.max(0, Math.min(column, this.#last.column)),
    };
  }
}
