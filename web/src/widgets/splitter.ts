// The bar by which one resizes a part of the page, with the pointer or the arrow keys.
import { recall, remember } from "./storage";

/** The style sheet reads the size from the variable --size of the part. */
export function makeSplitter(bar: HTMLElement, part: HTMLElement): void {
  const isWidth = bar.ariaOrientation === "vertical";
  const size = (): number => (isWidth ? part.offsetWidth : part.offsetHeight);
  const positionOf = (event: PointerEvent): number => (isWidth ? event.clientX : event.clientY);
  const resize = (pixels: number): void => {
    part.style.setProperty("--size", `${Math.max(0, pixels)}px`);
    remember(bar.id, pixels);
  };
  new ResizeObserver(() => {
    bar.ariaValueNow = String(Math.round((100 * size()) / (isWidth ? innerWidth : innerHeight)));
  }).observe(part);

  const saved = recall<number>(bar.id);
  if (saved !== undefined) resize(saved);
  bar.onpointerdown = (down) => {
    const start = size();
    bar.setPointerCapture(down.pointerId);
    bar.onpointermove = (move) => resize(start + positionOf(move) - positionOf(down));
  };
  bar.onlostpointercapture = () => {
    bar.onpointermove = null;
  };
  bar.onkeydown = (event) => {
    const step = { ArrowLeft: -24, ArrowUp: -24, ArrowRight: 24, ArrowDown: 24 }[event.key];
    if (!step) return;
    event.preventDefault();
    resize(size() + step);
  };
}
