// The rows of a result that the server keeps, fetched a page at a time.
import { request } from "../server/http";
import type { Calls, Cell, Column, Range, Result } from "../server/protocol";
import { session } from "../server/session";

const PAGES_KEPT = 50;

export class Rows {
  readonly columns: Column[];
  readonly count: number;
  readonly #id: number;
  readonly #pageSize: number;
  readonly #pages = new Map<number, Cell[][]>();

  constructor({ id = -1, columns, count }: Result) {
    this.columns = columns;
    this.count = count;
    this.#id = id;
    this.#pageSize = Math.max(20, Math.min(200, Math.floor(20000 / columns.length)));
  }

  /** Undefined until it has been fetched. */
  at(row: number): Cell[] | undefined {
    return this.#pages.get(Math.floor(row / this.#pageSize))?.[row % this.#pageSize];
  }

  /** Gives the page that has the row. */
  async fetch(row: number): Promise<Cell[][]> {
    const number = Math.floor(row / this.#pageSize);
    const [start, toRow] = [number * this.#pageSize, Math.min((number + 1) * this.#pageSize, this.count)];
    const page: Cell[][] = [];
    while (start + page.length < toRow)
      page.push(...(await session.call("rows", { result: this.#id, fromRow: start + page.length, toRow })).rows);
    this.#pages.set(number, page);
    for (const old of [...this.#pages.keys()].slice(0, -PAGES_KEPT)) this.#pages.delete(old);
    return page;
  }

  open(row: number, column: number): Promise<Calls["cell"][1]> {
    return session.call("cell", { result: this.#id, row, column });
  }

  /** A rectangle, as a spreadsheet takes it. */
  asText(rows: Range, columns: Range, withHeader: boolean): Promise<string> {
    const range = { fromRow: rows.from, toRow: rows.to, fromColumn: columns.from, toColumn: columns.to };
    const address = session.addressOf("download", {
      result: this.#id,
      format: "tsv",
      header: Number(withHeader),
      ...range,
    });
    return request(address, {}, (response) => response.text());
  }

  /** Fails if the server no longer has the result, of which a download would say little. */
  async addressAs(format: "csv" | "json"): Promise<string> {
    await session.call("rows", { result: this.#id, fromRow: 0, toRow: 0 });
    return session.addressOf("download", { result: this.#id, format });
  }
}
