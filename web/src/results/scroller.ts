// Scrolls over content of any height, of which only what is in sight exists.
import { element } from "../widgets/dom";

/** Browsers lay out nothing much taller, so beyond it a pixel of the scroll bar stands for several. */
const TALLEST = 8_000_000;

export class Scroller {
  /** Stays in place, and holds what is in sight. */
  readonly view = element("div", "view");
  readonly #extent = element("div", {}, this.view);
  readonly element = element("div", "scroller", this.#extent);
  #height = 0;
  #top = 0;
  /** The scroll bar's position that #top was last made to agree with. */
  #agreed = 0;

  constructor(onChange: () => void) {
    this.element.onscroll = () => {
      if (this.element.scrollTop !== this.#agreed) this.#top = this.element.scrollTop * this.#scale();
      this.#agreed = this.element.scrollTop;
      onChange();
    };
    const turnWheel = (event: WheelEvent): void => {
      if (this.#height <= TALLEST || event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      this.scrollTo(this.left + event.deltaX, this.#top + event.deltaY);
      onChange();
    };
    this.element.addEventListener("wheel", turnWheel, { passive: false });
    new ResizeObserver(() => {
      this.view.style.width = `${this.element.clientWidth}px`;
      this.view.style.height = `${this.element.clientHeight}px`;
      if (this.element.clientHeight) this.scrollTo(this.left, this.#top);
      onChange();
    }).observe(this.element);
  }

  get top(): number {
    return this.#top;
  }

  get left(): number {
    return this.element.scrollLeft;
  }

  setSize(width: number, height: number): void {
    this.#height = height;
    this.#extent.style.width = `${width}px`;
    this.#extent.style.height = `${Math.min(height, TALLEST)}px`;
  }

  scrollTo(left: number, top: number): void {
    this.#top = Math.max(0, Math.min(top, this.#height - this.element.clientHeight));
    this.element.scrollTo(left, this.#top / this.#scale());
    this.#agreed = this.element.scrollTop;
  }

  #scale(): number {
    const { clientHeight } = this.element;
    return this.#height <= TALLEST ? 1 : (this.#height - clientHeight) / (TALLEST - clientHeight);
  }
}
