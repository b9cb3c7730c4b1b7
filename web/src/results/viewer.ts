// The dialog that shows one cell whole, and a nested value as a tree.
import type { Part } from "../server/protocol";
import { button, byId, element, fill, latestOnly, load, messageOf } from "../widgets/dom";
import { countOf, formatNumber } from "../widgets/format";
import type { Rows } from "./rows";
import type { Position } from "./selection";

const nextSignal = latestOnly();

function drawPart({ name, value }: Part, isOpen: boolean): HTMLElement {
  const label = element("span", "key", name);
  if (!Array.isArray(value)) return element("li", {}, label, value ?? element("span", "null", "NULL"));
  const details = element(
    "details",
    {},
    element("summary", {}, label, element("span", "quiet", countOf(value.length, "item"))),
  );
  details.addEventListener("toggle", () => details.append(drawParts(value, false)), { once: true });
  details.open = isOpen;
  return element("li", {}, details);
}

function drawParts(parts: Part[], opensChildren: boolean): HTMLElement {
  return element(
    "ul",
    "tree",
    parts.map((part) => drawPart(part, opensChildren && parts.length <= 20)),
  );
}

export function showCell(rows: Rows, { row, column }: Position): void {
  const dialog = byId<HTMLDialogElement>("cell");
  const { name, type } = rows.columns[column] ?? {};
  const cell = rows.open(row, column);
  const status = element("span", { role: "status", className: "quiet" });
  const copy = async (): Promise<void> => {
    status.textContent = await cell
      .then(({ text }) => navigator.clipboard.writeText(text ?? ""))
      .then(() => "Copied", messageOf);
  };
  const body = element("div", { className: "value", tabIndex: 0 });
  const title = element("h2", { id: "cell-title" }, `${name}, row ${formatNumber(row + 1)}`);
  fill(
    dialog,
    element(
      "div",
      "line",
      title,
      status,
      button("Copy", copy),
      button("Close", () => dialog.close()),
    ),
    element("p", "quiet", type),
    body,
  );
  dialog.showModal();
  const content = async (): Promise<HTMLElement> => {
    const { text, parts } = await cell;
    if (parts?.length) return drawParts(parts, true);
    return text === null ? element("span", "null", "NULL") : element("pre", {}, text);
  };
  load(body, nextSignal(), content, "The cell could not be read");
}
