// One result: its grid, and the buttons that copy and download it.
import type { Range, Result } from "../server/protocol";
import { button, type Child, element, failure, fill, messageOf } from "../widgets/dom";
import { countOf, formatNumber } from "../widgets/format";
import { Grid } from "./grid";
import { Rows } from "./rows";
import { showCell } from "./viewer";

const MOST_CELLS_COPIED = 1_000_000;

/** `describe` says how many rows there are. */
export async function drawResult(
  result: Result,
  describe = (count: number): string => countOf(count, "row"),
): Promise<HTMLElement> {
  const rows = new Rows(result);
  const trouble = element("div");
  const status = element("span", { role: "status", className: "quiet" });
  const fail = (heading: string) => (error: unknown) =>
    fill(trouble, failure(heading, element("p", {}, messageOf(error))));
  const succeed = (text: string): void => {
    fill(trouble);
    status.textContent = text;
  };

  async function copy(down: Range, across: Range, withHeader: boolean): Promise<void> {
    const cells = (down.to - down.from) * (across.to - across.from);
    if (cells > MOST_CELLS_COPIED)
      throw new Error(
        `The clipboard gets at most ${formatNumber(MOST_CELLS_COPIED)} cells. Download the result instead.`,
      );
    const text =
      cells === 1 && !withHeader
        ? rows.open(down.from, across.from).then((cell) => cell.text ?? "")
        : rows.asText(down, across, withHeader);
    await navigator.clipboard.writeText(await text);
    succeed(`Copied ${countOf(cells, "cell")}`);
  }
  const copySelection = (): unknown =>
    copy(grid.selection.rows, grid.selection.columns, false).catch(fail("Nothing was copied"));
  const copyAll = (): unknown =>
    copy({ from: 0, to: rows.count }, { from: 0, to: rows.columns.length }, true).catch(fail("Nothing was copied"));
  const downloadButton = (format: "csv" | "json"): Child => {
    const download = async (): Promise<void> =>
      element("a", { href: await rows.addressAs(format), download: "" }).click();
    const label = format.toUpperCase();
    return button(label, () => download().catch(fail("Nothing was downloaded")), {
      className: format,
      ariaLabel: `Download as ${label}`,
      title: `Download as ${label}`,
    });
  };

  const grid = new Grid(rows, await rows.fetch(0), {
    open: (cell) => showCell(rows, cell),
    copy: copySelection,
    fail: fail("The rows could not be read"),
  });
  const tools = element(
    "div",
    "line bar tools",
    element("span", "count", describe(rows.count)),
    status,
    button("Copy", copySelection, { className: "copy", title: "The selected cells (Ctrl-C)", disabled: !rows.count }),
    button("Copy all", copyAll, { className: "copy-all", title: "With the columns' names" }),
    downloadButton("csv"),
    downloadButton("json"),
  );
  return element("div", "pane", trouble, grid.element, tools);
}
