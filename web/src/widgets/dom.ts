// Builds the page's elements. Whatever comes from the server or the user goes in as text, never as markup.

export type Child = Node | string | false | null | undefined;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML" | "style">
>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classOrProperties: string | Properties<Tag> = {},
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  Object.assign(node, typeof classOrProperties === "string" ? { className: classOrProperties } : classOrProperties);
  fill(node, ...children);
  return node;
}

/** Replaces what the node holds. A list may be longer than a call can take arguments. */
export function fill(node: Element, ...children: (Child | Child[])[]): void {
  const content = document.createDocumentFragment();
  for (const child of children.flat()) if (child) content.append(child);
  node.replaceChildren(content);
}

export function button(
  label: Child | Child[],
  onclick: () => unknown,
  more: Properties<"button"> = {},
): HTMLButtonElement {
  return element("button", { type: "button", onclick: () => void onclick(), ...more }, label);
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export const hint = (text: string): HTMLElement => element("p", "hint", text);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function failure(heading: string, ...details: (Child | Child[])[]): HTMLElement {
  return element("div", { className: "failure", role: "alert" }, element("strong", {}, heading), ...details);
}

/** For a part of the page that shows one answer at a time: each new signal aborts the one before it. */
export function latestOnly(): () => AbortSignal {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** Shows in a node what some requests give, or their failure. */
export async function load(
  node: Element,
  signal: AbortSignal | undefined,
  content: () => Promise<Child | Child[]>,
  whenFailed: string,
): Promise<void> {
  fill(node, hint("Loading…"));
  const shown = await content().catch((error) => failure(whenFailed, element("p", {}, messageOf(error))));
  if (!signal?.aborted) fill(node, shown);
}

/** Lets the arrow keys move among the buttons of a container, which is then one stop for Tab. */
export function arrowKeysMove(container: HTMLElement, selector: string): void {
  const items = (): HTMLElement[] => [...container.querySelectorAll<HTMLElement>(selector)];
  container.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches(selector))) return;
    for (const other of container.querySelectorAll<HTMLElement>(`:is(${selector})[tabindex="0"]`)) other.tabIndex = -1;
    target.tabIndex = 0;
  });
  container.addEventListener("keydown", (event) => {
    const all = items();
    const at = all.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key];
    if (at < 0 || next === undefined) return;
    event.preventDefault();
    all[next]?.focus();
  });
}
