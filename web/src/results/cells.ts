// How a cell looks in a grid, and how wide its column should be.
import type { Cell, Column } from "../server/protocol";

const PADDING = 22;
const NARROWEST = 56;
const WIDEST = 420;

/** On one line, with a sign for what would not show. */
export function textOf(cell: Cell): string {
  if (cell === null) return "NULL";
  const text = typeof cell === "string" ? cell : `${cell.start}…`;
  return text.replace(
    /\p{Cc}/gu,
    (control) =>
      ({ "\n": "↵", "\t": "⇥" })[control] ??
      (control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "�"),
  );
}

/** Hive puts the table's name before a column's. Only where names would clash is that worth its room. */
export function headingsOf(columns: Column[]): string[] {
  const short = columns.map(({ name }) => name.replace(/^\w+\.(?=\w)/, ""));
  return new Set(short).size === short.length ? short : columns.map(({ name }) => name);
}

/** Wide enough for the heading and the cells; but no column crowds out the others. */
export function widthsOf(columns: Column[], rows: Cell[][], widest = columns.length > 1 ? WIDEST : Infinity): number[] {
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  context.font = `13px ${getComputedStyle(document.body).getPropertyValue("--monospace")}`;
  const headings = headingsOf(columns);
  return columns.map(({ type, isNested }, index) => {
    const texts = rows.map((row) => (isNested ? "▸ " : "") + textOf(row[index] ?? null));
    const width = Math.max(
      ...[headings[index] ?? "", type.slice(0, 14), ...texts].map((text) => context.measureText(text).width),
    );
    return Math.ceil(Math.max(NARROWEST, Math.min(widest, width + PADDING)));
  });
}
