// A statement's plan, from its tables to its result.
import type { Plan, PlanBox } from "../server/protocol";
import { element } from "../widgets/dom";
import { countOf, formatNumber, formatSeconds } from "../widgets/format";
import { drawCanvas } from "./canvas";
import { layOut } from "./layout";

const MOST_FACTS = 8;

function drawBox(
  { title, facts, place, estimatedRows, rows, rowsRead, seconds }: PlanBox,
  allSeconds: number,
): HTMLElement {
  const lines = facts.map(({ label, text }) =>
    element("p", { title: text }, label && element("span", "quiet", `${label} `), element("code", {}, text)),
  );
  const rest = facts.slice(MOST_FACTS).map(({ label, text }) => `${label} ${text}`);
  const size =
    rows === undefined
      ? element("span", "quiet", `about ${countOf(estimatedRows, "row")}`)
      : element(
          "span",
          { className: "actual", title: `${formatNumber(estimatedRows)} were expected` },
          `${rowsRead === undefined ? countOf(rows, "row") : `${formatNumber(rows)} of ${countOf(rowsRead, "row")}`} · ${formatSeconds(seconds ?? 0)}`,
        );
  const box = element(
    "div",
    "box step",
    element("div", "line heading", element("h2", {}, title), element("span", "quiet place", place)),
    lines.slice(0, MOST_FACTS),
    rest.length > 0 && element("p", { className: "quiet", title: rest.join("\n") }, `and ${rest.length} more`),
    element("div", "size", size),
  );
  box.classList.toggle("join", /\bjoin$/i.test(title));
  if (allSeconds > 0) box.style.setProperty("--share", `${(100 * (seconds ?? 0)) / allSeconds}%`);
  return box;
}

export async function drawPlan({ boxes, arrows }: Plan): Promise<HTMLElement> {
  const allSeconds = boxes.reduce((sum, { seconds = 0 }) => sum + seconds, 0);
  const drawn = boxes.map((box) => drawBox(box, allSeconds));
  return drawCanvas(
    await layOut(drawn, arrows, { direction: innerWidth > innerHeight ? "RIGHT" : "DOWN" }),
    "The plan, from the tables to the result",
  );
}
