// A list of tabs, each of which shows one panel.
import { element } from "./dom";

export class Tabs {
  readonly #panels = new Map<HTMLElement, HTMLElement>();
  onShow: (id: string) => void = () => {};

  /** Each tab of the list names its panel in aria-controls. */
  constructor(list: Element, panelsIn: ParentNode = document) {
    const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
    tabs.forEach((tab, index) => {
      const panel = panelsIn.querySelector(`#${tab.getAttribute("aria-controls")}`) as HTMLElement;
      this.#panels.set(tab, panel);
      tab.onclick = () => this.show(panel.id);
      tab.onkeydown = (event) => {
        const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
        if (next === undefined) return;
        event.preventDefault();
        tabs.at(next)?.focus();
        tabs.at(next)?.click();
      };
    });
    tabs[0]?.click();
  }

  show(id: string): void {
    for (const [tab, panel] of this.#panels) {
      panel.hidden = panel.id !== id;
      tab.ariaSelected = String(!panel.hidden);
      tab.tabIndex = panel.hidden ? -1 : 0;
    }
    this.onShow(id);
  }
}

export interface Section {
  name: string;
  /** Is called when the section is first shown. */
  fill(panel: HTMLElement): unknown;
}

/** Tabs within a pane. The heading stands before them. */
export function sections(id: string, heading: HTMLElement, all: Section[], first?: string): HTMLElement {
  const unfilled = new Map<string, () => unknown>();
  const list = element("div", { role: "tablist", className: "small-tabs" });
  const whole = element("div", "pane", element("div", "line bar", heading, list));
  const idOf = (name: string): string => `${id}-${name.toLowerCase()}`;
  for (const section of all) {
    const panel = element("div", {
      id: idOf(section.name),
      className: "pane",
      role: "tabpanel",
      ariaLabel: section.name,
    });
    const tab = element("button", { id: `${panel.id}-tab`, type: "button", role: "tab" }, section.name);
    tab.setAttribute("aria-controls", panel.id);
    unfilled.set(panel.id, () => section.fill(panel));
    list.append(tab);
    whole.append(panel);
  }
  const tabs = new Tabs(list, whole);
  tabs.onShow = (shown) => {
    unfilled.get(shown)?.();
    unfilled.delete(shown);
  };
  tabs.show(idOf((all.find(({ name }) => name === first) ?? all[0])?.name ?? ""));
  return whole;
}
