// A window on a drawing, which scrolls, pans and zooms.
import { button, element } from "../widgets/dom";
import type { Drawing } from "./layout";

/** A drawing opens whole if it then is no smaller than this, and else in part, at a size that reads well. */
const SMALLEST_AT_FIRST = 0.7;
const READABLE = 0.9;

export function drawCanvas(drawing: Drawing, label: string): HTMLElement {
  const extent = element("div", "extent", drawing.element);
  const canvas = element("div", { className: "canvas", tabIndex: 0, role: "group", ariaLabel: label }, extent);
  let scale = 1;
  const zoomTo = (wanted: number): void => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = canvas;
    const factor = Math.max(0.05, Math.min(2, wanted)) / scale;
    scale *= factor;
    drawing.element.style.transform = `scale(${scale})`;
    Object.assign(extent.style, { width: `${drawing.width * scale}px`, height: `${drawing.height * scale}px` });
    canvas.scrollTo(
      (scrollLeft + clientWidth / 2) * factor - clientWidth / 2,
      (scrollTop + clientHeight / 2) * factor - clientHeight / 2,
    );
  };
  const fittingScale = (): number =>
    Math.min(1, (canvas.offsetWidth - 1) / drawing.width, (canvas.offsetHeight - 1) / drawing.height);

  const firstSight = new ResizeObserver(() => {
    if (!canvas.offsetHeight) return;
    firstSight.disconnect();
    zoomTo(fittingScale() < SMALLEST_AT_FIRST ? READABLE : fittingScale());
    canvas.scrollTo(0, 0);
    const start = drawing.element.querySelector(".subject") ?? drawing.element.querySelector(".first");
    start?.scrollIntoView({ block: "center", inline: "center" });
  });
  firstSight.observe(canvas);

  const turnWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(scale * 1.002 ** -event.deltaY);
  };
  canvas.addEventListener("wheel", turnWheel, { passive: false });
  extent.onpointerdown = (down) => {
    if (down.pointerType !== "mouse" || (down.target as Element).closest(".box")) return;
    extent.setPointerCapture(down.pointerId);
    extent.onpointermove = (move) => canvas.scrollBy(-move.movementX, -move.movementY);
  };
  extent.onlostpointercapture = () => {
    extent.onpointermove = null;
  };

  const controls = element(
    "div",
    "line zoom",
    button("−", () => zoomTo(scale / 1.25), { ariaLabel: "Zoom out" }),
    button("+", () => zoomTo(scale * 1.25), { ariaLabel: "Zoom in" }),
    button("Fit", () => zoomTo(fittingScale()), { className: "fit" }),
  );
  return element("div", "pane graph", controls, canvas);
}
